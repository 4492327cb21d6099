import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Calibration } from '../math/calibration.ts';
import type { HeadShape } from './head.ts';
import type { InputTables } from './pack.ts';

/** What is tuned on the dev split after training. */
export interface Decoding {
  /** Multiplies the heads' averaged potentials; below one, it softens them. */
  sharpness: number;
  /** In the order of SPAN_TYPES. */
  thresholds: number[];
}

export interface Manifest extends Decoding {
  /** In the order of SPAN_TYPES. Also fitted on the dev split. */
  presenceCalibrations: Calibration[];
  /** A hash of all the reader's files. A stored reading is used again only under the same version. */
  version: string;
  /** Each has its weights in `NAME.safetensors`. */
  heads: { name: string; shape: HeadShape; recipe: object }[];
}

export const MANIFEST_FILE = 'reader.json';
export const INPUT_TABLES_FILE = 'inputs.json';

/** Valid both from this file and from the bundle in `out/main`, which are at the same depth. */
export const SHIPPED_WEIGHTS = join(import.meta.dirname, '..', '..', 'models', 'weights');

export function readManifest(directory: string = SHIPPED_WEIGHTS): Manifest {
  return JSON.parse(readFileSync(join(directory, MANIFEST_FILE), 'utf8')) as Manifest;
}

export function readInputTables(directory: string): InputTables {
  return JSON.parse(readFileSync(join(directory, INPUT_TABLES_FILE), 'utf8')) as InputTables;
}
