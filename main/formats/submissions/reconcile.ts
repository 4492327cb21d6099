import { normaliseName } from '../../domain/students/names.ts';
import type { Author } from '../../domain/students/student.ts';
import type { ExcludedPart, Extraction, ListedAuthor } from '../../domain/submissions/extraction.ts';
import { isRevision } from '../../domain/assignments/default-title.ts';
import { countWords } from '../../domain/text/normalise.ts';
import { findBundleKeys } from './bundles.ts';
import { inferNamesFromSiblings, replaceSharedNames } from './class-names.ts';
import { removeDuplicates } from './duplicates.ts';
import { inferAuthorsFromHints } from './roster-hints.ts';
import { createRosterLookup, getIdKey } from './roster-lookup.ts';
import { inferNamesFromDirectories } from './student-directories.ts';
import type { ExtractedSubmission } from './submission.ts';
import { addFirstAttempt } from './timestamps.ts';

/** Online text with fewer words is treated as a covering note if the attempt also has a file. */
const MIN_ONLINE_ESSAY_WORDS = 80;

/** Keeps `notes` with the essay, or with the problem if the file is unreadable. */
function attachNotes(submission: ExtractedSubmission, notes: ExcludedPart[]): ExtractedSubmission {
  const { essay, problems } = submission;
  if (essay) return { ...submission, essay: { ...essay, excludedParts: [...essay.excludedParts, ...notes] } };
  const suffix = notes.map(({ text }) => ` Typed beside it: “${text}”`).join('');
  return { ...submission, problems: problems.map((each) => ({ ...each, notes, message: each.message + suffix })) };
}

/** One student's latest attempt, as pairs of a submission and its copy with any covering note attached. */
function selectLatestAttempt(group: ExtractedSubmission[]): [ExtractedSubmission, ExtractedSubmission][] {
  const maxAttempt = group.reduce((max, { attempt = 0 }) => Math.max(max, attempt), -Infinity);
  const lastTexts = group.flatMap(({ attempt = 0, essay }) => (attempt === maxAttempt && essay ? essay.text : []));
  const isReplaced = ({ isCumulative, essay }: ExtractedSubmission): boolean =>
    !isCumulative || !essay || lastTexts.some((text) => isRevision(text, essay.text));
  const latest = group.filter((entry) => (entry.attempt ?? 0) === maxAttempt || !isReplaced(entry));
  const hasFile = latest.some(({ isOnlineText }) => !isOnlineText);
  const isNote = ({ isOnlineText = false, essay }: ExtractedSubmission): boolean =>
    hasFile && isOnlineText && countWords(essay?.text ?? '') < MIN_ONLINE_ESSAY_WORDS;
  const notes = latest.filter(isNote).flatMap(({ essay }): ExcludedPart[] => {
    if (!essay) return [];
    return [{ kind: 'note', text: [...essay.excludedParts.map(({ text }) => text), essay.text].join('\n') }];
  });
  return latest
    .filter((entry) => !isNote(entry))
    .map((entry) => [entry, notes.length > 0 ? attachNotes(entry, notes) : entry]);
}

function dropSuperseded(submissions: ExtractedSubmission[]): ExtractedSubmission[] {
  const retained = new Map<ExtractedSubmission, ExtractedSubmission>();
  for (const group of Map.groupBy(submissions, (entry) => entry.group ?? entry).values()) {
    const receipt = group.find((entry) => entry.isReceipt && entry.author.student);
    const first = group.reduce((earliest, entry) =>
      (entry.attempt ?? 0) < (earliest.attempt ?? 0) ? entry : earliest,
    );
    for (const [entry, withNotes] of selectLatestAttempt(group)) {
      const timing = entry.attempt === first.attempt ? entry.timing : addFirstAttempt(entry.timing, first.timing);
      retained.set(entry, { ...withNotes, author: (receipt ?? entry).author, timing });
    }
  }
  return submissions.flatMap((entry) => retained.get(entry) ?? []);
}

/** In a Moodle group's directory, the name and the number are the group's. Each member gets a copy of its files. */
function expandMoodleGroups(submissions: ExtractedSubmission[], roster: Author[]): ExtractedSubmission[] {
  const memberships = roster.flatMap((member) => {
    if (member.idScope !== 'moodle' || member.section === undefined) return [];
    const groupKeys = new Set([member.section, ...member.section.split(',')].map(normaliseName));
    return [...groupKeys].map((groupKey) => ({ groupKey, member }));
  });
  const byGroup = Map.groupBy(memberships, ({ groupKey }) => groupKey);
  return submissions.flatMap((submission) => {
    const { student, idScope } = submission.author;
    const members = idScope === 'moodle' && submission.path ? byGroup.get(normaliseName(student ?? '')) : undefined;
    if (!members) return [submission];
    return members.map(({ member }) => ({ ...submission, author: member, group: `moodle ${member.studentId}` }));
  });
}

/** The roster supplies the name, and the id unless the submission has one from another system. */
function combineAuthors(author: Author, listed: Author | undefined): Author {
  if (!listed) return author;
  const hasOwnId = author.studentId !== null && (author.idScope !== listed.idScope || /^0/.test(author.studentId));
  const { studentId, idScope } = hasOwnId ? author : listed;
  const section = author.section ?? (studentId === null ? listed.section : undefined);
  return { student: listed.student ?? author.student, studentId, idScope, ...(section !== undefined && { section }) };
}

export function reconcileSubmissions(submissions: ExtractedSubmission[], listed: ListedAuthor[]): Extraction {
  const getRosterKey = (entry: Author): string =>
    `${getIdKey(entry) || entry.section} ${normaliseName(entry.student ?? '')}`;
  const roster = [...new Map(listed.map((entry) => [getRosterKey(entry), entry])).values()];
  const findOnRoster = createRosterLookup(roster, submissions);
  const missing = new Set(roster);
  const extraction: Extraction = { essays: [], problems: [], missingStudents: [] };
  const attributed = expandMoodleGroups(
    inferNamesFromSiblings(inferNamesFromDirectories(replaceSharedNames(submissions))),
    roster,
  );
  const retained = inferAuthorsFromHints(removeDuplicates(dropSuperseded(attributed)), roster, findOnRoster);
  const bundleKeys = findBundleKeys(retained);
  for (const submission of retained) {
    const { essay, problems } = submission;
    if (!essay && problems.length === 0) continue;
    const match: ListedAuthor | undefined = findOnRoster(submission);
    if (match && essay) missing.delete(match);
    const author = combineAuthors(submission.author, match);
    const bundle = bundleKeys.has(submission) && { bundleKey: bundleKeys.get(submission) };
    const timing = submission.timing ?? match?.timing;
    const facts = { ...(timing && { timing }), ...(match?.section !== undefined && { listedSection: match.section }) };
    if (essay) extraction.essays.push({ ...author, ...essay, ...bundle, ...facts });
    for (const problem of problems)
      extraction.problems.push({
        ...problem,
        ...((author.student ?? author.studentId) && { author, ...bundle }),
        ...(problem.original && facts),
      });
  }
  return { ...extraction, missingStudents: [...missing] };
}
