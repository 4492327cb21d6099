// A student may send several files for one submission. One is scored, and the others are its attachments.
import { countWords } from '../text/normalise.ts';
import type { IncomingEssay } from './extraction.ts';

/** The use of one of a student's several files. A 'separate' one is a submission of its own. */
export type FileRole = 'scored' | 'attachment' | 'separate';

type SubmittedFile = Pick<IncomingEssay, 'file' | 'excludedParts' | 'answers'> & { text: string | null };

export interface BundleMember extends SubmittedFile, Pick<IncomingEssay, 'bundleKey' | 'original'> {
  studentId: number | null;
  /** The teacher named the author, and so joined the file to that student's others. */
  isCorrected: boolean;
  chosenRole?: Exclude<FileRole, 'attachment'>;
  /** How the same file is stored already. */
  storedAs?: 'current' | 'draft' | 'attachment';
}

/** For an attachment, `scoredIndex` is the index of the file that it accompanies. */
export type RoleAssignment = { role: 'scored' | 'separate' } | { role: 'attachment'; scoredIndex: number };

const SUPPLEMENT_WORDS =
  /(?<!\p{L})(?:reflections?|(?:cover|process)\W?(?:letter|sheet|page|memo|note)|(?:writer|author)\W?s?\W?(?:memo|note|statement)|outline|notes|works\W?cited|bibliography|references|peer\W?(?:review|edit)|self\W?(?:assessment|evaluation)|rubric|checklist|organi[sz]er|brainstorm|appendix|source\W?(?:text|article))(?!\p{L})/iu;
const DRAFT_WORDS = /(?<!\p{L})(?<!final\W?)(?:rough|draft)(?!\p{L})/iu;
const FINAL_WORDS = /(?<!\p{L})(?:final|revised)(?!\p{L})/iu;
/** Canvas adds "-1" to a file whose name the student has used before. */
const VERSION_SUFFIX = /(?:[ _-]?(?:v|version|draft)[ _]?(\d\d?)|(?<=\p{L})-(\d))?(?:\.\w{1,5})?$/iu;
/** The factors by which such a file's word count is multiplied. */
const WEIGHTS = { supplement: 0.2, draft: 0.5, final: 1.5 };

const getLabel = ({ file, excludedParts }: Omit<SubmittedFile, 'text'>): string =>
  [file, ...excludedParts.flatMap(({ kind, text }) => (kind === 'title' ? text : []))].join('\n').replaceAll('_', ' ');

/** Whether the file's name or title says that it accompanies an essay, as a reflection or an outline does. */
export const isSupplement = (file: Omit<SubmittedFile, 'text'>): boolean => SUPPLEMENT_WORDS.test(getLabel(file));

function parseVersion({ file }: SubmittedFile): { stem: string; version: number } {
  // Canvas puts each file's own id before its name.
  const name = file.slice(-200).replace(/^.*_\d{5,}_/, '');
  const { index, 1: version, 2: copyNumber } = VERSION_SUFFIX.exec(name)!;
  return { stem: name.slice(0, index), version: Number(version ?? copyNumber ?? 0) };
}

function computeWeight(file: SubmittedFile, isSuperseded: boolean): number {
  if (file.answers) return Number.MAX_SAFE_INTEGER / 2 + countWords(file.text ?? '');
  const wordCount = countWords(file.text ?? '');
  if (isSupplement(file)) return wordCount * WEIGHTS.supplement;
  const factor = DRAFT_WORDS.test(getLabel(file)) ? WEIGHTS.draft : FINAL_WORDS.test(file.file) ? WEIGHTS.final : 1;
  return wordCount * factor * (isSuperseded ? WEIGHTS.draft : 1);
}

/** The worksheet, else the longest text that is no supplement, draft or earlier version. A scanned PDF outranks a supplement. */
function chooseScoredFile<T extends SubmittedFile>(files: T[]): T {
  const versions = files.map(parseVersion);
  const latest = new Map(
    versions.toSorted((a, b) => a.version - b.version).map(({ stem, version }) => [stem, version]),
  );
  const [{ file: best }] = files
    .map((file, index) => ({
      file,
      weight: computeWeight(file, versions[index].version < latest.get(versions[index].stem)!),
    }))
    .sort((a, b) => b.weight - a.weight);
  const scan = files.find((file) => file.text === null && /\.pdf$/i.test(file.file) && !isSupplement(file));
  return scan && isSupplement(best) && !best.answers ? scan : best;
}

function listBundles(members: BundleMember[]): BundleMember[][] {
  const files = members.filter(({ studentId, original }) => studentId !== null && original !== null);
  return [...Map.groupBy(files, ({ studentId }) => studentId).values()].flatMap((own) => {
    const isJoined = own.some(({ isCorrected, bundleKey }) => isCorrected && bundleKey === undefined);
    const bundles = isJoined ? [own] : Map.groupBy(own, (file) => file.bundleKey ?? file).values();
    return [...bundles].filter((bundle) => bundle.length > 1);
  });
}

/** Parallel to `members`, and undefined for a student's only file. An import again keeps the file that is scored. */
export function assignFileRoles(members: BundleMember[]): (RoleAssignment | undefined)[] {
  const indexes = new Map(members.map((member, index) => [member, index]));
  const roles = new Map<BundleMember, RoleAssignment>();
  for (const bundle of listBundles(members)) {
    const joined = bundle.filter(({ chosenRole }) => chosenRole !== 'separate');
    const current = joined.find(({ storedAs }) => storedAs === 'current');
    const candidates = [
      joined.filter(({ chosenRole }) => chosenRole === 'scored'),
      current ? [current] : [],
      joined.filter(({ storedAs }) => storedAs !== 'attachment'),
      joined,
    ].find((files) => files.length > 0);
    const scored = candidates && chooseScoredFile(candidates);
    for (const file of bundle) {
      const isSeparate = file.chosenRole === 'separate' || (file.storedAs === 'current' && file !== current);
      if (file === scored || isSeparate) roles.set(file, { role: isSeparate ? 'separate' : 'scored' });
      else roles.set(file, { role: 'attachment', scoredIndex: indexes.get(scored!)! });
    }
  }
  return members.map((member) => roles.get(member));
}
