import { buildLayout } from '../../domain/submissions/build-layout.ts';
import type { EssayText } from '../../domain/submissions/essay.ts';
import type { PaperBlock } from '../../domain/submissions/layout.ts';
import { readDocument } from '../documents/document.ts';
import { identifyFormat } from '../documents/identify.ts';

export interface LayoutTask extends Pick<EssayText, 'text' | 'excludedParts'> {
  file: string;
  bytes: Uint8Array;
  isWorksheet: boolean;
}

/** Lays out a stored text from its original file. A file that this release cannot read gives a plain layout. */
export async function readLayout({ file, bytes, isWorksheet, ...texts }: LayoutTask): Promise<PaperBlock[]> {
  const document = await identifyFormat(file, bytes)
    .then(readDocument)
    .catch(() => undefined);
  return buildLayout(texts, document?.formattedParagraphs ?? [], isWorksheet);
}
