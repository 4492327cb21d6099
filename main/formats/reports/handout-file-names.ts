import { parse } from 'node:path';
import type { Student } from '../../domain/students/student.ts';
import type { Essay } from '../../domain/submissions/essay.ts';
import { sanitiseName } from '../../domain/text/control-characters.ts';
import { toSafeFileName } from '../../system/file-names.ts';
import { parseFileOrigin } from '../submissions/lms-layouts.ts';

/** At up to four bytes per character, this keeps the whole file name within the file system's 255-byte limit. */
const MAX_CHARACTERS = 48;

const toShortFileName = (name: string): string =>
  [...toSafeFileName(sanitiseName(name)).replace(/^[.~\s]+/, '')].slice(0, MAX_CHARACTERS).join('');

/** Canvas identifies the submission by the user id and file id that its download prepends to the original file name. */
function getCanvasPrefix(file: string, ids: Student['ids']): string | undefined {
  const { author, originalName } = parseFileOrigin(['submissions', file]);
  const isAuthorMatch = author.idScope === 'canvas' && ids.some(({ value }) => value === author.studentId);
  if (!originalName || originalName === file || !(isAuthorMatch || /^(?:LATE_)?anon_/.test(file))) return undefined;
  return toSafeFileName(file.slice(0, -originalName.length));
}

/** The name of an essay's feedback file, without the extension. */
export function getHandoutFileName({ student, studentId, file }: Essay, ids: Student['ids']): string {
  const moodleId = ids.find(({ scope }) => scope === 'moodle');
  // Moodle parses the participant number after the first underscore.
  if (moodleId)
    return `${toShortFileName(student ?? 'Participant').replaceAll('_', ' ')}_${toShortFileName(moodleId.value)}_assignsubmission_file_feedback`;
  const studentLabel = [student, studentId].filter(Boolean).join(' ') || parse(file).name;
  return `${getCanvasPrefix(file, ids) ?? `${toShortFileName(studentLabel)} `}feedback`;
}

/** Appends a counter to duplicate names. Case-insensitive, like the file systems of Windows and macOS. */
export function deduplicateFileNames(names: string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = (counts.get(name.toLowerCase()) ?? 0) + 1;
    counts.set(name.toLowerCase(), count);
    return count === 1 ? name : `${name}-${count}`;
  });
}
