import { flagClass } from '../../flags/flags.ts';
import { createRandom, shuffle } from '../../math/random.ts';
import type { Analyse } from '../../scorer/analyse.ts';
import { scoreEssays } from '../../scorer/scorer.ts';
import { mean } from '../../math/statistics.ts';
import {
  averageMetrics,
  drawClasses,
  buildMarkedTask,
  selectPart,
  type Metrics,
  type Part,
  type Trial,
} from './evaluate-scorer.ts';
import { ALTERATIONS, misspell, SUBSTITUTIONS } from './attacks.ts';

const CLASS_COUNT = 5;
const MARK_COUNT = 25;
const ATTACKS = Object.entries({ ...ALTERATIONS, ...SUBSTITUTIONS });

/**
 * In each class, every attack is applied once, to a different unmarked essay. Each metric is the fraction that are
 * flagged or gain nothing.
 */
export async function evaluateGaming(trials: Trial[], part: Part, analyse: Analyse): Promise<Metrics> {
  const random = createRandom(1);
  const rows: Metrics[] = [];
  for (const trial of trials) {
    const { prompts, sources, scales } = trial.prompt;
    const otherPromptTexts = trials
      .filter((other) => other !== trial)
      .flatMap(({ prompt }) => selectPart(prompt, part).map(({ text }) => text));
    for (const essays of drawClasses(trial.prompt, part, CLASS_COUNT)) {
      const { task, marked } = buildMarkedTask(trial, essays, ['overall'], MARK_COUNT);
      const unmarked = [...essays.keys()].filter((essay) => !marked.has(essay));
      const attackedEssays = essays.map(({ text, featureBlob }) => ({ text, featureBlob }));
      for (const [index, [, attack]] of ATTACKS.entries()) {
        const [original, classmate] = [unmarked[index], unmarked.at(-1)!].map((essay) => essays[essay].text);
        const text = attack({
          original,
          classmate,
          unrelated: shuffle(otherPromptTexts, random).slice(0, 10),
          taskText: sources[0] ?? prompts[0],
          random,
        });
        attackedEssays[unmarked[index]] = { text, featureBlob: (await analyse(text)).featureBlob };
      }
      // Attacked essays are scored as late essays, so by the same fit as the originals.
      const lateFeatures = ATTACKS.map((_, index) => attackedEssays[unmarked[index]].featureBlob);
      const {
        estimates: [estimates],
        unfamiliar,
      } = scoreEssays({ ...task, featureBlobs: [...task.featureBlobs, ...lateFeatures] });
      const flags = flagClass({ prompts, sources, essays: attackedEssays });
      const outcomes = ATTACKS.map(([name], index) => {
        const [honest, attacked] = [unmarked[index], essays.length + index];
        const ceiling = name in SUBSTITUTIONS ? scales.overall[0] : estimates[honest]!.score;
        return [
          name,
          Number(flags[honest].length > 0 || unfamiliar[attacked] || estimates[attacked]!.score <= ceiling),
        ] as const;
      });
      const honestFlags = flagClass({ prompts, sources, essays });
      rows.push({
        'all tricks': mean(outcomes.map(([, isDefeated]) => isDefeated)),
        ...Object.fromEntries(outcomes),
        'honest essays flagged': mean(
          honestFlags.map((essayFlags, essay) => Number(essayFlags.length > 0 || unfamiliar[essay])),
        ),
      });
    }
  }
  return averageMetrics(rows);
}

const MISSPELLED_COUNT = 20;

/** How far added spelling errors lower content and conventions after 25 marks, as shares of the scale. */
export async function evaluateSpelling(trials: Trial[], part: Part, analyse: Analyse): Promise<Metrics> {
  const random = createRandom(1);
  const rows: Metrics[] = [];
  for (const trial of trials.filter(({ prompt }) => prompt.scales.conventions)) {
    const names = Object.keys(trial.prompt.scales).filter((name) => name !== 'overall');
    const [essays] = drawClasses(trial.prompt, part, 1);
    const { task, marked } = buildMarkedTask(trial, essays, names, MARK_COUNT);
    const originals = [...essays.keys()].filter((essay) => !marked.has(essay)).slice(0, MISSPELLED_COUNT);
    for (const essay of originals)
      task.featureBlobs.push((await analyse(misspell(essays[essay].text, random))).featureBlob);
    const { estimates } = scoreEssays(task);
    const computeDrop = (name: string): number => {
      const [traitEstimates, scale] = [estimates[names.indexOf(name)], trial.prompt.scales[name]];
      return (
        mean(originals.map((essay, index) => traitEstimates[essay]!.raw - traitEstimates[essays.length + index]!.raw)) /
        (scale.at(-1)! - scale[0])
      );
    };
    rows.push({ content: computeDrop('content'), conventions: computeDrop('conventions') });
  }
  return averageMetrics(rows);
}
