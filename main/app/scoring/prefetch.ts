import PQueue from 'p-queue';
import type { EssayAnalysis } from '../../../models/scorer/analyse.ts';
import type { Workers } from '../../workers/workers.ts';

/** Analyses essays while their import is being extracted and previewed. The results are held in memory only. */
export class AnalysisPrefetch {
  readonly #workers: Workers;
  readonly #queue: PQueue;
  readonly #analyses = new Map<string, EssayAnalysis>();

  constructor(workers: Workers) {
    this.#workers = workers;
    this.#queue = new PQueue({ concurrency: workers.size });
  }

  addTexts(texts: string[]): void {
    for (const text of texts) void this.#queue.add(() => this.#analyseText(text));
  }

  /** Discards the queued texts and waits for the running tasks. Returns the analyses by text. */
  async stop(): Promise<Map<string, EssayAnalysis>> {
    this.#queue.clear();
    await this.#queue.onIdle();
    return this.#analyses;
  }

  async #analyseText(text: string): Promise<void> {
    try {
      const { analysis } = await this.#workers.run('analyseEssay', { text, analyse: true, tunedModels: [] });
      this.#analyses.set(text, analysis!);
    } catch {
      // The error is reported when the essay is analysed again after it has been stored.
      this.#queue.clear();
    }
  }
}
