/** Draws the pages of one file. */
export interface PageRenderer {
  pageCount: number;
  /** `width` is in device pixels, after the clockwise `rotation` in degrees. */
  drawPage(pageIndex: number, width: number, rotation: number, signal: AbortSignal): Promise<HTMLCanvasElement>;
  close(): void;
}

/** 64 MB. A page that is zoomed further is enlarged from a canvas of this size. */
const MAX_CANVAS_PIXELS = 16_000_000;
const MAX_CANVAS_SIDE = 16_000;

/** A canvas for a page of `size`, as near to `width` as the limits allow, and the scale from the page to it. */
export function createCanvas(size: { width: number; height: number }, width: number): [HTMLCanvasElement, number] {
  const scale = Math.min(
    width / size.width,
    Math.sqrt(MAX_CANVAS_PIXELS / (size.width * size.height)),
    MAX_CANVAS_SIDE / Math.max(size.width, size.height),
  );
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [Math.ceil(size.width * scale), Math.ceil(size.height * scale)];
  return [canvas, scale];
}
