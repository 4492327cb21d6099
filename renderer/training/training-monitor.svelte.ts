import type { TrainingRun } from '../../main/api/views.ts';
import { callApi } from '../api.ts';
import { showNotice } from '../notice.svelte.ts';

const POLL_INTERVAL_MS = 400;

/** Polls the current or most recent training run. It is global, so that completion is reported on any screen. */
class TrainingMonitor {
  training = $state.raw<TrainingRun | null>(null);
  /** The completion notice is shown only while this is 0. */
  mountedPanelCount = 0;
  #isPolling = false;

  async poll(): Promise<void> {
    if (this.#isPolling) return;
    this.#isPolling = true;
    try {
      let wasRunning = false;
      while ((this.training = await callApi('getTrainingRun'))?.isRunning) {
        wasRunning = true;
        await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
      }
      const { result, errorMessage } = this.training ?? {};
      const summary = result?.headline ?? errorMessage;
      if (wasRunning && summary && this.mountedPanelCount === 0)
        showNotice(`Training has ended. ${summary}`, { isError: !result });
    } finally {
      this.#isPolling = false;
    }
  }
}

export const trainingMonitor = new TrainingMonitor();
