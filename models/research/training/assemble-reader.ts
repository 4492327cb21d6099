import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fitCalibration, type Calibration } from '../../math/calibration.ts';
import { computeSpanF1 } from '../../reader/span-f1.ts';
import { ENCODER_FILES, type Encode } from '../../reader/encode.ts';
import { openHeads } from '../../reader/heads.ts';
import { INPUT_TABLES_FILE, MANIFEST_FILE, type Decoding, type Manifest } from '../../reader/manifest.ts';
import { computePresenceLogOdds } from '../../reader/presence.ts';
import { findSpanCandidates, selectSpans, type ForwardPass } from '../../reader/reader.ts';
import { SPAN_TYPES } from '../../reader/reading.ts';
import { quantise, readWeights, writeWeights } from '../../runtime/weights.ts';
import { prepareText } from '../../text/clauses.ts';
import { hasSpanType, type CorpusEssay } from './corpora.ts';

interface DevEssay extends ForwardPass {
  essay: CorpusEssay;
}

const SHARPNESSES = [0.7, 0.8, 0.9, 1];
/** The best threshold for F1 is half that F1 (Lipton, Elkan and Naryanaswamy 2014); these are tried on top of it. */
const MARGINS = [0, 0.04, 0.08, 0.12];

/** Only two numbers are searched, so the dev figure is hardly flattered. */
function tuneDecoding(dev: DevEssay[]): Decoding {
  const trials = SHARPNESSES.flatMap((sharpness) => {
    const candidates = dev.map(({ text, heads }) => findSpanCandidates(text, heads, sharpness));
    const measureThresholds = (thresholds: number[]): ReturnType<typeof computeSpanF1> =>
      computeSpanF1(
        dev.map(({ essay, text, heads }, index) => ({
          text: essay.text,
          truth: essay.spans ?? [],
          predicted: selectSpans(text, heads, candidates[index], thresholds),
        })),
      );
    const { byType } = measureThresholds(SPAN_TYPES.map(() => 0.35));
    return MARGINS.map((margin) => {
      const thresholds = SPAN_TYPES.map((type) => Number(((byType[type] ?? 0) / 2 + margin).toFixed(2)));
      return { decoding: { sharpness, thresholds }, f1: measureThresholds(thresholds).macro };
    });
  });
  return trials.reduce((best, trial) => (trial.f1 > best.f1 ? trial : best)).decoding;
}

function calibratePresence(dev: DevEssay[]): Calibration[] {
  const logOdds = dev.map(({ heads }) => computePresenceLogOdds(heads));
  return SPAN_TYPES.map((type, typeIndex) =>
    fitCalibration(
      logOdds.map((row) => row[typeIndex]),
      dev.map(({ essay }) => hasSpanType(essay, type)),
    ),
  );
}

/** Makes a reader of a run's heads: rounds them to int8, and tunes the choice of spans on the dev essays. */
export async function assembleReader(
  runDirectory: string,
  names: string[],
  outputDirectory: string,
  dev: CorpusEssay[],
  encode: Encode,
): Promise<void> {
  mkdirSync(outputDirectory, { recursive: true });
  const shared = [...Object.values(ENCODER_FILES), INPUT_TABLES_FILE];
  for (const file of shared) copyFileSync(join(runDirectory, file), join(outputDirectory, file));
  const heads = names.map((name) => {
    writeWeights(
      join(outputDirectory, `${name}.safetensors`),
      quantise(readWeights(join(runDirectory, `${name}.safetensors`))),
    );
    return {
      name,
      ...JSON.parse(readFileSync(join(runDirectory, `${name}.json`), 'utf8')),
    } as Manifest['heads'][number];
  });

  const runHeads = await openHeads(outputDirectory, heads);
  const devEssays: DevEssay[] = [];
  for (const essay of dev) {
    const text = prepareText(essay.text);
    devEssays.push({ essay, text, heads: await runHeads(text, await encode(text)) });
  }
  const decoding = tuneDecoding(devEssays);

  const hash = createHash('sha256').update(JSON.stringify(decoding));
  for (const file of [...shared, ...names.map((name) => `${name}.safetensors`)])
    hash.update(readFileSync(join(outputDirectory, file)));
  const manifest: Manifest = {
    version: hash.digest('hex').slice(0, 12),
    ...decoding,
    presenceCalibrations: calibratePresence(devEssays),
    heads,
  };
  writeFileSync(join(outputDirectory, MANIFEST_FILE), JSON.stringify(manifest, null, 2) + '\n');
}
