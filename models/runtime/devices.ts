import { createRequire } from 'node:module';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs';
import { DEVICE_KINDS, type Device, type DeviceKind } from './device.ts';
import { probeBackend, type Hardware } from './probe.ts';
import { registerWasmKernels } from './wasm-kernels.ts';

export type { Device, DeviceKind };

const requireModule = createRequire(import.meta.url);
const SOFTWARE_DRIVER = /swiftshader|llvmpipe|lavapipe|software|basic render|\bwarp\b/i;

interface Backend {
  name: string;
  hardware: Hardware;
}

async function useBackend(name: string): Promise<void> {
  if (!(await tf.setBackend(name))) throw new Error(`TensorFlow.js backend "${name}" failed to initialise.`);
}

async function startNative(): Promise<Backend> {
  // The native package still calls these, which Node 23 removed or deprecated.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  process.env.TF_FORCE_GPU_ALLOW_GROWTH ??= 'true';
  requireModule('@tensorflow/tfjs-node-gpu');
  await useBackend('tensorflow');
  const { isUsingGpuDevice } = tf.backend() as { isUsingGpuDevice?: boolean };
  return isUsingGpuDevice
    ? { name: 'the GPU (native TensorFlow)', hardware: 'gpu' }
    : { name: 'the processor (native TensorFlow)', hardware: 'cpu' };
}

/** Defines the WebGPU globals of a browser in Node. */
async function loadDawn(): Promise<GPU> {
  if (process.versions.electron) throw new Error('This computer has no WebGPU.');
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  return Object.assign((globalThis.navigator ??= {} as Navigator), { gpu: create([]) }).gpu;
}

/** A software driver is slower than WebAssembly, so it is accepted only if `isExplicit`. */
async function startWebGpu(isExplicit: boolean): Promise<Backend> {
  const gpu = globalThis.navigator?.gpu ?? (await loadDawn());
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('WebGPU found no adapter.');
  const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
  const isSoftwareDriver = isFallbackAdapter || SOFTWARE_DRIVER.test([architecture, device, description].join());
  if (isSoftwareDriver && !isExplicit) throw new Error('WebGPU found only a software driver.');
  requireModule('@tensorflow/tfjs-backend-webgpu');
  await useBackend('webgpu');
  return isSoftwareDriver
    ? { name: 'the processor (WebGPU on a software driver)', hardware: 'emulated-gpu' }
    : { name: `the GPU (${device || vendor}, through WebGPU)`, hardware: 'gpu' };
}

async function startWasm(): Promise<Backend> {
  requireModule('@tensorflow/tfjs-backend-wasm');
  registerWasmKernels();
  await useBackend('wasm');
  return { name: 'the processor (WebAssembly)', hardware: 'cpu' };
}

const STARTERS = { native: startNative, webgpu: startWebGpu, wasm: startWasm };

/** Selects the first TensorFlow.js backend that passes `probeBackend`, or `requiredKind` if given. */
export async function startDevice(requiredKind?: DeviceKind, isExplicit = requiredKind !== undefined): Promise<Device> {
  tf.enableProdMode();
  const failures: string[] = [];
  for (const kind of requiredKind ? [requiredKind] : DEVICE_KINDS) {
    try {
      const { name, hardware } = await STARTERS[kind](isExplicit);
      return { kind, name, speed: await probeBackend(hardware) };
    } catch (error) {
      failures.push(`${kind}: ${(error as Error).message.split('\n')[0]}`);
    }
  }
  throw new Error(`Training cannot start on this computer. ${failures.join(' ')}`);
}
