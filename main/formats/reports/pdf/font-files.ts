// Finds a font for each character: the bundled serif, else one of the computer's, else the bundled Unifont.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { Blob, Face, Font } from 'harfbuzzjs';
import type { TextStyle } from '../../../domain/submissions/layout.ts';

export const UNITS_PER_EM = 1000;

const SYSTEM_DIRECTORIES: Partial<Record<NodeJS.Platform, string[]>> = {
  win32: [join(process.env.WINDIR ?? 'C:\\Windows', 'Fonts')],
  darwin: ['/System/Library/Fonts', '/Library/Fonts'],
  linux: ['/usr/share/fonts', '/usr/local/share/fonts', join(homedir(), '.local/share/fonts')],
};
/** File names without the extension, in order of preference. Each has outlines, which a colour emoji font may lack. */
const SYSTEM_FONT_NAMES = [
  /^(?:segoeui|arial|dejavusans)$/i,
  /^(?:seguisym|seguiemj|nirmala|leelawui|ebrima|gadugi|mmrtext|himalaya|apple symbols)$/i,
  /^(?:kohinoor\w*|thonburi|kefa\w*|\w+ sangam mn|notosans(?!cjk|mono)\w*-regular)$/i,
  /^(?:msyh|malgun|yugothr|hiragino sans gb|applesdgothicneo|arial unicode)$/i,
  /^(?:notosanscjk\w*-regular|wqy-\w+|droidsansfallback\w*)$/i,
];

const resolvePackageFile = createRequire(import.meta.url).resolve;

/** HarfBuzz reads only the uncompressed format. See https://www.w3.org/TR/WOFF/. */
function decodeWoff(woff: Buffer): Buffer {
  const tableCount = woff.readUInt16BE(12);
  const font = Buffer.alloc(woff.readUInt32BE(16));
  woff.copy(font, 0, 4, 8);
  font.writeUInt16BE(tableCount, 4);
  let fontOffset = 12 + 16 * tableCount;
  for (let index = 0; index < tableCount; index++) {
    const [tag, offset, storedLength, length, checksum] = [0, 4, 8, 12, 16].map((field) =>
      woff.readUInt32BE(44 + 20 * index + field),
    );
    const stored = woff.subarray(offset, offset + storedLength);
    (storedLength < length ? inflateSync(stored) : stored).copy(font, fontOffset);
    [tag, checksum, fontOffset, length].forEach((value, field) =>
      font.writeUInt32BE(value, 12 + 16 * index + 4 * field),
    );
    fontOffset += Math.ceil(length / 4) * 4;
  }
  return font;
}

const fontsByPath = new Map<string, Font>();

function loadFont(path: string): Font {
  let font = fontsByPath.get(path);
  if (!font) {
    const bytes = readFileSync(path);
    font = new Font(new Face(new Blob(path.endsWith('.woff') ? decodeWoff(bytes) : bytes)));
    font.setScale(UNITS_PER_EM, UNITS_PER_EM);
    fontsByPath.set(path, font);
  }
  return font;
}

function listFiles(directory: string): string[] {
  try {
    return readdirSync(directory, { recursive: true, encoding: 'utf8' }).map((path) => join(directory, path));
  } catch {
    return [];
  }
}

function listFallbackPaths(): string[] {
  const paths = (SYSTEM_DIRECTORIES[process.platform] ?? [])
    .flatMap(listFiles)
    .filter((path) => /\.[ot]t[fc]$/i.test(path));
  return [
    ...SYSTEM_FONT_NAMES.flatMap((pattern) => paths.filter((path) => pattern.test(basename(path).slice(0, -4))).sort()),
    resolvePackageFile('@fontsource/unifont/files/unifont-latin-400-normal.woff'),
  ];
}

const primaryFonts: Font[] = [];

export function getPrimaryFont({ isBold = false, isItalic = false }: TextStyle): Font {
  const name = `${isBold ? '700Bold' : '400Regular'}${isItalic ? '_Italic' : ''}`;
  return (primaryFonts[2 * Number(isBold) + Number(isItalic)] ??= loadFont(
    resolvePackageFile(`@expo-google-fonts/source-serif-4/${name}/SourceSerif4_${name}.ttf`),
  ));
}

export const hasGlyphs = (font: Font, text: string): boolean =>
  [...text.replace(/\p{DI}/gu, '')].every((character) => font.nominalGlyph(character.codePointAt(0)!));

let fallbackPaths: string[] | undefined;

/** Undefined if no font has all of `text`. A font that cannot be read is passed over. */
export function findFallbackFont(text: string): Font | undefined {
  for (const path of (fallbackPaths ??= listFallbackPaths())) {
    try {
      if (hasGlyphs(loadFont(path), text)) return loadFont(path);
    } catch {
      continue;
    }
  }
  return undefined;
}
