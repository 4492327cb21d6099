import { defineConfig } from 'vitest/config';

// These take minutes and need root, so their suffix excludes them from `npm test`.
export default defineConfig({
  test: { include: ['test/package/*.check.ts'], fileParallelism: false, testTimeout: 600_000, hookTimeout: 120_000 },
});
