import { excludeHeadings } from '../domain/submissions/headings.ts';
import type { Highlight } from '../domain/submissions/highlights.ts';
import { loadHeadings } from './layouts.ts';
import type { Store } from './store.ts';

/** Parses a version's stored spans. A heading is part of no span, whoever highlighted it. */
export function parseSpans(store: Store, versionId: number, json: string): Highlight[] {
  return excludeHeadings(JSON.parse(json) as Highlight[], loadHeadings(store, versionId));
}

const loadSpans = (store: Store, rows: string, versionId: number): string | undefined =>
  store.one<{ spans: string }>(`SELECT spans FROM ${rows} WHERE version_id = ?`, versionId)?.spans;

const WHOLE_TEXT_READINGS = "(SELECT * FROM readings WHERE question = '')";

/** The trained model's spans, else the reader's. Null until the essay is analysed. */
export function loadModelHighlights(store: Store, versionId: number): Highlight[] | null {
  const tunedSpans = store.one<{ advice: string | null }>(
    `SELECT advice FROM advice JOIN versions ON versions.id = version_id JOIN submissions ON submissions.id = submission_id
     JOIN assignment_models USING (assignment_id, trained_model_id) WHERE version_id = ? AND rubric_key = ''`,
    versionId,
  )?.advice;
  const json = tunedSpans ?? loadSpans(store, WHOLE_TEXT_READINGS, versionId) ?? 'null';
  return json === 'null' ? null : parseSpans(store, versionId, json);
}

/** The teacher's corrections, else `loadModelHighlights`. */
export function loadHighlights(store: Store, versionId: number): { spans: Highlight[] | null; isCorrected: boolean } {
  const corrected = loadSpans(store, 'corrected_highlights', versionId);
  return corrected === undefined
    ? { spans: loadModelHighlights(store, versionId), isCorrected: false }
    : { spans: parseSpans(store, versionId, corrected), isCorrected: true };
}

/** Null `spans` deletes the corrections. */
export function updateCorrectedHighlights(store: Store, versionId: number, spans: Highlight[] | null): void {
  if (spans === null) store.run('DELETE FROM corrected_highlights WHERE version_id = ?', versionId);
  else store.run('INSERT OR REPLACE INTO corrected_highlights VALUES (?, ?)', versionId, JSON.stringify(spans));
}
