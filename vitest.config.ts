import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [svelte()],
  test: {
    include: ['test/**/*.test.ts'],
    // The native TensorFlow and ONNX bindings cannot be loaded by two threads of one process.
    pool: 'forks',
    // The default of one less than the core count would run the files serially on two cores.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Keeps the commands' record of their outputs out of the developer's home directory.
    env: { XDG_STATE_HOME: join(tmpdir(), 'second-reader-test-state') },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
