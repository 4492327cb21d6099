// pdf.js parses and paints in workers. It runs no script of a PDF, and draws no link or form that could be activated.
// Its legacy build has the polyfills that the fallback Electron needs: without `Math.sumPrecise`, it draws wrong letters.
import { getDocument, GlobalWorkerOptions, PDFWorker } from 'pdfjs-dist/legacy/build/pdf.mjs';
import rendererUrl from 'pdfjs-dist/legacy/build/pdf.renderer.min.mjs?url';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import type { MethodInput } from '../../main/api/api.ts';
import { callApi } from '../api.ts';
import { createCanvas, type PageRenderer } from './page-renderer.ts';

GlobalWorkerOptions.workerSrc = workerUrl;
GlobalWorkerOptions.rendererSrc = rendererUrl;
/** Shared by all files, so that the next essay does not wait for a worker to start. */
const worker = PDFWorker.create({ verbosity: 0 });

/** Replaces pdf.js's use of `fetch`, which the content security policy forbids. */
class ResourceFactory {
  fetch({ kind, filename }: { kind: MethodInput<'getPdfResource'>['kind']; filename: string }): Promise<Uint8Array> {
    return callApi('getPdfResource', { kind, fileName: filename });
  }
}

export async function openPdfRenderer(data: Uint8Array): Promise<PageRenderer> {
  const task = getDocument({
    ...{ data, worker, verbosity: 0 },
    ...{ useSystemFonts: false, useWorkerFetch: false, BinaryDataFactory: ResourceFactory },
  });
  const close = (): void => void task.destroy();
  const pdf = await task.promise.catch((error: unknown) => {
    close();
    throw error;
  });
  return {
    pageCount: pdf.numPages,
    async drawPage(pageIndex, width, extraRotation, signal) {
      const page = await pdf.getPage(pageIndex + 1);
      signal.throwIfAborted();
      const rotation = page.rotate + extraRotation;
      const [canvas, scale] = createCanvas(page.getViewport({ scale: 1, rotation }), width);
      const rendering = page.render({ canvas, viewport: page.getViewport({ scale, rotation }) });
      signal.addEventListener('abort', () => rendering.cancel());
      // Releases the decoded images, each of which is as large as the canvas.
      await rendering.promise.finally(() => page.cleanup());
      return canvas;
    },
    close,
  };
}
