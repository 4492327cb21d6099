import { computeAuc, computeCalibrationError } from '../../math/calibration.ts';
import type { Read } from '../../reader/reader.ts';
import { LANGUAGE_SCALE, LANGUAGE_TRAITS, SPAN_TYPES, type Presence, type Span } from '../../reader/reading.ts';
import { mean } from '../../math/statistics.ts';
import { hasSpanType, readPersuadeSplit, readCorpus, type CorpusEssay, type Split } from '../training/corpora.ts';
import type { CorpusSpan } from '../../reader/labels.ts';
import { matchSpans, computeSpanF1, type SpanComparison } from '../../reader/span-f1.ts';

/** Each keeps the text's length, and so the offsets of the true spans. */
export const LAYOUTS = {
  original: (text: string): string => text,
  'single-breaks': (text: string): string => text.replaceAll('\n\n', ' \n'),
  'no-breaks': (text: string): string => text.replace(/[\r\n]/g, ' '),
};

async function computeLanguageRmse(read: Read, essays: CorpusEssay[]): Promise<number> {
  const squares = LANGUAGE_TRAITS.map((): number[] => []);
  for (const { text, scores } of essays) {
    const { quality } = await read(text);
    LANGUAGE_TRAITS.forEach((trait, index) => {
      squares[index].push((LANGUAGE_SCALE.mean + LANGUAGE_SCALE.spread * quality[trait] - scores[trait]!) ** 2);
    });
  }
  return mean(squares.map((column) => Math.sqrt(mean(column))));
}

function measurePresence(essays: CorpusEssay[], presences: Presence[]): Record<string, number> {
  const figures: Record<string, number> = {};
  for (const type of SPAN_TYPES) {
    const labels = essays.map((essay) => hasSpanType(essay, type));
    const probabilities = presences.map((presence) => presence[type]);
    const auc = computeAuc(probabilities, labels);
    figures[`${type} present, observed`] = mean(labels.map(Number));
    figures[`${type} present, predicted`] = mean(probabilities);
    if (auc !== undefined) figures[`${type} present, AUC`] = auc;
    figures[`${type} present, calibration error`] = computeCalibrationError(probabilities, labels);
  }
  return figures;
}

/** The reader's figures on one split, through the same `read` that the app calls. */
export async function evaluateReader(
  read: Read,
  corpora: string,
  split: Split,
  layout: keyof typeof LAYOUTS,
): Promise<Record<string, number>> {
  const essays = readPersuadeSplit(corpora, split);
  const compared: SpanComparison<CorpusSpan, Span>[] = [];
  const presences: Presence[] = [];
  for (const { text, spans = [] } of essays) {
    const reading = await read(LAYOUTS[layout](text));
    compared.push({ text, truth: spans, predicted: reading.spans });
    presences.push(reading.estimatePresence());
  }
  const { macro, byType } = computeSpanF1(compared);
  const rated = compared.flatMap((essay) => matchSpans(essay, 0.5)).filter(([truth]) => truth.effectiveness);
  const ellipse = readCorpus(corpora, 'ellipse')
    .filter((essay) => essay.split === split)
    .map((essay) => ({ ...essay, text: LAYOUTS[layout](essay.text) }));
  return {
    essays: compared.length,
    'macro F1': macro,
    ...byType,
    'macro F1 at 90% overlap': computeSpanF1(compared, 0.9).macro,
    'effectiveness, exact': mean(
      rated.map(([truth, prediction]) => Number(truth.effectiveness === prediction.effectiveness)),
    ),
    'effectiveness, always "adequate"': mean(rated.map(([truth]) => Number(truth.effectiveness === 'Adequate'))),
    ...(ellipse.length > 0 && { 'ELLIPSE mean column RMSE': await computeLanguageRmse(read, ellipse) }),
    ...measurePresence(essays, presences),
  };
}
