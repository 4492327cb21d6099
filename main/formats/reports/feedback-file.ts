import type { Handout } from '../../domain/feedback/handout.ts';

export interface FeedbackFileTask {
  handout: Handout;
  /** The student's own file, if it may go back. */
  original?: Uint8Array;
  /** Without one, the format is that of `original`, or else Word's. */
  format?: 'docx' | 'pdf';
}

export interface FeedbackFile {
  format: 'docx' | 'pdf';
  bytes: Uint8Array;
  /** The original has that format, but could not be edited. */
  isFallback: boolean;
}

/** Students rename files, so the content decides. */
function detectFormat(bytes: Uint8Array): FeedbackFile['format'] | undefined {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.toString('latin1', 0, 2) === 'PK') return buffer.includes('word/') ? 'docx' : undefined;
  return buffer.subarray(0, 1024).includes('%PDF-') ? 'pdf' : undefined;
}

/** The student's own file with the feedback added where that is possible, and otherwise a handout. */
export async function renderFeedbackFile({
  handout,
  original,
  format: requestedFormat,
}: FeedbackFileTask): Promise<FeedbackFile> {
  const originalFormat = original && detectFormat(original);
  const format = requestedFormat ?? originalFormat ?? 'docx';
  const isFallback = format === originalFormat;
  if (original && isFallback) {
    const annotate =
      format === 'pdf'
        ? (await import('./pdf/returned-pdf.ts')).annotatePdf
        : (await import('./docx/returned-docx.ts')).annotateDocx;
    // An encrypted or damaged file can fail in any way, and the handout has all of the feedback.
    const bytes = await annotate(original, handout).catch(() => undefined);
    if (bytes) return { format, bytes, isFallback: false };
  }
  const render =
    format === 'pdf'
      ? (await import('./pdf/handout-pdf.ts')).renderHandoutPdf
      : (await import('./docx/handout-docx.ts')).renderHandoutDocx;
  return { format, bytes: await render(handout), isFallback };
}
