import { buildLayout, LAYOUT_VERSION } from '../domain/submissions/build-layout.ts';
import type { ExcludedPart } from '../domain/submissions/extraction.ts';
import { listHeadingRanges } from '../domain/submissions/headings.ts';
import type { PaperBlock, TextRange } from '../domain/submissions/layout.ts';
import type { Store } from './store.ts';

/** Does nothing if the version has been deleted meanwhile. `text` is its body. */
export function saveLayout(store: Store, versionId: number, text: string, blocks: PaperBlock[]): void {
  store.run(
    'INSERT OR REPLACE INTO layouts SELECT id, ?, ?, ? FROM versions WHERE id = ?',
    LAYOUT_VERSION,
    JSON.stringify(listHeadingRanges(text, blocks)),
    JSON.stringify(blocks),
    versionId,
  );
}

/** The versions with a text and an original file but no current layout: all of the assignment's, or only `versionId`. */
export function loadMissingLayoutIds(store: Store, assignmentId: number, versionId?: number): number[] {
  const rows = store.all<{ id: number }>(
    `SELECT versions.id FROM submissions JOIN versions ON submission_id = submissions.id
     WHERE assignment_id = ? AND versions.id = ifnull(?, versions.id)
       AND words IS NOT NULL AND typeof(original) = 'blob'
       AND NOT EXISTS (SELECT 1 FROM layouts WHERE version_id = versions.id AND layout_version = ?)`,
    assignmentId,
    versionId ?? null,
    LAYOUT_VERSION,
  );
  return rows.map(({ id }) => id);
}

/** The layout of a version that has no stored one, such as a row of a sheet. */
function inferLayout(store: Store, versionId: number): { text: string; blocks: PaperBlock[] } {
  const row = store.one<{ text: string | null; parts: string; isWorksheet: number }>(
    `SELECT body AS text, set_aside AS parts, EXISTS (SELECT 1 FROM answers WHERE version_id = versions.id) AS isWorksheet
     FROM versions WHERE id = ?`,
    versionId,
  );
  if (!row?.text) return { text: '', blocks: [] };
  const excludedParts = JSON.parse(row.parts) as ExcludedPart[];
  return { text: row.text, blocks: buildLayout({ text: row.text, excludedParts }, [], Boolean(row.isWorksheet)) };
}

function loadColumn<Value>(store: Store, column: 'blocks' | 'headings', versionId: number): Value | undefined {
  const row = store.one<{ json: string }>(`SELECT ${column} AS json FROM layouts WHERE version_id = ?`, versionId);
  return row && (JSON.parse(row.json) as Value);
}

/** In the order of the page. Empty for a scan. */
export function loadPaperBlocks(store: Store, versionId: number): PaperBlock[] {
  return loadColumn(store, 'blocks', versionId) ?? inferLayout(store, versionId).blocks;
}

/** The body's headings, for `excludeHeadings`. */
export function loadHeadings(store: Store, versionId: number): TextRange[] {
  const headings = loadColumn<TextRange[]>(store, 'headings', versionId);
  if (headings) return headings;
  const { text, blocks } = inferLayout(store, versionId);
  return listHeadingRanges(text, blocks);
}
