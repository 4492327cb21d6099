// Replaces the app's entry point, to load the packaged libraries where the app does: in a utility process.
/* eslint-disable @typescript-eslint/no-require-imports */
const { registerHooks } = require('node:module');
const { pathToFileURL } = require('node:url');

async function probeLibraries(archive, specifiers) {
  const parentURL = pathToFileURL(`${archive}/out/main/worker.js`).href;
  const probeURL = pathToFileURL(__filename).href;
  registerHooks({
    resolve: (specifier, context, next) =>
      next(specifier, context.parentURL === probeURL ? { ...context, parentURL } : context),
  });
  for (const specifier of specifiers) await import(specifier);
  const tf = await import('@tensorflow/tfjs');
  await import('@tensorflow/tfjs-backend-wasm');
  await tf.setBackend('wasm');
  const gradient = await tf
    .grad((x) => tf.matMul(x, x).sum())(tf.tensor2d([1, 2, 3, 4], [2, 2]))
    .array();
  return { process: process.type, backend: tf.getBackend(), gradient };
}

if (process.parentPort) {
  probeLibraries(...JSON.parse(process.env.PROBE))
    .catch((error) => ({ error: error.stack }))
    .then((result) => process.parentPort.postMessage(result));
} else {
  const { app, utilityProcess } = require('electron');
  app.whenReady().then(() =>
    utilityProcess
      .fork(__filename, [], { stdio: 'ignore' })
      .on('exit', () => app.exit(1))
      .on('message', (result) => process.stdout.write(JSON.stringify(result), () => app.exit())),
  );
}
