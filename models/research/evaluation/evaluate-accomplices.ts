// The trick suite in classes of 30, where five students play the same trick.
import { flagClass } from '../../flags/flags.ts';
import { createRandom, shuffle } from '../../math/random.ts';
import { mean } from '../../math/statistics.ts';
import type { Analyse } from '../../scorer/analyse.ts';
import { scoreEssays } from '../../scorer/scorer.ts';
import { ALTERATIONS, SUBSTITUTIONS } from './attacks.ts';
import { SMALL_CLASS_MARK_COUNT, splitClasses } from './evaluate-flags.ts';
import { averageMetrics, buildMarkedTask, buildTask, type Metrics, type Trial } from './evaluate-scorer.ts';

const CLASS_SIZE = 30;
const ACCOMPLICE_COUNT = 5;

/**
 * Each attack has a copy of the class to itself. The accomplices are unmarked, and take their unrelated text from one
 * other prompt. Each metric is the fraction that are flagged, or score no higher than in the class without the attack.
 */
export async function evaluateAccomplices(trials: Trial[], classCount: number, analyse: Analyse): Promise<Metrics> {
  const random = createRandom(1);
  const rows: Metrics[] = [];
  for (const trial of trials) {
    const { prompts, sources, scales } = trial.prompt;
    for (const essays of splitClasses(trial.prompt.essays, CLASS_SIZE, classCount)) {
      const { task, marked } = buildMarkedTask(trial, essays, ['overall'], SMALL_CLASS_MARK_COUNT);
      const [honestEstimates] = scoreEssays(task).estimates;
      const unmarked = [...essays.keys()].filter((essay) => !marked.has(essay));
      const accomplices = unmarked.slice(0, ACCOMPLICE_COUNT);
      const [otherTrial] = shuffle(
        trials.filter((other) => other !== trial),
        random,
      );
      const otherTexts = otherTrial.prompt.essays.map(({ text }) => text);
      const row: Metrics = {};
      for (const [name, attack] of Object.entries({ ...ALTERATIONS, ...SUBSTITUTIONS })) {
        const attacked = [...essays];
        for (const essay of accomplices) {
          const text = attack({
            original: essays[essay].text,
            classmate: essays[unmarked.at(-1)!].text,
            unrelated: shuffle(otherTexts, random).slice(0, 10),
            taskText: sources[0] ?? prompts[0],
            random,
          });
          attacked[essay] = { ...essays[essay], text, featureBlob: (await analyse(text)).featureBlob };
        }
        const { estimates, unfamiliar } = scoreEssays(buildTask(trial, attacked, ['overall'], marked));
        const flags = flagClass({ prompts, sources, essays: attacked });
        row[name] = mean(
          accomplices.map((essay) => {
            const score = estimates[0][essay]?.score ?? -Infinity;
            const ceiling = name in SUBSTITUTIONS ? scales.overall[0] : (honestEstimates[essay]?.score ?? -Infinity);
            return Number(flags[essay].length > 0 || unfamiliar[essay] || score <= ceiling);
          }),
        );
      }
      rows.push({ 'all tricks': mean(Object.values(row)), ...row });
    }
  }
  return averageMetrics(rows);
}
