<script lang="ts">
  import type { EssayView } from '../../main/api/views.ts';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import type { StoredFlag } from '../../main/domain/scoring/predictions.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { formatCount, FLAG_LABELS } from '../wording.ts';
  import { getNameMask } from './name-mask.ts';

  interface Props {
    essay: EssayView;
    flags: StoredFlag[];
    classmates: Grade[];
  }
  const { essay, flags, classmates }: Props = $props();

  const MAX_EXCERPT_LENGTH = 160;
  const PART_NAMES: Record<string, string> = {
    'page-furniture': 'page headers',
    template: 'template',
    unscored: 'other text',
  };

  const maskName = getNameMask();
  const typedNotes = $derived(essay.excludedParts.filter(({ kind }) => kind === 'note'));
  const hiddenPart = $derived(essay.excludedParts.find(({ kind }) => kind === 'hidden'));
  /** What the paper itself does not show. Page headers identify the author in more ways than by name. */
  const excludedParts = $derived(
    preferences.hideNames ? [] : essay.excludedParts.filter(({ kind }) => kind in PART_NAMES),
  );

  function getExcerpt({ start, end }: StoredFlag): string | undefined {
    if (start === null || end === null) return undefined;
    return (
      essay.text?.slice(start, Math.min(end, start + MAX_EXCERPT_LENGTH)) +
      (end - start > MAX_EXCERPT_LENGTH ? '…' : '')
    );
  }
</script>

{#each flags as flag (flag.kind)}
  {const otherGrade = $derived(classmates.find(({ id }) => id === flag.otherId))}
  <div class="card flag" role="note">
    <strong>{FLAG_LABELS[flag.kind].name}</strong>
    {FLAG_LABELS[flag.kind].reason}
    {#if otherGrade}Compare it with {otherGrade.label}’s.{/if}
    {#if getExcerpt(flag)}<p class="muted"><q>{getExcerpt(flag)}</q></p>{/if}
  </div>
{/each}
{#if hiddenPart}
  <div class="card flag" role="note">
    <strong>Hidden text</strong>
    The file has text that cannot be seen on the page, such as white or tiny letters. It is not scored.
    {#if hiddenPart.text.length <= MAX_EXCERPT_LENGTH * 2}<p class="part">{maskName(hiddenPart.text)}</p>
    {:else}<details>
        <summary>{maskName(hiddenPart.text).slice(0, MAX_EXCERPT_LENGTH)}…</summary>
        <p class="part">{maskName(hiddenPart.text)}</p>
      </details>{/if}
  </div>
{/if}
{#each typedNotes as note (note)}
  <div class="card typed" role="note"><strong>Typed beside the file</strong> {maskName(note.text)}</div>
{/each}
{#if essay.quotations.length > 0}
  {const unmatchedQuotations = $derived(essay.quotations.filter(({ isFound }) => !isFound))}
  <details class="muted">
    <summary>
      {formatCount(essay.quotations.length, 'quotation')}: {unmatchedQuotations.length === 0
        ? 'as in the source'
        : `${unmatchedQuotations.length} not found word for word in the source`}
    </summary>
    {#each essay.quotations as quotation (quotation)}<p class="part">
        <q>{maskName(quotation.text)}</q>
        {#if !quotation.isFound}<span class="tag">Not found</span>{/if}
      </p>{/each}
  </details>
{/if}
{#if excludedParts.length > 0}
  <details class="muted">
    <summary>
      Not scored: {[...new Set(excludedParts.map(({ kind }) => PART_NAMES[kind]))].join(', ')}
    </summary>
    {#each excludedParts as part (part)}<p class="part">{part.text}</p>{/each}
  </details>
{/if}

<style>
  .flag {
    padding-block: 0.7rem;
    border-color: transparent;
    background: var(--warning-background);
  }

  .typed {
    padding-block: 0.7rem;
    white-space: pre-line;
  }

  strong {
    margin-right: 0.3em;
  }

  .part {
    margin: 0.4rem 0 0 1rem;
    white-space: pre-line;
  }
</style>
