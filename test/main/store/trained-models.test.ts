import { expect, test } from 'vitest';
import { readRubric } from '../../../main/formats/rubrics/read-rubric.ts';
import { insertAssignment, loadAssignment } from '../../../main/store/assignments.ts';
import { openStore } from '../../../main/store/store.ts';
import { loadRubricWithTrainedModel } from '../../../main/store/trained-models.ts';
import { trainNetwork } from '../../../models/networks/train.ts';
import { startDevice } from '../../../models/runtime/devices.ts';
import { createTempFile } from '../../fixtures/temp-files.ts';
import { createMarkedEssays } from '../../fixtures/marked-essays.ts';
import { DETAILS, RUBRIC } from '../../fixtures/workspace.ts';

test('a network survives its rubric’s file and the store, and a damaged one is refused', async () => {
  await startDevice('wasm');
  const essays = createMarkedEssays(4).map(({ text, mark }) => ({ text, marks: [mark / 4] }));
  const bytes = Buffer.from(await trainNetwork({ network: 'reader', essays, epochs: 1, seed: 1 }, () => undefined));
  const createTrainedModel = (weights) => ({
    criteria: [{ name: 'Ideas', min: 1, max: 4 }],
    essays: ['ab'.repeat(32)],
    outcome: { device: 'any', learnedFrom: 4, heldOut: 1, before: 0, after: 1 },
    network: { name: 'reader', weights: weights.toString('base64') },
  });
  const readRubricWithWeights = (weights) =>
    readRubric(createTempFile('r.json', JSON.stringify({ ...RUBRIC, trained: createTrainedModel(weights) })));

  const store = openStore();
  const id = insertAssignment(store, DETAILS, await readRubricWithWeights(bytes));
  expect(loadRubricWithTrainedModel(store, loadAssignment(store, id)).trained).toEqual(createTrainedModel(bytes));
  for (const damaged of [bytes.subarray(0, bytes.length >> 1), bytes.subarray(0, 3), Buffer.from('not a network')])
    await expect(readRubricWithWeights(damaged)).rejects.toThrow('The trained network in it is damaged');
});
