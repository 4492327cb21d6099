// Drafts feedback on one short argument, from a rubric, marks and findings that a test chooses.
import { draftAnswerFeedback } from '../../../../main/domain/feedback/answer-draft.ts';
import { draftFeedback } from '../../../../main/domain/feedback/draft.ts';
import { listExpectations } from '../../../../main/domain/feedback/expectations.ts';
import { criterionSchema } from '../../../../main/domain/rubrics/rubric.ts';
import { listSentences } from '../../../../models/checks/sentences.ts';

export const PASSAGES = {
  Lead: 'Have you ever burnt a pan of plain water?',
  Position: 'Every school should teach its students to cook.',
  Claim: 'Cooking at home is good for your wallet.',
  Evidence: 'My cousin saved forty dollars a week that way.',
  Counterclaim: 'Some parents say that the timetable is full.',
  Rebuttal: 'However, one lesson a week would be enough.',
  'Concluding Statement': 'So the board should vote yes in June.',
};
export const TEXT = Object.values(PASSAGES).join(' ');

export const SURE_MISS = { value: 0.02, confidence: 0.98, passages: [] };
export const UNSURE_MISS = { value: 0.2, confidence: 0.8, passages: [] };
export const CONFIRMED_MISS = { value: 0, confidence: 1, passages: [], isCorrected: true };

/** `levels` are labels or [label, description] pairs, worth 0, 1, 2 and so on. */
export const createRow = (name, levels, overrides = {}) => ({
  name,
  levels: levels.map((level, points) => {
    const [label, description = ''] = [level].flat();
    return { points, label, description };
  }),
  ...overrides,
});

export function createExpectations(rows, { genre = 'argumentative', prompts = [], hasHighlights = true } = {}) {
  const criteria = rows.map((row, id) => {
    const criterion = criterionSchema.parse(row);
    return { ...criterion, id, levels: criterion.levels.toSorted((a, b) => a.points - b.points) };
  });
  return listExpectations({ genre, prompts, rubric: { name: 'Mine', criteria } }, hasHighlights);
}

/** `findings` are by measure key. Every element that they do not list is present and highlighted. */
export function createDraft(assignment, scores, findings = {}, options = {}) {
  const { by = 'teacher', flags = [], wordCount = 300, confidence = 0.99, text = TEXT, answers } = options;
  const spans = Object.entries(PASSAGES)
    .filter(([type]) => text && (findings[`element:${type}`]?.value ?? 1) >= 0.5)
    .map(([type, words]) => ({
      type,
      start: TEXT.indexOf(words),
      end: TEXT.indexOf(words) + words.length,
      confidence,
    }));
  const evidence = {
    cells: scores.map((score) => (score === null ? null : { score, by })),
    flags,
    wordCount,
    findings: new Map(
      assignment.expectations.flatMap((expectation) => {
        const present = expectation.check.kind === 'element' && { value: 0.99, confidence: 0.99, passages: [] };
        const finding = text && (findings[expectation.key] ?? present);
        return finding ? [[expectation, finding]] : [];
      }),
    ),
  };
  const { body, doubts } = answers
    ? draftAnswerFeedback(assignment, evidence, answers)
    : draftFeedback(assignment, evidence, { text, sentences: listSentences(text), spans, isCorrected: false });
  return { body, doubts: doubts.map(({ key }) => key) };
}
