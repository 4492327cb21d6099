import { getSourceText, type Assignment } from '../../domain/assignments/assignment.ts';
import type { MarkedExample } from '../../domain/training/examples.ts';
import { computeRubricKey } from '../../domain/training/trained-model.ts';
import { loadEssayText } from '../../store/essays.ts';
import { loadActiveModel } from '../../store/trained-models.ts';
import { mapConcurrently } from '../../system/concurrency.ts';
import { listPendingOutputs } from '../scoring/pending-outputs.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';

/**
 * Runs the network of the model that serves `target` on the held-out examples. It has not run on those of an assignment
 * that it does not serve, and without its outputs the new model would be compared with a weaker one.
 */
export async function computeBaselineOutputs(
  { store, workers, scheduler }: ScoringServices,
  target: Assignment,
  examples: MarkedExample[],
  signal: AbortSignal,
): Promise<void> {
  const model = loadActiveModel(store, target.id, computeRubricKey(target.rubric));
  if (!model) return;
  for (const [assignment, essays] of Map.groupBy(examples, (example) => example.assignment)) {
    const pending = listPendingOutputs(store, assignment, scheduler.readerVersion, [model]).at(0);
    if (!pending) continue;
    const pendingEssays = essays.filter(({ id, heldOut }) => heldOut && pending.versionIds.has(id));
    await mapConcurrently(workers, pendingEssays, async ({ id }) => {
      signal.throwIfAborted();
      const { outputs } = await workers.run('analyseEssay', {
        text: loadEssayText(store, id).text!,
        source: getSourceText(assignment),
        analyse: false,
        tunedModels: [pending.tunedModel],
      });
      pending.saveOutput(id, outputs[0]);
    });
  }
}
