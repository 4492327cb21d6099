import path from 'node:path';
import type { ConfigEnv, UserConfig } from 'vite';

const resolveRootPath = (file: string): string => path.join(import.meta.dirname, file);
const isPackage = (id: string): boolean => /^[@\w]/.test(id) && !path.isAbsolute(id);

const CONFIGS_BY_MODE: Record<string, UserConfig> = {
  main: {
    build: {
      ssr: true,
      target: 'node24',
      outDir: 'out/main',
      minify: false,
      rolldownOptions: {
        input: {
          main: resolveRootPath('main/shell/main.ts'),
          cli: resolveRootPath('main/cli/main.ts'),
          worker: resolveRootPath('main/workers/worker-entry.ts'),
          'gpu-worker': resolveRootPath('main/shell/gpu-worker.ts'),
        },
        external: isPackage,
        // Code resolves the project root as two directories above itself, so chunks must not be nested deeper.
        output: {
          format: 'es',
          // Electron loads a preload as an ES module only if its extension is .mjs.
          entryFileNames: ({ name }) => (name === 'gpu-worker' ? '[name].mjs' : '[name].js'),
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  },

  // A sandboxed preload must be one CommonJS file, and can require nothing but electron.
  preload: {
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir: 'out',
      emptyOutDir: false,
      minify: false,
      rolldownOptions: {
        input: resolveRootPath('main/shell/preload.ts'),
        external: ['electron'],
        output: { format: 'cjs', entryFileNames: 'preload.cjs' },
      },
    },
  },
};

// An installed command line builds `main` with only Vite available, so the Svelte plugin is imported lazily.
async function createRendererConfig(): Promise<UserConfig> {
  const { svelte } = await import('@sveltejs/vite-plugin-svelte');
  return {
    root: resolveRootPath('renderer'),
    base: './',
    plugins: [svelte({ configFile: resolveRootPath('svelte.config.js') })],
    build: {
      target: 'esnext',
      outDir: resolveRootPath('out/renderer'),
      emptyOutDir: true,
      // The content security policy blocks data: URLs.
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      license: { fileName: 'licenses.md' },
    },
  };
}

// Tools that only need the Svelte settings load this file with their own `mode`.
export default async ({ mode }: ConfigEnv): Promise<UserConfig> => CONFIGS_BY_MODE[mode] ?? createRendererConfig();
