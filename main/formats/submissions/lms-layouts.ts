import { toDisplayName } from '../../domain/students/names.ts';
import { UNKNOWN_AUTHOR, type Author } from '../../domain/students/student.ts';
import { isImageFile } from '../documents/identify.ts';
import { looksLikeName } from './name-detection.ts';
import type { FileOrigin } from './submission.ts';
import { parseTimestamp } from './timestamps.ts';

type PathParser = (path: string[], index: number) => Partial<FileOrigin> | undefined;

const createAuthor = (student: string | null, studentId: string, idScope: Author['idScope']): Author => ({
  student: student && toDisplayName(student),
  studentId,
  idScope,
});

const parseMoodlePath: PathParser = (path, index) => {
  const match = /^(.+?)_(\d+)_assignsubmission_(file|onlinetext)_?(.*)$/.exec(path[index]);
  if (!match) return undefined;
  const [, name, id, kind, flatName] = match;
  return {
    author: createAuthor(name === 'Participant' ? null : name, id, 'moodle'),
    group: `moodle ${id}`,
    isOnlineText: kind === 'onlinetext',
    ...(index === path.length - 1 && { originalName: flatName }),
  };
};

const parseBlackboardPath: PathParser = (path, index) => {
  const match = /^([^_]+_(.+))_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$/.exec(path[index]);
  if (!match) return undefined;
  const [, prefix, username, time, originalName] = match;
  return {
    // An underscore in the assignment's title makes this username wrong; the receipt then corrects it.
    author: createAuthor(null, username, 'blackboard'),
    group: `blackboard ${prefix}`,
    attempt: Number(time.replaceAll('-', '')),
    timing: { submittedAt: parseTimestamp(time.replace(/-(\d\d)-(\d\d)-\d\d$/, ' $1:$2')) },
    isOnlineText: !originalName,
    isReceipt: !originalName,
    ...(index === path.length - 1 && { originalName: originalName ?? '' }),
  };
};

const parseCanvasPath: PathParser = (path, index) => {
  const match = /^(?:(LATE_)?anon_[^_]+|[^\p{Lu}\s.]+?(_LATE|_late)?_(\d+))_(?:(text|link)\.html|(\d+)_(.+))$/u.exec(
    path[index],
  );
  if (!match) return undefined;
  const [, anonymousLateMarker, lateMarker, id, page, fileId, originalName] = match;
  if (index < path.length - 1 && !/\.zip$/i.test(path[index])) return undefined;
  // "essay_10_14_final.docx" and "scan_20251014_101500_1.pdf" also match, so more evidence is required.
  const isTypical = page || (fileId.length >= 5 && !/^20\d{6}$/.test(id) && !/\.(?:[ct]sv|xlsx?)$/i.test(originalName));
  if (!isTypical && !/^submissions/i.test(path[index - 1] ?? '')) return undefined;
  return {
    ...(id && { author: createAuthor(null, id, 'canvas'), group: `canvas ${path.slice(0, index).join('/')} ${id}` }),
    isOnlineText: page === 'text',
    hasBanner: page === 'text',
    timing: { isLate: Boolean(anonymousLateMarker ?? lateMarker) },
    ...(index === path.length - 1 && { originalName: originalName ?? '' }),
  };
};

/** Brightspace writes "Mar 3, 2026 915 AM", with the colon removed or replaced. */
const restoreBrightspaceClock = (text: string): string =>
  text.replace(/ (\d\d?)[_.:-]?(\d\d)(?: ?([AP]M))?$/i, ' $1:$2 $3');

/** The number is the LMS's own, and is not the id in its gradebook. */
const parseBrightspacePath: PathParser = (path, index) => {
  const match = /^(\d{2,}-\d{2,}) - (.+?) - ((?:(?! - ).){0,30}\d{4}(?:(?! - ).){0,15})(?: - (.+))?$/.exec(path[index]);
  if (!match || (!match[4] && index === path.length - 1)) return undefined;
  const [, ids, name, time, originalName] = match;
  const timestamp = restoreBrightspaceClock(time);
  return {
    author: { ...UNKNOWN_AUTHOR, student: toDisplayName(name) },
    group: `brightspace ${ids}`,
    attempt: Date.parse(timestamp) || 0,
    timing: { submittedAt: parseTimestamp(timestamp) },
    isCumulative: true,
    ...(index === path.length - 1 && { originalName }),
  };
};

