// A rubric's document as tables and lines of text, and the roles that its rows and columns can have.
import { formatLimitedList, truncateText } from '../../text/lists.ts';
import { z } from 'zod';
import type { Rubric } from '../rubric.ts';

/** Bounds the work of one preview, which runs after each change of a role. */
export const MAX_SOURCE_CELLS = 10_000;
export const MAX_SOURCE_CHARACTERS = 300_000;

/** Every position of a merged cell holds its text. */
const cellSchema = z.object({
  text: z.string().max(MAX_SOURCE_CHARACTERS),
  continuesLeft: z.boolean().optional(),
  continuesAbove: z.boolean().optional(),
  isHeading: z.boolean().optional(),
});
export type Cell = z.infer<typeof cellSchema>;
export type Table = Cell[][];

/** `rows` is rectangular. In a text section, each row is one line in one cell. */
const sectionSchema = z.object({
  kind: z.enum(['table', 'text']),
  sheet: z.string().optional(),
  rows: z.array(z.array(cellSchema).min(1)).min(1),
});
export type Section = z.infer<typeof sectionSchema>;

export const rubricSourceSchema = z.object({
  /** The rubric's name, unless its text has a title. */
  name: z.string(),
  sections: z.array(sectionSchema),
  /** What the file's reader could not be sure of, and what it left out, as sentences for the teacher. */
  warnings: z.array(z.string()),
  omissions: z.array(z.string()),
});
export type RubricSource = z.infer<typeof rubricSourceSchema>;

/** A JSON rubric is exact. Any other file is a source, in which a rubric is still to be found. */
export type RubricFile = { source: RubricSource } | { rubric: Rubric; omissions: string[] };

// "Row" and "column" refer to a table after any transposition, when its criteria run down the side.
const rowRoleSchema = z.enum(['header', 'criterion', 'level', 'continuation', 'ignored']);
/** Only a table has a 'header', and only text has a 'level'. A 'continuation' belongs to what precedes it. */
export type RowRole = z.infer<typeof rowRoleSchema>;

const columnRoleSchema = z.enum([
  'criterion',
  'level',
  'label',
  'points',
  'maximum',
  'weight',
  'question',
  'keyPoints',
  'ignored',
]);
/** Adjacent 'label', 'level' and 'points' columns describe one level. */
export type ColumnRole = z.infer<typeof columnRoleSchema>;

export const isLevelRole = (role: ColumnRole): boolean => role === 'level' || role === 'label' || role === 'points';

const sectionChoicesSchema = z.object({
  isUsed: z.boolean().optional(),
  isTransposed: z.boolean().optional(),
  rowRoles: z.record(z.string(), rowRoleSchema).optional(),
  columnRoles: z.record(z.string(), columnRoleSchema).optional(),
});
export type SectionChoices = z.infer<typeof sectionChoicesSchema>;

/** The teacher's corrections. Records are keyed by index, and whatever is absent is detected. */
export const rubricChoicesSchema = z.object({
  sections: z.record(z.string(), sectionChoicesSchema).optional(),
  /** Which of the levels that have no points is the best. */
  bestLevel: z.enum(['first', 'last']).optional(),
  ignoresWeights: z.boolean().optional(),
});
export type RubricChoices = z.infer<typeof rubricChoicesSchema>;

export interface SectionRoles {
  isTransposed: boolean;
  rowRoles: RowRole[];
  columnRoles: ColumnRole[];
}

/** The text of `cell`, unless it is a later position of a merged cell. */
export const getOwnText = (cell: Cell | undefined): string =>
  !cell || cell.continuesLeft || cell.continuesAbove ? '' : cell.text;

export const listTexts = (cells: Cell[]): string[] => cells.map(getOwnText).filter(Boolean);

export function transposeTable(table: Table): Table {
  return table[0].map((_, column) =>
    table.map((cells) => {
      const { text, continuesLeft, continuesAbove } = cells[column] ?? { text: '' };
      return { text, continuesLeft: continuesAbove, continuesAbove: continuesLeft };
    }),
  );
}

const MAX_QUOTED_LENGTH = 50;

export const shortenText = (text: string): string => truncateText(text.replaceAll('\n', ' '), MAX_QUOTED_LENGTH);

/** For a message. */
export const quoteText = (text: string): string => `“${shortenText(text)}”`;

/** For a message. A text that occurs several times is listed once. */
export const quoteTexts = (texts: string[]): string => formatLimitedList(new Set(texts.map(quoteText)));
