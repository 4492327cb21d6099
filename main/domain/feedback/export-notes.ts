import type { Handout } from './handout.ts';

/** 'original' is a PDF for a student who sent one, and otherwise a Word file. */
export const FEEDBACK_FORMATS = ['original', 'docx', 'pdf'] as const;
export type FeedbackFormat = (typeof FEEDBACK_FORMATS)[number];

const formatNote = (sentence: string, handouts: Handout[]): string[] =>
  handouts.length > 0 ? [`${sentence}: ${handouts.map(({ label }) => label).join('; ')}.`] : [];

export const describeWithheldWork = (handouts: Handout[]): string[] =>
  formatNote(
    'Feedback without the text, which seems to run on into another student’s work. Check what it quotes',
    handouts.filter(({ classmateData }) => classmateData === 'body'),
  );

/** `fallbacks` are the handouts whose originals could not be edited. */
export const listExportNotes = (handouts: Handout[], fallbacks: Handout[]): string[] => [
  ...describeWithheldWork(handouts),
  ...formatNote(
    'A handout in place of their own file, which names a classmate or is a classmate’s file too',
    handouts.filter(({ classmateData, hasOriginal }) => hasOriginal && classmateData === 'file'),
  ),
  ...formatNote('A handout in place of their own file, which is locked, damaged or has macros', fallbacks),
];
