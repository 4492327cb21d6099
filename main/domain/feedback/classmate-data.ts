// Decides whether a submitted file may hold another student's work, and so must not be handed back.
import { normaliseName } from '../students/names.ts';
import type { Student } from '../students/student.ts';
import type { EssayText } from '../submissions/essay.ts';

/** 'body' means that the scored text itself seems to run on into another student's paper, and 'file' any other part. */
export type ClassmateDataLocation = 'body' | 'file' | undefined;

const MAX_NAME_WORDS = 5;
const MAX_HEADING_WORDS = 16;
const NAME_LABEL = /^(?:student(?:['’]s)? name|name|student|author|written by|by)(?: ?:| ) */i;
const LABELLED_FULL_NAME = /^(?:Student(?:['’]s)? [Nn]ame|Name|Student) ?: *(\p{Lu}[\p{L}'’-]+,? \p{Lu}[\p{L}'’-]+)/u;
/** A name that less text follows is a signature, not a heading. */
const MIN_PAPER_LENGTH = 200;
const CJK_NAME = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]{2,}$/u;

const splitNameWords = (text: string): string[] =>
  text
    .split(/[\s,;:/&()、，：]+/)
    .map(normaliseName)
    .filter(Boolean);

/** Ignores the order of the words. */
const getNameKey = (words: string[]): string => words.toSorted().join(' ');

/** A single word is left out unless it is a whole CJK name, since many students share a given name. */
const listNameKeys = ({ name, aliases }: Pick<Student, 'name' | 'aliases'>): string[] =>
  [name ?? '', ...aliases]
    .map(splitNameWords)
    .filter((words) => words.length > 1 || CJK_NAME.test(words[0] ?? ''))
    .map(getNameKey);

/** `students` includes the essays' authors. The result's `author` is undefined for an essay without a student. */
export function createClassmateDataFinder(
  students: Pick<Student, 'name' | 'aliases'>[],
): (
  essay: Pick<EssayText, 'text' | 'excludedParts'>,
  author: Pick<Student, 'name' | 'aliases'> | undefined,
  isWorksheet: boolean,
) => ClassmateDataLocation {
  const allKeys = new Set(students.flatMap(listNameKeys));
  return ({ text, excludedParts }, author, isWorksheet) => {
    const ownKeys = new Set(author ? listNameKeys(author) : []);
    const ownWords = new Set(splitNameWords([author?.name, ...(author?.aliases ?? [])].join(' ')));
    /** The offsets of the words at which a classmate's name starts, other than inside the author's own. */
    function findNames(words: string[]): number[] {
      const offsets: number[] = [];
      for (let offset = 0; offset < words.length; offset++) {
        for (let length = Math.min(MAX_NAME_WORDS, words.length - offset); length > 0; length--) {
          const key = getNameKey(words.slice(offset, offset + length));
          if (!allKeys.has(key)) continue;
          if (!ownKeys.has(key)) offsets.push(offset);
          offset += length - 1;
          break;
        }
      }
      return offsets;
    }
    function isClassmateHeading(paragraph: string): boolean {
      const words = paragraph.replace(NAME_LABEL, '').split(' ', MAX_HEADING_WORDS + 1);
      if (words.length > MAX_HEADING_WORDS || /[.!?]["'”’)]*$/.test(paragraph.slice(-6))) return false;
      const isClassmate = findNames(splitNameWords(words.join(' ')))[0] === 0;
      const labelledName = LABELLED_FULL_NAME.exec(paragraph)?.[1];
      // A worksheet may ask for a partner's name, or for that of a person or a compound.
      if (isWorksheet) return isClassmate && labelledName !== undefined;
      return (
        isClassmate || (labelledName !== undefined && !splitNameWords(labelledName).some((word) => ownWords.has(word)))
      );
    }
    const paragraphs = (text ?? '').matchAll(/[^\n]+/g);
    if (
      paragraphs.some(
        ({ 0: paragraph, index, input }) => input.length - index > MIN_PAPER_LENGTH && isClassmateHeading(paragraph),
      )
    )
      return 'body';
    // A note is not in the file, and a reference's author may be a classmate's namesake.
    const parts = excludedParts.filter(({ kind }) => kind !== 'note' && kind !== 'references');
    return parts.some((part) => findNames(splitNameWords(part.text)).length > 0) ? 'file' : undefined;
  };
}
