<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import PQueue from 'p-queue';
  import { untrack } from 'svelte';
  import type { ClassView } from '../../main/api/views.ts';
  import type { GradingPolicy } from '../../main/domain/grades/final-grade.ts';
  import { callApi } from '../api.ts';
  import { getWorkNoun } from '../class/work-noun.ts';
  import { describeError } from '../errors.ts';
  import { showNotice } from '../notice.svelte.ts';

  interface Props {
    view: ClassView;
    onchanged: () => Promise<void>;
  }
  const { view, onchanged }: Props = $props();
  const noun = getWorkNoun();

  type Setting = keyof GradingPolicy;

  let savedPolicy = untrack(() => view.assignment.policy);
  let policy = $state(structuredClone(savedPolicy));
  let errors = $state<Partial<Record<Setting, string>>>({});
  const saveQueue = new PQueue({ concurrency: 1 });

  // Follows a policy that was changed elsewhere.
  $effect(() => {
    const stored = view.assignment.policy;
    if (saveQueue.pending > 0 || JSON.stringify(stored) === JSON.stringify(savedPolicy)) return;
    [savedPolicy, policy, errors] = [stored, structuredClone(stored), {}];
  });

  /** Each setting is saved separately, so that an invalid one loses no other. A row without a letter is no rule yet. */
  function saveSetting(setting: Setting): Promise<void> {
    const edited = $state.snapshot({ ...policy, letters: policy.letters.filter(({ letter }) => letter.trim()) });
    return saveQueue.add(async () => {
      const letters = edited.letters.map(({ letter, from }) => ({ letter: letter.trim(), from }));
      const updated = { ...savedPolicy, [setting]: { ...edited, letters }[setting] };
      try {
        await callApi('changePolicy', { id: view.assignment.id, policy: updated });
        [savedPolicy, errors[setting]] = [updated, undefined];
        await onchanged();
      } catch (error) {
        errors[setting] = describeError(error);
      }
    });
  }

  /** Resolves to whether the rules on screen are the stored ones, and shows a notice if not. */
  export async function checkSaved(): Promise<boolean> {
    await saveQueue.onIdle();
    const message = Object.values(errors).find(Boolean);
    if (message) showNotice(`Nothing was exported. ${message}`, { isError: true });
    return !message;
  }

  function addAnchor(): Promise<void> {
    const share = Math.min(1, ...policy.curve.map((anchor) => anchor.share)) * 0.75;
    policy.curve.push({ share, percent: Math.round(100 * share) });
    return saveSetting('curve');
  }

  function removeItem(setting: 'curve' | 'letters', index: number): Promise<void> {
    policy[setting].splice(index, 1);
    return saveSetting(setting);
  }

  /** An empty field gives NaN, which is rejected, and not a share of zero. */
  const toShare = (points: number | null): number => (points ?? NaN) / view.maxTotal;
  const toPoints = (share: number): number | null =>
    Number.isNaN(share) ? null : Number((share * view.maxTotal).toFixed(2));
</script>

{#snippet errorMessage(setting: Setting)}
  {#if errors[setting]}<p class="error" role="alert">{errors[setting]}</p>{/if}
{/snippet}

<form class="card stack" aria-label="Final grade" novalidate onsubmit={(event) => event.preventDefault()}>
  <h2>From points to a grade</h2>
  <div class="field" onchange={() => saveSetting('curve')}>
    Percentage
    <p class="muted">
      {view.maxTotal} points is 100% and 0 is 0%. Say what other totals are worth, and those between follow in a straight
      line.
    </p>
    {#each policy.curve as anchor, index (anchor)}
      <div class="row muted">
        <input
          type="number"
          step="any"
          min="0"
          max={view.maxTotal}
          required
          aria-label="Points"
          bind:value={() => toPoints(anchor.share), (points) => (anchor.share = toShare(points))}
        />
        points are worth
        <input type="number" step="any" min="0" required aria-label="Percent" bind:value={anchor.percent} />%
        <button type="button" class="subtle" aria-label="Remove this total" onclick={() => removeItem('curve', index)}>
          <X size={14} />
        </button>
      </div>
    {/each}
    {@render errorMessage('curve')}
    <div>
      <button type="button" class="subtle" onclick={addAnchor}><Plus size={14} /> Set what a total is worth</button>
    </div>
  </div>
  <div class="field" onchange={() => saveSetting('letters')}>
    Letters
    <div class="letters">
      {#each policy.letters as boundary, index (boundary)}
        <div class="row muted">
          <input required aria-label="Letter" bind:value={boundary.letter} /> from
          <input
            type="number"
            step="any"
            required
            aria-label="Lowest percentage for {boundary.letter}"
            bind:value={boundary.from}
          />%
          <button
            type="button"
            class="subtle"
            aria-label="Remove {boundary.letter}"
            onclick={() => removeItem('letters', index)}
          >
            <X size={14} />
          </button>
        </div>
      {/each}
      <div>
        <button type="button" class="subtle" onclick={() => policy.letters.push({ letter: '', from: 50 })}>
          <Plus size={14} /> Add a letter
        </button>
      </div>
    </div>
    {#if policy.letters.some(({ letter }) => !letter.trim())}<p class="muted">
        A row without a letter is not used.
      </p>{/if}
    {@render errorMessage('letters')}
  </div>
  <label class="field" onchange={() => saveSetting('latePenalty')}>
    Late work
    <span class="row muted">
      <input type="number" step="any" min="0" max="100" required bind:value={policy.latePenalty} /> percentage points
      off a day. Each {noun.current} shows its days late.
    </span>
  </label>
  {@render errorMessage('latePenalty')}
  <label onchange={() => saveSetting('allowsExtraCredit')}>
    <input type="checkbox" bind:checked={policy.allowsExtraCredit} /> Allow extra credit
    <span class="muted">(“My total” may go above {view.maxTotal})</span>
  </label>
  {@render errorMessage('allowsExtraCredit')}
</form>

<style>
  form input:required {
    width: 4.4rem;
    padding-block: 0.2rem;
    color: var(--text);
  }

  .error {
    color: var(--warning);
  }

  .letters {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr));
  }
</style>
