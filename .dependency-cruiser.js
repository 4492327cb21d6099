// The import rules of docs/architecture.md. Type imports count.

/** In each list, a layer may import only the layers after it. The entries of an inner list may not import each other. */
const MAIN_LAYERS = [
  'shell/',
  'cli/',
  'api/',
  'app/',
  'workers/',
  ['store/', 'formats/'],
  'domain/',
  'system/',
  'errors.ts',
];
const APP_LAYERS = [
  ['application.ts', 'batch/'],
  ['insight/', 'export/', 'training/', 'agreement/'],
  ['feedback/', 'assignments/', 'history/'],
  'import/',
  'marking/',
  ['scoring/', 'workspace/'],
  ['dialogs.ts', 'save-file.ts', 'services.ts'],
];
const MODEL_LAYERS = [
  'research/',
  'tuning/',
  'networks/',
  'flags/',
  'answers/',
  'comments/',
  'checks/',
  'scorer/',
  'reader/',
  'runtime/',
  'text/',
  'math/',
  'weights/',
];

/** The modules of `models` that `domain` may load at run time. None of them does I/O, directly or through an import. */
const PURE_MODEL_MODULES = [
  'answers/answer-task.ts',
  'math/',
  'networks/names.ts',
  'networks/plan.ts',
  'reader/reading.ts',
  'runtime/device.ts',
  'scorer/genre.ts',
  'scorer/measure.ts',
  'scorer/statements.ts',
  'text/word-count.ts',
  'scorer/traits.ts',
  'tuning/tuned-model.ts',
];

const TYPE_ONLY = ['type-only', 'type-import'];

const matchPrefixes = (root, prefixes) =>
  `^${root}(${prefixes.map((prefix) => prefix.replaceAll('.', '[.]')).join('|')})`;

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

function createLayerRules(name, root, layers) {
  const tiers = layers.map((layer) => [layer].flat());
  const allLayers = matchPrefixes(root, tiers.flat());
  return [
    ...tiers.flatMap((tier, index) =>
      tier.map((layer) =>
        forbid(
          name,
          { path: matchPrefixes(root, [layer]) },
          { path: `^${root}`, pathNot: matchPrefixes(root, [layer, ...tiers.slice(index + 1).flat()]) },
        ),
      ),
    ),
    forbid(`${name}-unlisted`, { path: `^${root}`, pathNot: allLayers }, {}),
  ];
}

export default {
  forbidden: [
    forbid('no-cycle', {}, { circular: true }),
    forbid('no-unresolved', {}, { couldNotResolve: true, path: '^[.]' }),
    ...createLayerRules('main-layers', 'main/', MAIN_LAYERS),
    ...createLayerRules('app-layers', 'main/app/', APP_LAYERS),
    ...createLayerRules('model-layers', 'models/', MODEL_LAYERS),

    forbid('interfaces-only-translate', { path: '^main/(shell|cli|api)/' }, { path: '^main/(store|formats)/' }),
    forbid(
      'only-database-tasks-import-store',
      { path: '^main/workers/', pathNot: '/database-tasks[.]ts$' },
      { path: '^main/store/' },
    ),
    forbid('only-store-imports-sqlite', { pathNot: '^main/store/' }, { path: '(^|node_modules/)better-sqlite3($|/)' }),
    forbid('only-shell-imports-electron', { pathNot: '^main/shell/' }, { path: '(^|node_modules/)electron($|/)' }),

    forbid('domain-does-no-io', { path: '^main/domain/' }, { dependencyTypes: ['core'], pathNot: '^(node:)?crypto$' }),
    forbid('domain-does-no-io', { path: '^main/domain/' }, { path: '^main/system/' }),
    forbid(
      'domain-does-no-io',
      { path: '^main/domain/' },
      { path: '^models/', pathNot: matchPrefixes('models/', PURE_MODEL_MODULES), dependencyTypesNot: TYPE_ONLY },
    ),

    forbid('models-import-no-application', { path: '^models/' }, { path: '^main/' }),
    forbid('nothing-imports-research', { pathNot: '^models/research/' }, { path: '^models/research/' }),
    forbid('nothing-imports-renderer', { pathNot: '^renderer/' }, { path: '^renderer/' }),
    forbid(
      'renderer-imports-only-types',
      { path: '^renderer/' },
      { path: '^(main|models)/', dependencyTypesNot: TYPE_ONLY },
    ),
    forbid(
      'renderer-imports-only-api-and-domain',
      { path: '^renderer/' },
      { path: '^main/', pathNot: '^main/(api|domain)/' },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    skipAnalysisNotInRules: true,
  },
};
