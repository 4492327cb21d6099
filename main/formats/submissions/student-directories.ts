// A shared drive often has one directory per student, in which every file is named "essay.docx".
import { findNameInFragments, splitNameFragments } from './name-detection.ts';
import type { ExtractedSubmission } from './submission.ts';

/** A directory with more files belongs to a class, even if it is named after a person (the teacher). */
const MAX_FILES_PER_STUDENT = 3;

/** The name of the directory or zip that contains the file. */
export const getDirectoryName = (path: string[]): string => (path.at(-2) ?? '').replace(/\.zip$/i, '');

/**
 * Names the author of an unattributed document after its directory. At least two sibling directories must have a
 * person's name, because a home directory has one too.
 */
export function inferNamesFromDirectories(submissions: ExtractedSubmission[]): ExtractedSubmission[] {
  const getAncestorPath = ({ path = [] }: ExtractedSubmission, levelCount: number): string =>
    path.slice(0, -levelCount).join('/');
  const directories = Map.groupBy(
    submissions.filter(({ path, group }) => path && !group),
    (submission) => getAncestorPath(submission, 1),
  );
  const smallDirectories = [...directories.values()]
    .filter((files) => files.length <= MAX_FILES_PER_STUDENT)
    .map((files) => ({ files, fragments: splitNameFragments(getDirectoryName(files[0].path!)) }));
  const renamed = new Map<ExtractedSubmission, ExtractedSubmission>();
  for (const siblings of Map.groupBy(smallDirectories, ({ files }) => getAncestorPath(files[0], 2)).values()) {
    if (siblings.filter(({ fragments }) => findNameInFragments(fragments, '')).length < 2) continue;
    for (const { files, fragments } of siblings) {
      for (const submission of files) {
        const student = submission.author.student ?? findNameInFragments(fragments, submission.essay?.text ?? '');
        renamed.set(submission, {
          ...submission,
          author: { ...submission.author, student },
          nameCandidates: [...submission.nameCandidates, ...fragments],
        });
      }
    }
  }
  return submissions.map((submission) => renamed.get(submission) ?? submission);
}
