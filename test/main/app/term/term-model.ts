// What a teacher expects of the app, written without the product's rules. It is plain data, so a copy is a snapshot.

export const MAX_MARK = 4;
export const CRITERION_COUNT = 2;
const LETTERS = Object.entries({ A: 90, B: 80, C: 70, D: 60, F: 0 });

export const createAssignmentModel = (id) => ({
  id,
  isRemoved: false,
  /** Null, or percentages. */
  weights: null,
  latePenalty: 0,
  /** A day of the month, or null. */
  dueDay: null,
  /** By student id: 'zero' or 'excused'. */
  outcomes: {},
  submissions: [],
  /** Removed submissions, oldest first. */
  trash: [],
  /** Versions that were removed singly, each with its student's id. */
  removedVersions: [],
});

/** `serial` is unique, unlike `id`, which the store may reuse after an undo. */
export const createVersionModel = (id, serial, text, submittedDay) => ({
  id,
  submittedDay,
  serial,
  text,
  marks: Array(CRITERION_COUNT).fill(null),
  hasBlindMark: Array(CRITERION_COUNT).fill(false),
  approvedScores: Array(CRITERION_COUNT).fill(null),
  override: null,
});

export const getCurrentVersion = ({ versions, currentId }) => versions.find(({ id }) => id === currentId);
export const getMaxTotal = ({ weights }) => (weights ? 100 : CRITERION_COUNT * MAX_MARK);
export const getConfirmedScores = ({ marks, approvedScores }) =>
  marks.map((mark, index) => mark ?? approvedScores[index]);

function computeReleasedTotal(assignment, version) {
  const { override } = version;
  if (override) return override.maxTotal === getMaxTotal(assignment) ? override.total : null;
  const scores = getConfirmedScores(version);
  if (scores.includes(null)) return null;
  return scores.reduce((sum, score, index) => sum + score * ((assignment.weights?.[index] ?? MAX_MARK) / MAX_MARK), 0);
}

/** Null while only the teacher can say: the version that counts is later than another one. */
function computeDaysLate({ dueDay }, submission) {
  if (submission.daysLate !== null) return submission.daysLate;
  const countDays = ({ submittedDay }) => Math.max(0, submittedDay - (dueDay ?? Infinity));
  const days = countDays(getCurrentVersion(submission));
  return submission.versions.some((version) => countDays(version) < days) ? null : days;
}

/** Null if no grade may leave the app. */
export function computeReleasedGrade(assignment, submission) {
  const total = computeReleasedTotal(assignment, getCurrentVersion(submission));
  if (total === null) return null;
  const daysLate = computeDaysLate(assignment, submission);
  if (daysLate === null && assignment.latePenalty > 0) return { total, percent: null, letter: null };
  const percent = Math.max(0, (100 * total) / getMaxTotal(assignment) - assignment.latePenalty * daysLate);
  return { total, percent, letter: LETTERS.find(([, from]) => percent >= from)[0] };
}
