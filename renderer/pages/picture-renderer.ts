import { callApi } from '../api.ts';
import { createCanvas, type PageRenderer } from './page-renderer.ts';

interface Picture {
  bitmap: ImageBitmap;
  rotation: number;
}

/** The pictures on screen, of any file, are kept so that zooming decodes nothing again. */
const CACHE_SIZE = 3;
const cache = new Map<string, Promise<Picture>>();

async function fetchPicture(essayId: number, pageIndex: number): Promise<Picture> {
  const picture = await callApi('getPagePicture', { essayId, pageIndex });
  // `createImageBitmap` applies a photo's EXIF orientation.
  if ('bytes' in picture) return { bitmap: await createImageBitmap(new Blob([picture.bytes.slice()])), rotation: 0 };
  const pixels = new ImageData(new Uint8ClampedArray(picture.pixels), picture.width);
  return { bitmap: await createImageBitmap(pixels), rotation: picture.rotation };
}

function loadPicture(essayId: number, pageIndex: number): Promise<Picture> {
  const key = `${essayId} ${pageIndex}`;
  if (!cache.has(key)) cache.set(key, fetchPicture(essayId, pageIndex));
  for (const oldKey of [...cache.keys()].slice(0, -CACHE_SIZE)) cache.delete(oldKey);
  return cache.get(key)!;
}

export function createPictureRenderer(essayId: number, pageCount: number): PageRenderer {
  return {
    pageCount,
    async drawPage(pageIndex, width, extraRotation) {
      const { bitmap, rotation: ownRotation } = await loadPicture(essayId, pageIndex);
      const rotation = ownRotation + extraRotation;
      const size = rotation % 180 === 0 ? bitmap : { width: bitmap.height, height: bitmap.width };
      const [canvas, scale] = createCanvas(size, width);
      const context = canvas.getContext('2d')!;
      context.imageSmoothingQuality = 'high';
      context.translate(canvas.width / 2, canvas.height / 2);
      context.rotate((rotation * Math.PI) / 180);
      context.scale(scale, scale);
      context.drawImage(bitmap, -bitmap.width / 2, -bitmap.height / 2);
      return canvas;
    },
    close: () => cache.clear(),
  };
}
