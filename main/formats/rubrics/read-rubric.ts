import { parse } from 'node:path';
import { previewRubric } from '../../domain/rubrics/import/preview.ts';
import { quoteTexts, type RubricFile, type RubricSource } from '../../domain/rubrics/import/source.ts';
import type { Rubric } from '../../domain/rubrics/rubric.ts';
import { UserError } from '../../errors.ts';
import { readDocument } from '../documents/document.ts';
import { isWorkbook, type FileContent } from '../documents/identify.ts';
import { checkCharacterCount } from '../documents/paragraphs.ts';
import { createTooLargeError, FileError, toFileError, withFileNameInErrors } from '../file-error.ts';
import { openFile } from '../files.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';
import { convertBlocks } from './document-sections.ts';
import { parseJson, readJsonRubric } from './rubric-json.ts';
import { readSheetSections } from './sheet-sections.ts';
import { checkSourceSize, createSource, normaliseLine, type SourceParts } from './tables.ts';
import { convertTurnitinRubric } from './turnitin.ts';

const MAX_REPORTED_PROBLEMS = 3;
const MARKDOWN_TABLE_RULE = /^\|? ?:?-{3,}:? ?\|/m;
/** A spreadsheet puts a cell that has line breaks in quotation marks. */
const QUOTED_CELL = /\t"/;

async function readDocumentParts(content: FileContent): Promise<SourceParts> {
  const {
    paragraphs,
    blocks,
    hiddenPassages = [],
    footnotes = [],
    marginLines = [],
    unreadPages,
  } = await readDocument(content);
  const describe = (noun: string, passages: string[]): string[] => {
    const texts = passages.map(normaliseLine).filter((text) => /\p{L}/u.test(text));
    return texts.length > 0 ? [`The ${noun} ${quoteTexts(texts)}.`] : [];
  };
  return {
    sections: convertBlocks(blocks ?? paragraphs),
    warnings: unreadPages ? ['The file has a large picture. If it shows criteria, they are missing.'] : [],
    omissions: [
      ...describe('hidden text', hiddenPassages),
      ...describe('footnotes', footnotes),
      ...describe('page header or footer', marginLines),
    ],
  };
}

async function readParts(content: FileContent): Promise<SourceParts> {
  if (content.format === 'csv' || isWorkbook(content)) return readSheetSections(content);
  if (content.format === 'pdf') {
    const parts = await (await import('./pdf-sections.ts')).readPdfSections(content.bytes);
    if (parts) return parts;
  }
  if (content.format !== 'text') return readDocumentParts(content);
  if (QUOTED_CELL.test(content.text)) return readSheetSections(content);
  if (MARKDOWN_TABLE_RULE.test(content.text)) return readParts({ format: 'markdown', text: content.text });
  // Plain text bypasses reflow: each line is an item, even if the line lengths resemble hard wrapping.
  checkCharacterCount(content.text.length);
  return { sections: convertBlocks([{ text: content.text }]) };
}

async function readContent(content: FileContent, name: string): Promise<RubricFile> {
  if (content.format !== 'json') return { source: checkSourceSize(createSource(name, await readParts(content))) };
  const json = parseJson(content.text);
  const turnitin = convertTurnitinRubric(json);
  if (turnitin) return { source: checkSourceSize(createSource(turnitin.name || name, turnitin)) };
  const { rubric, droppedKeys } = await readJsonRubric(json, name);
  return { rubric, omissions: droppedKeys.length > 0 ? [`The keys ${quoteTexts(droppedKeys)}.`] : [] };
}

/** The rubric's name defaults to the file name. */
export function openRubricFile(path: string): Promise<RubricFile> {
  return withFileNameInErrors(path, async () => readContent(await openFile(path), parse(path).name));
}

/** `html` and `text` are the clipboard's two forms of what was copied. */
export async function readPastedRubric({ html, text }: { html: string; text: string }): Promise<RubricSource> {
  try {
    const hasTable = /<t[dh][\s>]/i.test(html);
    if (html.length > LIMITS.markupBytes) throw createTooLargeError(`${formatMegabytes(LIMITS.markupBytes)} of text`);
    const content: FileContent = hasTable ? { format: 'html', text: html } : { format: 'text', text };
    return checkSourceSize(createSource('Pasted rubric', await readParts(content)));
  } catch (error) {
    throw new UserError(toFileError(error).message, { cause: error });
  }
}

function getRubric(file: RubricFile): { rubric: Rubric; warnings: string[]; omissions: string[] } {
  if ('rubric' in file) return { ...file, warnings: [] };
  const { rubric, problems, warnings, omissions } = previewRubric(file.source);
  if (!rubric) throw new FileError('ambiguous', problems.slice(0, MAX_REPORTED_PROBLEMS).join(' '));
  return { rubric, warnings, omissions };
}

/** Reads a rubric with no one to correct it. `onNote` receives each sentence that its user must be told. */
export function readRubric(path: string, onNote?: (note: string) => void): Promise<Rubric> {
  return withFileNameInErrors(path, async () => {
    const { rubric, warnings, omissions } = getRubric(await readContent(await openFile(path), parse(path).name));
    for (const warning of warnings) onNote?.(warning);
    if (omissions.length > 0) onNote?.(`Left out of the rubric: ${omissions.join(' ')}`);
    return rubric;
  });
}
