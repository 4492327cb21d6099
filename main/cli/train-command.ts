import { withClass, type ClassOptions } from '../app/batch/class-run.ts';
import { exportTrainedRubric } from '../app/export/rubrics.ts';
import { forecastScores } from '../app/training/forecast.ts';
import type { TrainingRun } from '../app/training/trainer.ts';
import { TEACHER_ID } from '../domain/grades/marks.ts';
import { parseInput } from '../domain/text/validation.ts';
import { trainingSettingsSchema, type TrainingSettings } from '../domain/training/forecast.ts';
import { STDERR_LISTENER } from './listener.ts';

/** Prints each epoch's point of the learning curve, once the next has begun or training has ended. */
function createCurvePrinter(): (run: TrainingRun) => void {
  let printedCount = 0;
  return ({ curve, epochs, timeLeft, isRunning }) => {
    for (const { epoch, trainError, devError } of curve.slice(printedCount, isRunning ? -1 : undefined)) {
      const errors = [trainError, devError].flatMap((error) => error?.toFixed(3) ?? []).join(', on other essays ');
      console.error(`Epoch ${epoch} of ${epochs}: error ${errors}${isRunning ? `; ${timeLeft} left` : ''}`);
      printedCount++;
    }
  };
}

export async function runTrainCommand(
  inputs: string[],
  options: ClassOptions & TrainingSettings & { out: string; json?: boolean },
): Promise<void> {
  const settings = parseInput(trainingSettingsSchema, options, ([key]) => `--${String(key)}`);

  await withClass(inputs, options, STDERR_LISTENER, async ({ services, assignment }, output) => {
    const { trainer } = services;
    const selection = { assignmentIds: [assignment.id], raterIds: [TEACHER_ID] };
    const { isReady, essayCount, network, device, trialSummary, durationText, message } = await forecastScores(
      services,
      selection,
      settings,
    );
    if (isReady)
      console.error(`${essayCount} marked essays. ${message}\nTraining "${network}" on ${device}: ${durationText}.`);
    if (isReady && trialSummary) console.error(trialSummary);

    const printCurve = createCurvePrinter();
    const timer = setInterval(() => printCurve(trainer.currentRun!), 1000);
    const result = await trainer.trainScores(selection, settings).finally(() => clearInterval(timer));
    printCurve(trainer.currentRun!);

    await exportTrainedRubric(services, assignment.id, output.createTarget(options.out));
    const { outcome, replaced, networkKept, headline, sentences } = result;
    console.error([headline, ...sentences].join('\n'));
    if (options.json) output.print(`${JSON.stringify({ ...outcome, network, replaced, networkKept })}\n`);
  });
}
