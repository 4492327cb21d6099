import { posix } from 'node:path';
import { countWords } from '../../domain/text/normalise.ts';
import { createCorruptError, createTooLargeError } from '../file-error.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';
import { computeWordSignature, SIGNATURE } from '../reports/signature.ts';
import { WordDialect } from './docx-dialect.ts';
import { WordNumbering } from './docx-numbering.ts';
import { WordStyles } from './docx-styles.ts';
import { readMarkup, visitElements } from './markup.ts';
import { extractMhtmlPage, isMhtml } from './mhtml.ts';
import type { ParsedDocument } from './paragraphs.ts';
import { openZip, readParts, type ZipEntry } from './zip.ts';

/** Shared by a document and those embedded in it. */
interface ByteBudget {
  remaining: number;
}

const MAX_PLACEHOLDER_WORDS = 40;
const TEXT_PARTS = /^word\/(?:document|header|footer|footnotes|endnotes)\d*\.xml$/;

function spendBytes(budget: ByteBudget, byteCount: number): void {
  if ((budget.remaining -= byteCount) < 0)
    throw createTooLargeError(`${formatMegabytes(LIMITS.markupBytes)} of unpacked text`);
}

/** Some editors leave a content control marked as a placeholder after an essay has been typed into it. */
function unmarkFilledControls(source: string): string {
  return source.replace(/<w:showingPlcHdr\b[^<>]*\/>([^]*?)(?=<\/w:sdt>|$)/g, (control, content: string) =>
    content.includes('"PlaceholderText"') || countWords(content.replace(/<[^<>]*>/g, '')) <= MAX_PLACEHOLDER_WORDS
      ? control
      : content,
  );
}

/** Some XML libraries rename the prefix `w`, which the dialect expects. */
function restorePrefix(xml: string): string {
  const prefix = /xmlns:(\w+)="[^"<]*wordprocessingml\/(?:2006\/)?main"/.exec(xml)?.[1];
  if (!prefix || prefix === 'w') return xml;
  const pattern = new RegExp(`(?<=[<\\s/])${prefix}:`, 'g');
  return xml.replace(/<[^<>]*>/g, (tag) => tag.replace(pattern, 'w:'));
}

async function readChunk(entry: ZipEntry, budget: ByteBudget, depth: number): Promise<ParsedDocument> {
  if (depth >= LIMITS.zipNesting)
    throw createTooLargeError(`${LIMITS.zipNesting} levels of documents inside documents`);
  spendBytes(budget, entry.size);
  const bytes = await entry.read();
  const prefix = Buffer.from(bytes.subarray(0, 1024)).toString('latin1');
  if (prefix.startsWith('PK')) return readDocx(await openZip(bytes), budget, depth + 1);
  if (prefix.startsWith('{\\rtf')) return (await import('./rtf.ts')).readRtf(bytes);
  const { decodeText, splitLinesAsParagraphs } = await import('./plain-text.ts');
  const text = decodeText(isMhtml(prefix) ? extractMhtmlPage(bytes) : bytes);
  return /\.txt$/i.test(entry.path) ? splitLinesAsParagraphs(text) : (await import('./html.ts')).readHtml(text);
}

/** Reads the files that `w:altChunk` elements stand for, keyed by relationship id. */
async function readChunks(
  entries: ZipEntry[],
  budget: ByteBudget,
  depth: number,
): Promise<Map<string, ParsedDocument>> {
  const paths = new Map<string, string>();
  for (const xml of (await readParts(entries, /^word\/_rels\/document\d*\.xml\.rels$/)).values())
    visitElements(xml, (_, { Id = '', Type = '', Target = '' }) => {
      if (/\/aFChunk$/i.test(Type)) paths.set(Id, posix.resolve('/word', Target).slice(1));
    });
  const entriesByPath = new Map(entries.map((entry) => [entry.path, entry]));
  const chunks = new Map<string, ParsedDocument>();
  for (const [id, path] of paths) {
    const entry = entriesByPath.get(path);
    if (!entry) throw createCorruptError();
    chunks.set(id, await readChunk(entry, budget, depth));
  }
  return chunks;
}

export async function readDocx(
  entries: ZipEntry[],
  budget: ByteBudget = { remaining: LIMITS.markupBytes },
  depth = 0,
): Promise<ParsedDocument> {
  const parts = [...(await readParts(entries, TEXT_PARTS)).values()];
  const source = parts.map(restorePrefix).join('');
  const [styles = ''] = (await readParts(entries, /^word\/styles\d*\.xml$/)).values();
  const [properties = ''] = (await readParts(entries, /^docProps\/core\.xml$/)).values();
  const hasLists = source.includes('<w:numId') || source.includes('<w:pStyle');
  const [numbering = ''] = hasLists ? (await readParts(entries, /^word\/numbering\d*\.xml$/)).values() : [];
  spendBytes(budget, source.length + styles.length + numbering.length);
  const chunks = source.includes('<w:altChunk') ? await readChunks(entries, budget, depth) : new Map();
  const lastEditor = /<cp:lastModifiedBy[^<>]*>([^<]*)/.exec(properties)?.[1];
  const signature = parts.some((xml) => computeWordSignature(xml) === lastEditor) ? SIGNATURE : lastEditor;
  const dialect = new WordDialect(new WordStyles(styles), new WordNumbering(numbering), chunks);
  return { ...readMarkup(unmarkFilledControls(source), dialect), signature };
}
