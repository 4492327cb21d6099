import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/models/research/distillation/*.check.ts'], testTimeout: 60_000 },
});
