// Fits the element models that run where the reader's presence is not stored.
import { computeElementInputs } from '../../checks/element-inputs.ts';
import type { ElementModel, ElementWeights } from '../../checks/elements.ts';
import { dot, mean, variance } from '../../math/statistics.ts';
import { SPAN_TYPES, type SpanType } from '../../reader/reading.ts';
import { computeMoments, solveRidge, standardise } from '../../scorer/ridge.ts';
import { toHighlightedResponse, type AnalysedEssay } from '../evaluation/element-findings.ts';
import { hasSpanType } from './corpora.ts';

/** Gaussian prior precisions for standardised inputs, chosen by leaving out one dev prompt at a time. */
const OWN_TYPE_PRECISION = 2;
const OTHER_PRECISION = 50;
const INTERCEPT_PRECISION = 0.01;
const ITERATION_COUNT = 12;

const round = (value: number): number => Number(value.toFixed(4));

/** Iteratively reweighted least squares. */
function fitLogisticRegression(rows: number[][], labels: boolean[], precisions: number[]): number[] {
  const [penalties, priorMeans] = [precisions.map((precision) => precision / rows.length), precisions.map(() => 0)];
  let weights = priorMeans;
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    const logOdds = rows.map((row) => dot(row, weights));
    const probabilities = logOdds.map((value) => 1 / (1 + Math.exp(-value)));
    const scales = probabilities.map((probability) => Math.sqrt(probability * (1 - probability)) + 1e-9);
    const moments = computeMoments(
      rows.map((row, index) => row.map((value) => value * scales[index])),
      scales.map((scale, index) => scale * logOdds[index] + (Number(labels[index]) - probabilities[index]) / scale),
    );
    weights = solveRidge(moments, penalties, priorMeans);
  }
  return weights;
}

function fitElementModel(inputs: Record<string, number>[], labels: boolean[], type: SpanType): ElementModel {
  const names = Object.keys(inputs[0]);
  const columns = names.map((name) => inputs.map((row) => row[name]));
  const standardised = columns.map(standardise);
  const [intercept, ...slopes] = fitLogisticRegression(
    inputs.map((_, index) => [1, ...standardised.map((column) => column[index])]),
    labels,
    [INTERCEPT_PRECISION, ...names.map((name) => (name.startsWith(`${type}.`) ? OWN_TYPE_PRECISION : OTHER_PRECISION))],
  );
  const weights = slopes.map((slope, index) => slope / (Math.sqrt(variance(columns[index])) || 1));
  return {
    intercept: round(intercept - dot(weights, columns.map(mean))),
    weights: Object.fromEntries(names.map((name, index) => [name, round(weights[index])])),
  };
}

export function computeCountAccuracy(essays: AnalysedEssay[], type: SpanType): number {
  const countSpans = (spans: { type: SpanType }[] = []): number => spans.filter((span) => span.type === type).length;
  const highlighted = essays.filter(({ readerSpans }) => countSpans(readerSpans) > 0);
  return mean(highlighted.map(({ spans, readerSpans }) => Number(countSpans(spans) === countSpans(readerSpans))));
}

export function fitElements(essays: AnalysedEssay[]): Record<string, ElementWeights> {
  const inputs = essays.map((essay) => computeElementInputs(toHighlightedResponse(essay)));
  return Object.fromEntries(
    SPAN_TYPES.map((type) => {
      const labels = essays.map((essay) => hasSpanType(essay, type));
      return [
        type,
        { fallback: fitElementModel(inputs, labels, type), countAccuracy: round(computeCountAccuracy(essays, type)) },
      ];
    }),
  );
}
