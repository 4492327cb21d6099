<script lang="ts">
  import { untrack } from 'svelte';
  import type { Requirement, RubricCheck } from '../../main/domain/checks/check.ts';
  import type { Level } from '../../main/domain/rubrics/rubric.ts';
  import Modal from '../components/Modal.svelte';
  import { formatLevelPoints } from '../essay/levels.ts';

  interface Props {
    check: RubricCheck;
    label: string;
    levels: Level[];
    onsave: (check: RubricCheck) => Promise<void>;
    onclose: () => void;
  }
  const { check, label, levels, onsave, onclose }: Props = $props();

  const CHOICES = [
    { name: 'Either', range: {} },
    { name: 'Yes', range: { min: 1 } },
    { name: 'No', range: { max: 0 } },
  ];

  /** Parallel to `levels`. */
  const requirements: Requirement[] = $state(
    untrack(() =>
      levels.map(({ points }) => ({ points, ...check.requirements?.find((each) => each.points === points) })),
    ),
  );
  let termList = $state(untrack(() => (check.kind === 'count' ? (check.terms?.join(', ') ?? '') : '')));
  const hasTerms = $derived(check.kind === 'count' && check.unit === 'terms');
  const isValid = $derived(requirements.every(({ min = 0, max = Infinity }) => min >= 0 && min <= max));

  const getChoiceIndex = ({ min, max }: Requirement): number => (min ? 1 : max !== undefined && max < 1 ? 2 : 0);

  async function saveCheck(): Promise<void> {
    const terms = termList
      .split(/[,;\n]/)
      .map((term) => term.trim())
      .filter(Boolean);
    const stated = $state.snapshot(requirements).filter(({ min, max }) => (min ?? max) !== undefined);
    await onsave({ ...check, ...(hasTerms && { terms }), requirements: stated });
    onclose();
  }

  /** The dialog is inside the rubric's form, which Enter would otherwise submit. */
  function saveOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    if (isValid) void saveCheck();
  }
</script>

<Modal title="What each level needs" medium {onclose}>
  <p>Check: <strong>{label}</strong>. An essay gets a level only if it fits that level’s line.</p>
  {#if hasTerms}
    <label class="field">Terms, separated by commas <textarea bind:value={termList}></textarea></label>
  {/if}
  <table class="list">
    <tbody>
      {#each levels as level, index (index)}
        {const requirement = $derived(requirements[index])}
        {const levelName = $derived(`${formatLevelPoints(level)} ${level.label}`.trim())}
        <tr>
          <th scope="row"><strong>{levelName}</strong> {level.description}</th>
          <td>
            {#if check.kind === 'count'}
              from
              <input
                type="number"
                min="0"
                placeholder="any"
                onkeydown={saveOnEnter}
                aria-label="{levelName}: from"
                bind:value={() => requirement.min, (min) => (requirement.min = min ?? undefined)}
              />
              to
              <input
                type="number"
                min="0"
                placeholder="any"
                onkeydown={saveOnEnter}
                aria-label="{levelName}: to"
                bind:value={() => requirement.max, (max) => (requirement.max = max ?? undefined)}
              />
            {:else}
              <select
                aria-label={levelName}
                bind:value={
                  () => getChoiceIndex(requirement),
                  (choice) => (requirements[index] = { points: level.points, ...CHOICES[choice].range })
                }
              >
                {#each CHOICES as { name }, choice (name)}<option value={choice}>{name}</option>{/each}
              </select>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if !isValid}<p class="warning" role="alert">Each line must run from low to high, starting at 0 or more.</p>{/if}
  {#snippet actions()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button type="button" class="primary" disabled={!isValid} onclick={saveCheck}>Done</button>
  {/snippet}
</Modal>

<style>
  table.list td {
    text-align: right;
    white-space: nowrap;
  }

  input {
    width: 5rem;
    margin-inline: 0.3rem;
  }
</style>
