import { createEmptyError, withFileNameInErrors } from '../file-error.ts';
import { openFile } from '../files.ts';
import { readDocument } from './document.ts';
import { joinParagraphs } from './paragraphs.ts';

/** The whole text of a prompt or source, with its title and footnotes but without page headers and numbers. */
export function readText(path: string): Promise<string> {
  return withFileNameInErrors(path, async () => {
    const { paragraphs, footnotes = [] } = await readDocument(await openFile(path));
    const text = joinParagraphs([...paragraphs, ...footnotes.map((note) => ({ text: note }))]);
    if (!text) throw createEmptyError();
    return text;
  });
}
