// Measures the bias of the agreement that the app shows, and the scorer's differences between groups of students.
import { scoreEssays } from '../../scorer/scorer.ts';
import { mean, computeSampleStdDev } from '../../math/statistics.ts';
import { readCorpus } from '../training/corpora.ts';
import { getFoldExamples, loadTrainingExamples } from '../training/examples.ts';
import { computeQwk, computeStandardisedDifferences, computeAgreementRate } from '../../math/agreement.ts';
import { estimateClassQwk, estimateClassAgreementRate, type IntervalEstimate } from '../../math/class-agreement.ts';
import {
  averageMetrics,
  drawClasses,
  buildMarkedTask,
  type Metrics,
  type Part,
  type Trial,
} from './evaluate-scorer.ts';
import { openCachedAnalyser, type Directories, type ScoredEssay } from './scored-prompts.ts';

interface GradedEssay {
  essay: ScoredEssay;
  human: number;
  model: number;
  marked: boolean;
}

function gradeClasses(trial: Trial, part: Part, count: number): GradedEssay[][] {
  const essays = trial.prompt.essays.filter(({ scores }) => scores.overall !== undefined);
  return drawClasses({ ...trial.prompt, essays }, part).map((members) => {
    const { task, marked } = buildMarkedTask(trial, members, ['overall'], count);
    const [estimates] = scoreEssays(task).estimates;
    return members.flatMap((essay, index) =>
      estimates[index]
        ? [{ essay, human: essay.scores.overall!, model: estimates[index].score, marked: marked.has(index) }]
        : [],
    );
  });
}

const splitScores = (outcomes: GradedEssay[]): [number[], number[]] => [
  outcomes.map(({ human }) => human),
  outcomes.map(({ model }) => model),
];

/**
 * The agreement shown after `count` marks minus the true agreement on the unmarked essays, and its interval's coverage.
 */
export function compareShownAgreement(trial: Trial, part: Part, count: number): Metrics {
  const compareToTruth = (name: string, shown: IntervalEstimate | null, truth: number): Metrics =>
    shown
      ? {
          [`${name} shown less true`]: shown.value - truth,
          [`${name} covered`]: Number(shown.interval[0] <= truth && truth <= shown.interval[1]),
        }
      : {};
  return averageMetrics(
    gradeClasses(trial, part, count).map((outcomes) => {
      const [marked, rest] = [true, false].map((isMarked) =>
        splitScores(outcomes.filter((outcome) => outcome.marked === isMarked)),
      );
      if (rest[0].length === 0) return {};
      return {
        ...compareToTruth('QWK', estimateClassQwk(...marked, rest[1]), computeQwk(...rest) ?? 0),
        ...compareToTruth(
          'exact',
          estimateClassAgreementRate(count * computeAgreementRate(...marked, 0), count, rest[0].length),
          computeAgreementRate(...rest, 0),
        ),
      };
    }),
  );
}

/**
 * ELLIPSE's test split has too few essays with group labels to tell a gap of .10 from none. Its training split has
 * twelve times as many, so these trials read each of those with the one of a run's fold readers that left it out.
 */
export async function createLeftOutTrials(
  { corpora, cache }: Directories,
  ellipse: Trial,
  readers: string[],
): Promise<Trial[]> {
  const [examples, labelled] = [
    loadTrainingExamples(corpora),
    readCorpus(corpora, 'ellipse').filter(({ groups }) => groups),
  ];
  const trials: Trial[] = [];
  for (const [fold, reader] of readers.entries()) {
    const analyse = await openCachedAnalyser(cache, reader);
    const leftOut = new Set(getFoldExamples(examples, fold, readers.length).map(({ id }) => id));
    const essays: ScoredEssay[] = [];
    for (const essay of labelled.filter(({ id }) => leftOut.has(id)))
      essays.push({ ...essay, featureBlob: (await analyse(essay.text)).featureBlob });
    trials.push({ ...ellipse, prompt: { ...ellipse.prompt, essays } });
  }
  return trials;
}

const FAIRNESS_MARKS = 25;

/** Each group's difference of standardised means on the unmarked essays, its standard error, and its number of distinct essays. */
export function computeGroupDifferences(
  trials: Trial[],
  part: Part,
): { group: string; gap: number; error: number; essays: number }[] {
  const gaps = trials.flatMap((trial) =>
    gradeClasses(trial, part, FAIRNESS_MARKS).flatMap((outcomes) => {
      const rest = outcomes.filter(({ marked }) => !marked);
      return (computeStandardisedDifferences(...splitScores(rest)) ?? []).flatMap((gap, index) =>
        Object.entries(rest[index].essay.groups ?? {}).map((label) => ({
          group: label.join(': '),
          id: rest[index].essay.id,
          gap,
        })),
      );
    }),
  );
  return [...Map.groupBy(gaps, ({ group }) => group)]
    .map(([group, members]) => {
      const byEssay = [...Map.groupBy(members, ({ id }) => id).values()].map((rows) =>
        mean(rows.map(({ gap }) => gap)),
      );
      return {
        group,
        gap: mean(byEssay),
        error: computeSampleStdDev(byEssay) / Math.sqrt(byEssay.length),
        essays: byEssay.length,
      };
    })
    .sort((a, b) => a.group.localeCompare(b.group));
}
