import type { ClassView } from '../../main/api/views.ts';
import type { Grade } from '../../main/domain/grades/grade.ts';
import type { Estimate } from '../../models/scorer/estimate.ts';
import { callApi } from '../api.ts';
import { Loader } from '../loader.svelte.ts';

/** The criterion whose passages are emphasised. */
export interface ActiveCriterion {
  essayId: number;
  index: number;
  isRevealed: boolean;
}

/** The model's scores and checks for one open essay. Construct it during a component's initialisation. */
export class ModelScores {
  isRevealed: boolean;
  /** Parallel to the criteria. Undefined until the exposure has been recorded. */
  estimates = $state.raw<(Estimate | null)[]>();
  readonly checks = new Loader(() => callApi('getEssayChecks', { essayId: this.#essayId }));
  readonly #essayId: number;

  /** With `criterionId`, only that criterion's score is ever revealed. */
  constructor(essayId: number, getView: () => ClassView, isRevealed: boolean, criterionId?: number) {
    this.#essayId = essayId;
    this.isRevealed = $state(isRevealed);
    $effect(() => {
      // Depends on the view, which changes after every refit.
      if (!this.isRevealed || !getView()) return;
      void callApi('revealScores', { essayId, criterionId }).then((result) => (this.estimates = result));
      void this.checks.load();
    });
  }

  readonly reveal = (): void => void (this.isRevealed = true);

  /** An unmarked criterion's score comes from `cells`, like the total, so that both are what an approval sends. */
  getShownEstimate({ cells }: Grade, index: number): Estimate | undefined {
    const [cell, estimate] = [cells[index], this.estimates?.[index]];
    if (cell?.isApproved) return cell;
    return cell && estimate ? (cell.by === 'model' ? cell : estimate) : undefined;
  }

  async correctCheck(question: string | undefined, key: string, value: number | null): Promise<void> {
    await callApi('correctCheck', { essayId: this.#essayId, question, key, value });
    await this.checks.load();
  }
}
