import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { NETWORKS } from '../../../models/networks/names.ts';
import { computeMaxDifference } from '../tiny-head.ts';

const SCORE_TOLERANCE = 5e-4;
const isLinux = process.platform === 'linux';

/** Makes SwiftShader, which comes with Electron, the only Vulkan driver. */
function getSoftwareDriverEnv() {
  if (!process.env.SECOND_READER_ELECTRON) throw new Error('Run this through `npm test`, which finds Electron.');
  const directory = dirname(process.env.SECOND_READER_ELECTRON);
  return { VK_ICD_FILENAMES: join(directory, 'vk_swiftshader_icd.json'), LD_LIBRARY_PATH: directory };
}

async function runScript(args, env = {}) {
  const options = { env: { ...process.env, ...env }, cwd: import.meta.dirname };
  const { stdout } = await promisify(execFile)(process.execPath, args, options);
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

let wasm;
beforeAll(async () => (wasm = await runScript(['steps-on-device.ts', 'wasm'])), 120_000);

test('every network trains on WebAssembly, by far more than the devices may differ', async () => {
  const untrained = await runScript(['steps-on-device.ts', 'wasm', '1e-9']);
  expect(wasm.device).toMatchObject({ kind: 'wasm', name: 'the processor (WebAssembly)' });
  expect(wasm.tensors).toBe(0);
  for (const network of NETWORKS) {
    const difference = computeMaxDifference(wasm.networks[network].scores, untrained.networks[network].scores);
    expect(difference, network).toBeGreaterThan(5 * SCORE_TOLERANCE);
  }
});

// Only Linux is sure to have a native TensorFlow, and a driver that WebGPU can be pointed to.
describe.runIf(isLinux).each(['native', 'webgpu'])('%s', (kind) => {
  let result;
  beforeAll(async () => {
    result = await runScript(['steps-on-device.ts', kind], { CUDA_VISIBLE_DEVICES: '-1', ...getSoftwareDriverEnv() });
  }, 400_000);

  test('is not called a GPU when it runs on the processor, and leaks no tensor', () => {
    expect(result.device.kind).toBe(kind);
    expect(result.device.name).toMatch(/^the processor/);
    expect(result.tensors).toBe(0);
  });

  test.each(NETWORKS)('agrees with WebAssembly on three steps of %s', (network) => {
    expect(computeMaxDifference(result.networks[network].errors, wasm.networks[network].errors)).toBeLessThan(2e-4);
    expect(computeMaxDifference(result.networks[network].scores, wasm.networks[network].scores)).toBeLessThan(
      SCORE_TOLERANCE,
    );
  });

  test("agrees with WebAssembly on the gradient of the reader's head", () => {
    expect(Math.max(...result.headGradient)).toBeGreaterThan(0.1);
    expect(computeMaxDifference(result.headGradient, wasm.headGradient)).toBeLessThan(1e-3);
  });
});

test.runIf(isLinux)('without native TensorFlow, WebAssembly is chosen over a software driver', async () => {
  const script = `
    import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => next(name.replace('tfjs-node-gpu', 'absent'), context) });
    const { startDevice } = await import('../../../models/runtime/devices.ts');
    console.log(JSON.stringify(await startDevice()));`;
  expect((await runScript(['--input-type=module', '--eval', script], getSoftwareDriverEnv())).kind).toBe('wasm');
});