const parseSchoologyPath: PathParser = (path, index) => {
  const revision = /^revision (\d+)\b(?: - (late|on time)\b)?/i.exec(path[index + 1] ?? '');
  const directory = revision && index + 2 < path.length ? /^(.+) - (\S*)$/.exec(path[index]) : null;
  if (!revision || !directory) return undefined;
  return {
    author: createAuthor(directory[1], directory[2], 'schoology'),
    group: path.slice(0, index + 1).join('/'),
    attempt: Number(revision[1]),
    ...(revision[2] && { timing: { isLate: /late/i.test(revision[2]) } }),
  };
};

const SUBMITTED =
  /^(?:submitted files|archivos enviados|fichiers (?:envoyés|soumis)|(?:übermittelte|eingereichte) dateien)$/i;
const WORKING = /^(?:working files|archivos de trabajo|fichiers de travail|arbeitsdateien)$/i;
const VERSION = /^(?:versi[oó]n|versione?|versie|versão|wersja) (\d+)$/i;

/** `path[index]` is the student's directory, which contains the assignment's directory. */
const parseTeamsPath: PathParser = (path, index) => {
  if (index + 2 >= path.length) return undefined;
  const version = index + 3 < path.length ? VERSION.exec(path[index + 2]) : null;
  const isDraft =
    WORKING.test(path[index - 1] ?? '') && (/^student work/i.test(path[index - 2] ?? '') || looksLikeName(path[index]));
  if (!isDraft && !SUBMITTED.test(path[index - 1] ?? '') && !(version && looksLikeName(path[index]))) return undefined;
  return {
    author: { ...UNKNOWN_AUTHOR, student: toDisplayName(path[index]) },
    group: path.slice(0, index + 2).join('/'),
    attempt: Number(version?.[1] ?? 0),
    isDraft,
  };
};

/** The outermost matching segment is used, so that a name that a student chose cannot impersonate another student. */
export function parseFileOrigin(path: string[]): FileOrigin {
  const defaultOrigin: FileOrigin = { author: UNKNOWN_AUTHOR, originalName: path[path.length - 1] };
  for (let index = 0; index < path.length; index++) {
    if (path[index].length > 500) continue;
    for (const parsePath of [
      parseMoodlePath,
      parseBlackboardPath,
      parseBrightspacePath,
      parseCanvasPath,
      parseSchoologyPath,
      parseTeamsPath,
    ]) {
      const origin = parsePath(path, index);
      if (origin) return { ...defaultOrigin, ...origin };
    }
  }
  return defaultOrigin;
}

/** Omits what an LMS adds to a download: Teams's working files, Brightspace's index, and images in Moodle's online text. */
export function selectSubmittedFiles<T extends { path: string[] }>(files: T[]): { file: T; origin: FileOrigin }[] {
  const entries = files.map((file) => ({ file, origin: parseFileOrigin(file.path) }));
  const hasBrightspaceFiles = entries.some(({ origin }) => origin.group?.startsWith('brightspace '));
  return entries.filter(({ file, origin }) => {
    const name = file.path[file.path.length - 1];
    if (hasBrightspaceFiles && !origin.group && name === 'index.html') return false;
    return !origin.isDraft && !(origin.isOnlineText && isImageFile(name));
  });
}

/** Parses a Blackboard receipt: the attempt's author, and any online text (which may be HTML). */
export function parseReceipt(text: string): { author?: Author; onlineText: string } {
  const name = /^[^:\n]{1,20}: ?(.{1,200}) \(([^()\n]{1,100})\)/.exec(text);
  const field = text.split(/^Submission Field:/m)[1] ?? '';
  const end = field.lastIndexOf('\nComments:');
  const onlineText = field.slice(0, end < 0 ? undefined : end).trim();
  return {
    ...(name && { author: createAuthor(name[1], name[2], 'blackboard') }),
    onlineText: onlineText.startsWith('There is no student submission text') ? '' : onlineText,
  };
}
