// Times the model processes alone: the reader against a peer, long essays, large refits and PDF extraction.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mapConcurrently } from '../../main/system/concurrency.ts';
import { spawnNodeWorker, createWorkers } from '../../main/workers/workers.ts';
import { median } from '../../models/math/statistics.ts';
import { buildPdf } from '../fixtures/documents.ts';
import { CRITERIA } from './class-files.ts';
import { formatSeconds, repeatAsync, measureSeconds, formatInteger } from './measure.ts';
import { loadPeer } from './peer.ts';

const CACHE_DIRECTORY = join(import.meta.dirname, '..', '..', '.cache');
const RUN_COUNT = 3;
const REFIT_CASES = [
  [25, 150],
  [140, 150],
  [2000, 2150],
  [4000, 4150],
];

async function withWorkers(use) {
  const workers = createWorkers(spawnNodeWorker);
  const analyseTexts = (texts) =>
    mapConcurrently(workers, texts, (text) => workers.run('analyseEssay', { text, analyse: true, tunedModels: [] }));
  try {
    return await use(workers, analyseTexts);
  } finally {
    workers.close();
  }
}

/** Returns the median seconds of `first` and `second`, interleaved so that varying load affects both. */
async function timeInterleaved(first, second) {
  const runs = await repeatAsync(RUN_COUNT, async () => [await measureSeconds(first), await measureSeconds(second)]);
  return [0, 1].map((job) => median(runs.map((times) => times[job])));
}

export const timeReader = (essays) =>
  withWorkers(async (_, analyseTexts) => {
    const texts = essays.map(({ text }) => text);
    const peer = await loadPeer(CACHE_DIRECTORY);
    const encodeWithPeer = async (batch) => {
      for (const text of batch) await peer.read(text);
    };
    await analyseTexts(texts.slice(0, 8));
    await encodeWithPeer(texts.slice(0, 8));
    const [readerSeconds, peerSeconds] = await timeInterleaved(
      () => analyseTexts(texts),
      () => encodeWithPeer(texts),
    );

    const chunks = texts
      .join('\n\n')
      .match(/(?:\S+\s+){500}/g)
      .slice(0, 20);
    const [shortSeconds, longSeconds] = await timeInterleaved(
      async () => {
        for (const chunk of chunks) await analyseTexts([chunk]);
      },
      () => analyseTexts([chunks.join('')]),
    );
    return {
      [`${texts.length} essays, from text to spans and features`]: formatSeconds(readerSeconds),
      [`${peer.name} with its defaults, running only a six-layer encoder`]: `${formatSeconds(peerSeconds)}, or ${(peerSeconds / readerSeconds).toFixed(2)} times as long`,
      [`A word in a ${formatInteger(500 * chunks.length)}-word essay, against one in a 500-word essay`]: `${(longSeconds / shortSeconds).toFixed(2)} times the cost`,
    };
  });

export const timeLargeJobs = (essays, tempDirectory) =>
  withWorkers(async (workers, analyseTexts) => {
    const cells = {};
    const results = await analyseTexts(essays.map(({ text }) => text));
    for (const [markedCount, size] of REFIT_CASES) {
      const essayIndices = Array.from({ length: size }, (_, index) => index % essays.length);
      const marks = essayIndices.map((essayIndex, index) =>
        index < markedCount ? essays[essayIndex].scores.overall : undefined,
      );
      const task = {
        genre: 'argumentative',
        sources: [],
        classSize: size,
        featureBlobs: essayIndices.map((essayIndex) => results[essayIndex].analysis.featureBlob),
        criteria: CRITERIA.map((name) => ({ name, allowed: [1, 2, 3, 4, 5, 6], marks })),
      };
      const times = await repeatAsync(size > 150 ? 1 : RUN_COUNT, () =>
        measureSeconds(() => workers.run('scoreEssays', task)),
      );
      cells[`Refit of five criteria, with ${formatInteger(markedCount)} of ${formatInteger(size)} essays marked`] =
        formatSeconds(median(times));
    }

    const pdfDirectory = mkdtempSync(join(tempDirectory, 'pdf-'));
    for (const [index, { text }] of essays.entries())
      writeFileSync(join(pdfDirectory, `${index}.pdf`), buildPdf(text.replace(/[^ -~\n]/g, ' ').split(/\n+/)));
    cells[`Extracting ${essays.length} PDFs`] = formatSeconds(
      await measureSeconds(() => workers.run('extractSubmissions', { paths: [pdfDirectory] })),
    );
    return cells;
  });
