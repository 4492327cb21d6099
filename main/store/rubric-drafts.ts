import type { Assignment } from '../domain/assignments/assignment.ts';
import type { Criterion, Rubric } from '../domain/rubrics/rubric.ts';
import type { Store } from './store.ts';

/** The parts of a draft that derive from students' essays. `criteria` is parallel to the draft's. */
interface LearnedParts {
  trained?: Rubric['trained'];
  criteria: Pick<Criterion, 'learned'>[];
}

/** If the draft's learned weights have been cleared, its criteria take those of the rubric in effect. */
export function loadRubricDraft(store: Store, { id, rubric }: Assignment): Rubric | null {
  const row = store.one<{ content: string; learned: string | null }>(
    'SELECT content, learned FROM rubric_drafts WHERE assignment_id = ?',
    id,
  );
  if (!row) return null;
  const draft = JSON.parse(row.content) as Rubric;
  const parts = JSON.parse(row.learned ?? 'null') as LearnedParts | null;
  const criteria = draft.criteria.map((criterion, index) => ({
    ...criterion,
    learned: (parts?.criteria[index] ?? rubric.criteria.find((stored) => stored.id === criterion.id))?.learned,
  }));
  return { ...draft, criteria, trained: parts?.trained };
}

export function updateRubricDraft(store: Store, assignmentId: number, { trained, ...draft }: Rubric): void {
  const content = { ...draft, criteria: draft.criteria.map((criterion) => ({ ...criterion, learned: undefined })) };
  const parts: LearnedParts = { trained, criteria: draft.criteria.map(({ learned }) => ({ learned })) };
  store.run(
    `INSERT INTO rubric_drafts VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET content = excluded.content, learned = excluded.learned`,
    assignmentId,
    JSON.stringify(content),
    JSON.stringify(parts),
  );
}

export function deleteRubricDraft(store: Store, assignmentId: number): void {
  store.run('DELETE FROM rubric_drafts WHERE assignment_id = ?', assignmentId);
}
