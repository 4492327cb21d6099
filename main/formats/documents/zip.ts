import { isUtf8 } from 'node:buffer';
import { crc32, inflateRawSync } from 'node:zlib';
import type { FileEntry } from '@zip.js/zip.js';
import { createCorruptError, createPasswordError, createTooLargeError } from '../file-error.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';

export interface ZipEntry {
  path: string;
  /** The declared uncompressed size. `read` fails as soon as the data exceeds it. */
  size: number;
  read(): Promise<Uint8Array>;
}

const DEFLATE = 8;
const LOCAL_HEADER_SIGNATURE = Buffer.from('PK\x03\x04');
const LOCAL_HEADER = { size: 30, nameLengthOffset: 26, extraLengthOffset: 28 };

/**
 * Fast path for a valid deflated entry: zip.js's streams are several times slower on a document's small parts. Returns
 * undefined for any other entry, so that zip.js reads it or reports the error.
 */
function inflateDirectly(bytes: Uint8Array, entry: FileEntry): Uint8Array | undefined {
  if (entry.compressionMethod !== DEFLATE) return undefined;
  try {
    const header = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).subarray(entry.offset);
    const { size, nameLengthOffset, extraLengthOffset } = LOCAL_HEADER;
    const start = size + header.readUInt16LE(nameLengthOffset) + header.readUInt16LE(extraLengthOffset);
    const compressed = header.subarray(start, start + entry.compressedSize);
    const data = inflateRawSync(compressed, { maxOutputLength: entry.uncompressedSize });
    return data.length === entry.uncompressedSize && crc32(data) === entry.crc32 ? new Uint8Array(data) : undefined;
  } catch {
    return undefined;
  }
}

export async function openZip(bytes: Uint8Array): Promise<ZipEntry[]> {
  const { ZipReader, Uint8ArrayReader, Uint8ArrayWriter } = await import('@zip.js/zip.js');
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    useWebWorkers: false,
    checkSignature: true,
    // Local and central headers often disagree, and a name such as "../a" is harmless in memory.
    strictness: 'tolerant',
    // The macOS Finder writes UTF-8 names without setting the UTF-8 flag.
    decodeText: (name) => (isUtf8(name) ? Buffer.from(name).toString() : undefined),
  });
  const entries: ZipEntry[] = [];
  let entryCount = 0;
  let firstOffset = Infinity;
  for await (const entry of reader.getEntriesGenerator()) {
    if (++entryCount > LIMITS.entries) throw createTooLargeError(`${LIMITS.entries.toLocaleString('en')} files`);
    firstOffset = Math.min(firstOffset, entry.offset);
    if (entry.directory) continue;
    entries.push({
      path: entry.filename.replaceAll('\\', '/'),
      size: entry.uncompressedSize,
      async read() {
        if (entry.encrypted) throw createPasswordError();
        return inflateDirectly(bytes, entry) ?? entry.getData(new Uint8ArrayWriter());
      },
    });
  }
  // In a truncated zip, the last central directory is that of a zip stored inside it, such as a .docx.
  if (firstOffset > 0 && Buffer.from(bytes.subarray(0, 4)).equals(LOCAL_HEADER_SIGNATURE)) throw createCorruptError();
  return entries;
}

/** The XML parts of an office file that match `pathPattern`, keyed by path. */
export async function readParts(
  entries: ZipEntry[],
  pathPattern: RegExp,
  maxBytes: number = LIMITS.markupBytes,
): Promise<Map<string, string>> {
  const matchingEntries = entries.filter(({ path }) => pathPattern.test(path));
  if (matchingEntries.reduce((sum, { size }) => sum + size, 0) > maxBytes)
    throw createTooLargeError(`${formatMegabytes(maxBytes)} of unpacked text`);
  const parts = new Map<string, string>();
  for (const entry of matchingEntries) parts.set(entry.path, new TextDecoder().decode(await entry.read()));
  return parts;
}
