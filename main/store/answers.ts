import type { Answer } from '../domain/assignments/answers.ts';
import type { Assignment } from '../domain/assignments/assignment.ts';
import {
  getResponseText,
  listQuestions,
  type CountedAnswer,
  type Question,
  type VersionLayout,
  type VersionText,
} from '../domain/assignments/questions.ts';
import { getCellKey } from '../domain/grades/marks.ts';
import type { Store } from './store.ts';
import { IS_ATTACHMENT } from './versions.ts';

const ANSWER_COLUMNS = 'question, answer_start AS start, answer_end AS end';
const ASSIGNMENT_VERSIONS = 'submissions JOIN versions ON submission_id = submissions.id';

/** Empty for an essay. */
export function loadAnswers(store: Store, versionId: number): Answer[] {
  return store.all(`SELECT ${ANSWER_COLUMNS} FROM answers WHERE version_id = ? ORDER BY position`, versionId);
}

/** Every version of the assignment that has a text and is no attachment, in the order of import. */
export function loadVersionLayouts(store: Store, assignmentId: number): VersionLayout[] {
  const answerRows = store.all<CountedAnswer & { id: number }>(
    `SELECT version_id AS id, ${ANSWER_COLUMNS}, answers.words AS wordCount
     FROM ${ASSIGNMENT_VERSIONS} JOIN answers ON version_id = versions.id WHERE assignment_id = ? ORDER BY position`,
    assignmentId,
  );
  const answers = Map.groupBy(answerRows, ({ id }) => id);
  return store
    .all<Omit<VersionLayout, 'answers'>>(
      `SELECT versions.id, words AS wordCount FROM ${ASSIGNMENT_VERSIONS}
       WHERE assignment_id = ? AND words IS NOT NULL AND NOT ${IS_ATTACHMENT} ORDER BY versions.id`,
      assignmentId,
    )
    .map((row) => ({ ...row, answers: answers.get(row.id) ?? [] }));
}

export const loadQuestions = (store: Store, assignment: Assignment): Question[] =>
  listQuestions(assignment, loadVersionLayouts(store, assignment.id));

/** The titles of the questions of the assignment's worksheets, in their order. */
export function loadAnswerTitles(store: Store, assignmentId: number): string[] {
  const rows = store.all<{ question: string }>(
    `SELECT question FROM ${ASSIGNMENT_VERSIONS} JOIN answers ON version_id = versions.id
     WHERE assignment_id = ? GROUP BY question ORDER BY min(version_id), min(position)`,
    assignmentId,
  );
  return rows.map(({ question }) => question);
}

export function loadVersionText(store: Store, versionId: number): VersionText {
  const text = store.one<{ body: string }>('SELECT body FROM versions WHERE id = ?', versionId)?.body ?? '';
  return { text, answers: loadAnswers(store, versionId) };
}

/** Returns a `loadVersionText` that loads each version once. */
export function createTextLoader(store: Store): (versionId: number) => VersionText {
  const texts = new Map<number, VersionText>();
  return (versionId) => {
    if (!texts.has(versionId)) texts.set(versionId, loadVersionText(store, versionId));
    return texts.get(versionId)!;
  };
}

/** By `getCellKey`: each worksheet's answer to each criterion's question. */
export function loadAnswerTexts(store: Store, assignment: Assignment): Map<string, string> {
  const [texts, loadText] = [new Map<string, string>(), createTextLoader(store)];
  for (const { criteria, responses } of loadQuestions(store, assignment))
    for (const response of responses.filter(({ answer }) => answer))
      for (const { id } of criteria)
        texts.set(getCellKey(response.id, id), getResponseText(loadText(response.id), response));
  return texts;
}

/** The answers to `question` that the teacher moved out of their groups. An equal answer is moved out with them. */
export function loadSeparatedTexts(store: Store, assignmentId: number, { title, responses }: Question): Set<string> {
  const rows = store.all<{ id: number }>(
    `SELECT version_id AS id FROM ${ASSIGNMENT_VERSIONS} JOIN separated_answers ON version_id = versions.id
     WHERE assignment_id = ? AND question = ?`,
    assignmentId,
    title,
  );
  const [separatedIds, loadText] = [new Set(rows.map(({ id }) => id)), createTextLoader(store)];
  const separated = responses.filter(({ id }) => separatedIds.has(id));
  return new Set(separated.map((response) => getResponseText(loadText(response.id), response)));
}

export function updateAnswerSeparated(store: Store, versionId: number, question: string, isSeparated: boolean): void {
  store.run(
    isSeparated
      ? 'INSERT OR IGNORE INTO separated_answers VALUES (?, ?)'
      : 'DELETE FROM separated_answers WHERE version_id = ? AND question = ?',
    versionId,
    question,
  );
}
