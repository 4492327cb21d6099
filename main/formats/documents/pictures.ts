// The pictures of a file that Chromium cannot open itself: HEIC, TIFF, or photos pasted into a document.
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { detectPageFormat, type PagePicture } from '../../domain/submissions/pages.ts';
import { createCorruptError, createTooLargeError } from '../file-error.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';
import { visitElements } from './markup.ts';
import { openZip, readParts, type ZipEntry } from './zip.ts';

interface HeifImage {
  get_width(): number;
  get_height(): number;
  display(target: { data: Uint8Array; width: number; height: number }, onDone: (result: unknown) => void): void;
  free(): void;
}

type PictureLoader = () => Promise<PagePicture>;

/** By the value of TIFF's orientation tag. */
const TIFF_ROTATIONS: Record<number, number> = { 3: 180, 6: 90, 8: 270 };
const PICTURE_PATH = /\.(?:jpe?g|png|gif|bmp|webp|tiff?|hei[cf])$/i;

function checkPixelCount(count: number): void {
  if (!(count > 0)) throw createCorruptError();
  if (count > LIMITS.picturePixels) throw createTooLargeError(`${LIMITS.picturePixels / 1e6} million pixels`);
}

let heifDecoder: { decode(bytes: Uint8Array): HeifImage[] } | undefined;

/** libheif applies the photo's orientation. One decoder is reused, because it frees a file only on reading the next. */
async function decodeHeif(bytes: Uint8Array): Promise<PagePicture> {
  heifDecoder ??= new (createRequire(import.meta.url)('libheif-js/wasm-bundle.js').HeifDecoder)();
  const images = heifDecoder!.decode(bytes);
  try {
    const [width, height] = [images[0]?.get_width(), images[0]?.get_height()];
    checkPixelCount(width * height);
    const data = new Uint8Array(width * height * 4);
    if (!(await new Promise((resolve) => images[0].display({ data, width, height }, resolve))))
      throw createCorruptError();
    return { pixels: data, width, rotation: 0 };
  } finally {
    for (const image of images) image.free();
  }
}

async function listTiffPages(bytes: Uint8Array): Promise<PictureLoader[]> {
  const { default: tiff } = await import('utif2');
  const { buffer } = new Uint8Array(bytes);
  return tiff.decode(buffer).flatMap((directory) => {
    const getTag = (tag: number): number => Number((directory[`t${tag}`] as number[] | undefined)?.[0] ?? 0);
    const [isThumbnail, width, height, orientation] = [getTag(254) & 1, getTag(256), getTag(257), getTag(274)];
    if (isThumbnail || !width) return [];
    return async () => {
      checkPixelCount(width * height);
      tiff.decodeImage(buffer, directory);
      return { pixels: tiff.toRGBA8(directory), width, rotation: TIFF_ROTATIONS[orientation] ?? 0 };
    };
  });
}

/** The distinct pictures in the body of a Word or OpenDocument file, in order. */
async function listEmbeddedPictures(entries: ZipEntry[]): Promise<ZipEntry[]> {
  const pathsById = new Map<string | undefined, string>();
  for (const xml of (await readParts(entries, /^word\/_rels\/document\d*\.xml\.rels$/)).values())
    visitElements(xml, (_, { Id, Target = '' }) => pathsById.set(Id, posix.resolve('/word', Target).slice(1)));
  const paths = new Set<string | undefined>();
  for (const xml of (await readParts(entries, /^(?:word\/document\d*|content)\.xml$/)).values())
    visitElements(xml, (name, attributes) => {
      if (name === 'draw:image') paths.add(attributes['xlink:href']);
      else if (name === 'a:blip' || name === 'v:imagedata')
        paths.add(pathsById.get(attributes['r:embed'] ?? attributes['r:id'] ?? ''));
    });
  const entriesByPath = new Map(entries.map((entry) => [entry.path, entry]));
  return [...paths].flatMap((path = '') => (PICTURE_PATH.test(path) ? (entriesByPath.get(path) ?? []) : []));
}

async function listPictures(bytes: Uint8Array, isEmbedded = false): Promise<PictureLoader[]> {
  const format = detectPageFormat(bytes);
  if (format === 'web-image') return [async () => ({ bytes })];
  if (format === 'heif') return [() => decodeHeif(bytes)];
  if (format === 'tiff') return listTiffPages(bytes);
  if (format !== 'zip' || isEmbedded) return [];
  return (await listEmbeddedPictures(await openZip(bytes))).map((entry) => async () => {
    if (entry.size > LIMITS.fileBytes) throw createTooLargeError(formatMegabytes(LIMITS.fileBytes));
    return readPicture(await entry.read(), 0, true);
  });
}

export const countPictures = async (bytes: Uint8Array): Promise<number> =>
  Math.min((await listPictures(bytes)).length, LIMITS.pdfPages);

export async function readPicture(bytes: Uint8Array, pageIndex: number, isEmbedded = false): Promise<PagePicture> {
  const loadPicture = (await listPictures(bytes, isEmbedded)).at(pageIndex);
  if (!loadPicture) throw createCorruptError();
  return loadPicture();
}
