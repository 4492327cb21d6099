// Prints the QWK between the scores that rows stated as counts give with no marks, and the levels of the labelled counts.
// A model labelled the quotations and paragraphs in labels.csv. The true word count is that of a word processor.
// Usage: node print-agreement.ts CORPORA_DIRECTORY [--errors SPLIT]. `--errors` lists the miscounted essays.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'csv-parse/sync';
import { toMeasure } from '../../../../../main/domain/checks/criterion-checks.ts';
import { proposeChecks } from '../../../../../main/domain/checks/propose-checks.ts';
import { areChecksDecisive, createLevelRules, isSure } from '../../../../../main/domain/checks/requirements.ts';
import { criterionSchema } from '../../../../../main/domain/rubrics/rubric.ts';
import { orientScore } from '../../../../../main/domain/rubrics/scale.ts';
import { findMeasures } from '../../../../../models/checks/findings.ts';
import { computeQwk } from '../../../../../models/math/agreement.ts';
import { mean } from '../../../../../models/math/statistics.ts';
import { readLines, type CorpusEssay, type CorpusPrompt } from '../../../../../models/research/training/corpora.ts';
import type { CheckedResponse } from '../../../../../models/scorer/measure.ts';
import { COUNT_ROWS, type CountRow, type CountUnit } from './rows.ts';

type Label = Record<'corpus' | 'id' | 'split' | 'quotations' | 'paragraphs', string>;

interface LabelledEssay {
  id: string;
  split: string;
  response: CheckedResponse;
  /** An essay without line breaks has no paragraph count. */
  counts: Partial<Record<CountUnit, number>>;
}

/** The quotation rules were fitted to 'dev' only. The paragraph rules were changed after the first runs on the others. */
const SPLITS = ['dev', 'test', 'extra'];
const UNITS: CountUnit[] = ['quotations', 'paragraphs', 'words'];
const MAX_LABELLED_QUOTATIONS = 4;

function readLabelledEssays(corpora: string): LabelledEssay[] {
  const labels = parse<Label>(readFileSync(join(import.meta.dirname, 'labels.csv')), { columns: true });
  const prompts = ['prompts.json', 'response-prompts.json'].flatMap(
    (name) => JSON.parse(readFileSync(join(corpora, name), 'utf8')) as CorpusPrompt[],
  );
  return [...Map.groupBy(labels, ({ corpus }) => corpus)].flatMap(([corpus, corpusLabels]) => {
    const essays = readLines(join(corpora, `${corpus}.jsonl.gz`)).map((line) => JSON.parse(line) as CorpusEssay);
    return corpusLabels.map(({ id, split, quotations, paragraphs }) => {
      const { text, prompt } = essays.find((essay) => essay.id === id)!;
      const { task, source } = prompts.find((each) => each.id === prompt)!;
      const texts = { prompts: task ? [task] : [], sources: source ? [source] : [] };
      return {
        id,
        split,
        response: { text, referenceList: '', spans: [], featureBlob: new Uint8Array(), ...texts },
        counts: {
          quotations: Number(quotations),
          paragraphs: paragraphs ? Number(paragraphs) : undefined,
          words: text.trim().split(/\s+/).length,
        },
      };
    });
  });
}

async function evaluateRow({ name, unit, levels }: CountRow, essays: LabelledEssay[]) {
  const criterion = criterionSchema.parse({
    name,
    levels: levels.map(([points, , description]) => ({ points, description })),
  });
  const checks = proposeChecks(criterion);
  const rules = createLevelRules(criterion, checks);
  const computeSplitQwk = async (split: string): Promise<number> => {
    const labelled = essays.filter((essay) => essay.split === split && essay.counts[unit] !== undefined);
    const findings = await Promise.all(labelled.map(({ response }) => findMeasures(response, checks.map(toMeasure))));
    const expected = labelled.map(({ counts }) => levels.find(([, minCount]) => counts[unit]! >= minCount)![0]);
    const actual = findings.map((each) => orientScore(criterion, rules.computeRequiredScore(each)));
    // QWK is undefined if every essay has one level and gets it.
    return computeQwk(expected, actual) ?? NaN;
  };
  return {
    name,
    unit,
    isDecisive: areChecksDecisive(criterion, checks),
    qwks: await Promise.all(SPLITS.map(computeSplitQwk)),
  };
}

async function evaluateCount(unit: CountUnit, essays: LabelledEssay[], shouldListErrors: boolean) {
  const results: { isRight: boolean; isSure: boolean }[] = [];
  for (const { id, response, counts } of essays.filter((essay) => essay.counts[unit] !== undefined)) {
    const [finding] = await findMeasures(response, [{ kind: 'count', unit }]);
    const count = Math.min(finding.value, unit === 'quotations' ? MAX_LABELLED_QUOTATIONS : Infinity);
    results.push({ isRight: count === counts[unit], isSure: isSure(finding) });
    if (!shouldListErrors || count === counts[unit]) continue;
    const passages = finding.passages.map(({ start, end }) => response.text.slice(start, end).slice(0, 50));
    console.log(`${id}: ${count} ${unit}, labelled ${counts[unit]}, confidence ${finding.confidence}`, passages);
  }
  const sure = results.filter((result) => result.isSure);
  return {
    essays: results.length,
    right: results.filter(({ isRight }) => isRight).length,
    sure: sure.length,
    'sure and wrong': sure.filter(({ isRight }) => !isRight).length,
  };
}

const { values, positionals } = parseArgs({ options: { errors: { type: 'string' } }, allowPositionals: true });
if (positionals.length !== 1) throw new Error('Expected one argument, the corpora directory');
const essays = readLabelledEssays(positionals[0]);
const rows = await Promise.all(COUNT_ROWS.map((row) => evaluateRow(row, essays)));
const means = [...UNITS, 'all'].map((unit) => {
  const selected = rows.filter((row) => unit === 'all' || row.unit === unit);
  return {
    name: 'Mean',
    unit,
    qwks: SPLITS.map((_, index) => mean(selected.map(({ qwks }) => qwks[index]).filter(Number.isFinite))),
  };
});
console.table(
  [...rows, ...means].map(({ qwks, ...row }) => ({
    ...row,
    ...Object.fromEntries(SPLITS.map((split, index) => [split, qwks[index].toFixed(3)])),
  })),
);
const countTable = [];
for (const split of SPLITS) {
  const splitEssays = essays.filter((essay) => essay.split === split);
  const shouldListErrors = split === values.errors;
  for (const unit of UNITS)
    countTable.push({ split, unit, ...(await evaluateCount(unit, splitEssays, shouldListErrors)) });
}
console.table(countTable);
