export const TRASH_RETENTION_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

export const TRASH_KINDS = ['essay', 'assignment', 'class'] as const;

export interface TrashKey {
  kind: (typeof TRASH_KINDS)[number];
  /** The id of the submission, assignment or class. */
  id: number;
}

export interface TrashItem extends TrashKey {
  /** An essay's author or file name, an assignment's title or a class's name. */
  name: string;
  /** An essay's assignment, an assignment's classes or a class's assignments. */
  context: string;
  essayCount: number;
  removedAt: string;
  /** The file name of a version that was removed without the rest of its essay. */
  versionFile: string | null;
}

/** Items removed at or before this ISO time have expired. */
export const getExpiryCutoff = (now: Date): string =>
  new Date(now.getTime() - TRASH_RETENTION_DAYS * DAY_MS).toISOString();

export const countRemainingDays = ({ removedAt }: TrashItem, now: Date): number =>
  Math.ceil((Date.parse(removedAt) - Date.parse(getExpiryCutoff(now))) / DAY_MS);

/** A name for a restored class that is not one of `usedNames`. Two classes of one name have separate students. */
export function getRestoredClassName(name: string, usedNames: string[]): string {
  const usedKeys = new Set(usedNames.map((usedName) => usedName.toLowerCase()));
  let candidate = name;
  for (let count = 1; usedKeys.has(candidate.toLowerCase()); count++)
    candidate = `${name} (restored${count > 1 ? ` ${count}` : ''})`;
  return candidate;
}
