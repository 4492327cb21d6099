import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';

const DIRECTORIES = { cMapUrl: 'cmaps', standardFontDataUrl: 'standard_fonts', wasmUrl: 'wasm' };

/** pdf.js's name for a kind of its data files: character maps, standard fonts or image decoders. */
export type PdfResourceKind = keyof typeof DIRECTORIES;

export async function readPdfResource(kind: PdfResourceKind, fileName: string): Promise<Uint8Array> {
  const packageDirectory = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
  return new Uint8Array(await readFile(join(packageDirectory, DIRECTORIES[kind], basename(fileName))));
}
