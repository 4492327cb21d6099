// The RTF control words that format text without affecting its visibility.
import type { SourceFormat } from '../../domain/submissions/source-format.ts';
import { BODY_OUTLINE_LEVEL, TWIPS_PER_POINT } from './appearance.ts';

export interface RtfFormat extends SourceFormat {
  listLevelIndex?: number;
}

const UNDERLINE = /^ul(?:d|db|dash|th|w|wave)?$/;
const CONSTANT_FORMATS = new Map<string, RtfFormat>([
  ['plain', { isItalic: false, isBold: false, isUnderlined: false, script: undefined }],
  ['pard', { headingLevel: undefined, alignment: undefined, indent: 0, firstLineIndent: 0, listLevelIndex: 0 }],
  ['ulnone', { isUnderlined: false }],
  ['super', { script: 'super' }],
  ['sub', { script: 'sub' }],
  ['nosupersub', { script: undefined }],
  ['qc', { alignment: 'center' }],
  ['qr', { alignment: 'right' }],
  ['ql', { alignment: 'left' }],
  ['qj', { alignment: 'left' }],
]);

/** The properties that the control word changes, if any. */
export function parseFormatWord(word: string, value: number): RtfFormat | undefined {
  switch (word) {
    case 'i':
      return { isItalic: value !== 0 };
    case 'b':
      return { isBold: value !== 0 };
    case 'outlinelevel':
      return { headingLevel: value < BODY_OUTLINE_LEVEL ? value + 1 : undefined };
    case 'li':
      return { indent: value / TWIPS_PER_POINT };
    case 'fi':
      return { firstLineIndent: value / TWIPS_PER_POINT };
    case 'ilvl':
      return { listLevelIndex: value };
    default:
      return UNDERLINE.test(word) ? { isUnderlined: value !== 0 } : CONSTANT_FORMATS.get(word);
  }
}
