import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { ESLint } from 'eslint';
import { beforeAll, expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..', '..');

const IMPORT_FORMS = {
  value: (specifier) => `import { value } from '${specifier}';\nconsole.log(value);`,
  type: (specifier) => `import type { Type } from '${specifier}';\nexport type Alias = Type;`,
  export: (specifier) => `export { value } from '${specifier}';`,
  dynamic: (specifier) => `await import('${specifier}');`,
};

/** The importer, the import's form, its target, and the rule that it violates or null if it is allowed. */
const CASES = [
  ['renderer/a.ts', 'value', 'main/domain/x.ts', 'renderer-imports-only-types'],
  ['renderer/b.ts', 'export', 'models/math/x.ts', 'renderer-imports-only-types'],
  ['renderer/c.ts', 'dynamic', 'main/api/x.ts', 'renderer-imports-only-types'],
  ['renderer/A.svelte', 'value', 'models/math/x.ts', 'renderer-imports-only-types'],
  ['renderer/d.ts', 'type', 'main/store/x.ts', 'renderer-imports-only-api-and-domain'],
  ['renderer/e.ts', 'value', 'electron', 'only-shell-imports-electron'],
  ['models/text/a.ts', 'type', 'main/domain/x.ts', 'models-import-no-application'],
  ['models/text/b.ts', 'value', 'renderer/x.ts', 'nothing-imports-renderer'],
  ['models/text/c.ts', 'value', 'better-sqlite3', 'only-store-imports-sqlite'],
  ['models/text/d.ts', 'dynamic', 'electron', 'only-shell-imports-electron'],
  ['models/reader/a.ts', 'type', 'models/scorer/x.ts', 'model-layers'],
  ['main/workers/a.ts', 'dynamic', 'models/research/x.ts', 'nothing-imports-research'],
  ['main/workers/b.ts', 'value', 'main/store/x.ts', 'only-database-tasks-import-store'],
  ['main/store/a.ts', 'value', 'electron/main', 'only-shell-imports-electron'],
  ['main/store/b.ts', 'type', 'main/app/marking/x.ts', 'main-layers'],
  ['main/store/c.ts', 'value', 'main/formats/x.ts', 'main-layers'],
  ['main/formats/a.ts', 'type', 'main/store/x.ts', 'main-layers'],
  ['main/unknown/a.ts', 'value', 'main/domain/x.ts', 'main-layers-unlisted'],
  ['main/shell/a.ts', 'value', 'renderer/x.ts', 'nothing-imports-renderer'],
  ['main/api/a.ts', 'type', 'main/store/x.ts', 'interfaces-only-translate'],
  ['main/cli/a.ts', 'value', 'main/formats/x.ts', 'interfaces-only-translate'],
  ['main/app/scoring/a.ts', 'value', 'main/app/marking/x.ts', 'app-layers'],
  ['main/app/export/a.ts', 'type', 'main/app/application.ts', 'app-layers'],
  ['main/app/export/b.ts', 'value', 'main/app/training/x.ts', 'app-layers'],
  ['main/domain/a.ts', 'value', 'node:fs', 'domain-does-no-io'],
  ['main/domain/b.ts', 'value', 'models/scorer/x.ts', 'domain-does-no-io'],
  ['main/domain/cycle-a.ts', 'type', 'main/domain/cycle-b.ts', 'no-cycle'],
  ['main/domain/cycle-b.ts', 'type', 'main/domain/cycle-a.ts', 'no-cycle'],

  ['renderer/f.ts', 'type', 'main/api/x.ts', null],
  ['renderer/g.ts', 'type', 'models/scorer/x.ts', null],
  ['renderer/B.svelte', 'type', 'main/domain/x.ts', null],
  ['main/shell/b.ts', 'value', 'electron', null],
  ['main/store/d.ts', 'value', 'better-sqlite3', null],
  ['main/workers/database-tasks.ts', 'dynamic', 'main/store/x.ts', null],
  ['main/app/export/c.ts', 'value', 'main/app/marking/x.ts', null],
  ['main/domain/c.ts', 'type', 'models/scorer/x.ts', null],
  ['main/domain/d.ts', 'value', 'models/math/x.ts', null],
];

let result;

beforeAll(() => {
  const directory = mkdtempSync(join(tmpdir(), 'second-reader-imports-'));
  function writeModule(path, code) {
    mkdirSync(join(directory, dirname(path)), { recursive: true });
    writeFileSync(join(directory, path), path.endsWith('.svelte') ? `<script lang="ts">${code}</script>` : code);
  }
  const isLocal = (target) => target.endsWith('.ts');
  for (const [, , target] of CASES) if (isLocal(target)) writeModule(target, 'export const value = 1;');
  for (const [importer, form, target] of CASES)
    writeModule(importer, IMPORT_FORMS[form](isLocal(target) ? `./${relative(dirname(importer), target)}` : target));

  const command = join(ROOT, 'node_modules', '.bin', 'depcruise');
  const args = ['--config', join(ROOT, '.dependency-cruiser.js'), 'main', 'models', 'renderer'];
  const runCruiser = (...options) =>
    spawnSync(process.execPath, [command, ...args, ...options], { cwd: directory, encoding: 'utf8' });
  result = { status: runCruiser().status, ...JSON.parse(runCruiser('--output-type', 'json').stdout).summary };
  return () => rmSync(directory, { recursive: true });
});

test('a violation makes dependency-cruiser fail', () => {
  expect(result.status).toBeGreaterThan(0);
});

test.each(CASES)('%s with a %s import of %s violates %s', (importer, _form, _target, expectedRule) => {
  // A cycle is reported once, for one of its modules.
  const involvesImporter = ({ from, cycle = [] }) => from === importer || cycle.some(({ name }) => name === importer);
  const rules = result.violations.filter(involvesImporter).map(({ rule }) => rule.name);
  if (expectedRule) expect(rules).toContain(expectedRule);
  else expect(rules).toEqual([]);
});

const eslint = new ESLint();
const toComponent = (code) => `<script lang="ts">${code}</script>`;

test.each([
  ['renderer/a.ts', "import { type A } from '../main/api/a.ts';", '@typescript-eslint/no-import-type-side-effects'],
  ['renderer/A.svelte', toComponent("import type { A } from '../main/store/a.ts';"), 'no-restricted-imports'],
  ['renderer/A.svelte', toComponent("import type { A } from '../main/domain/a.ts';"), undefined],
  ['main/app/a.ts', "store.all('SELECT 1');", 'no-restricted-syntax'],
  ['main/app/a.ts', "workspace.store.one('SELECT 1');", 'no-restricted-syntax'],
  ['main/store/a.ts', "store.all('SELECT 1');", undefined],
])('ESLint on %s with %s reports %s', async (filePath, code, expectedRule) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.filter(({ fatal }) => fatal)).toEqual([]);
  const rules = messages.map(({ ruleId }) => ruleId).filter((id) => /no-restricted|no-import-type/.test(id ?? ''));
  expect(rules).toEqual(expectedRule ? [expectedRule] : []);
});
