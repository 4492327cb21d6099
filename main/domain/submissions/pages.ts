// The original files that the window shows as pages.
import type { VersionSummary } from './versions.ts';

/** A version whose file is a PDF, or has no text and so may hold pictures. */
export interface PageSource {
  essayId: number;
  file: string;
  isAttachment: boolean;
}

/**
 * The window renders a PDF itself, and requests any other file's pictures one by one. Those of a word processor's
 * file are `isEmbedded`.
 */
export type PageDocument =
  { format: 'pdf'; bytes: Uint8Array } | { format: 'pictures'; pageCount: number; isEmbedded: boolean };

/** A file that Chromium decodes, or RGBA pixels that are upright after a clockwise `rotation` in degrees. */
export type PagePicture = { bytes: Uint8Array } | { pixels: Uint8Array; width: number; rotation: number };

const SIGNATURES = [
  ['web-image', /^(?:\xFF\xD8\xFF|\x89PNG|GIF8|BM|RIFF[^]{4}WEBP|[^]{4}ftypavif)/],
  ['heif', /^[^]{4}ftyp(?:hei[cxms]|hev[cx]|m[is]f1)/],
  ['tiff', /^(?:II\*.|MM.\*)/],
  ['zip', /^PK/],
  ['pdf', /%PDF-/],
] as const;

/** By content, because students rename files. */
export function detectPageFormat(bytes: Uint8Array): (typeof SIGNATURES)[number][0] | undefined {
  const prefix = String.fromCharCode(...bytes.subarray(0, 1024));
  return SIGNATURES.find(([, signature]) => signature.test(prefix))?.[0];
}

const fileOrder = new Intl.Collator('en', { numeric: true });

/**
 * The files to show with the version `essayId`, from those of its submission. Its own file leads, unless it is one of several
 * photographed pages, which their names put in order.
 */
export function selectPageSources(essayId: number, versions: VersionSummary[]): PageSource[] {
  const isPdf = ({ file }: VersionSummary): boolean => /\.pdf$/i.test(file);
  const isLeading = (version: VersionSummary): number => Number(version.essayId === essayId && isPdf(version));
  return versions
    .filter((version) => version.essayId === essayId || version.isAttachment)
    .filter((version) => version.wordCount === null || isPdf(version))
    .sort((a, b) => isLeading(b) - isLeading(a) || fileOrder.compare(a.file, b.file))
    .map(({ essayId: id, file }) => ({ essayId: id, file, isAttachment: id !== essayId }));
}
