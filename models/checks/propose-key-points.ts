// Proposes key points from a model answer, or from marked essays. Neither loads the matcher.
import { splitModelAnswer } from './propose-key-points-from-answer.ts';
import { selectDistinguishingSentences, type MarkedEssay } from './propose-key-points-from-marks.ts';

export type KeyPointTask = { modelAnswer: string } | { essays: MarkedEssay[]; prompts: string[] };

export function proposeKeyPoints(task: KeyPointTask): Promise<string[]> {
  return Promise.resolve(
    'modelAnswer' in task
      ? splitModelAnswer(task.modelAnswer)
      : selectDistinguishingSentences(task.essays, task.prompts),
  );
}
