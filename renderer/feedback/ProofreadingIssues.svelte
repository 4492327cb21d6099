<script lang="ts">
  import type { ProofreadingIssue } from '../../main/domain/feedback/proofreading.ts';
  import { callApi } from '../api.ts';
  import { MASK_CHARACTER } from '../class/anonymity.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import type { Passage } from '../essay/highlight-edits.ts';
  import { getNameMask } from '../essay/name-mask.ts';
  import { Loader } from '../loader.svelte.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { DIALECT_NAMES, formatIssueComment } from './proofreading-wording.ts';

  interface Props {
    essayId: number;
    text: string;
    onfound: (issues: ProofreadingIssue[]) => void;
    onlocate: (passage: Passage) => void;
    oncomment: (passage: Passage, body: string) => void;
  }
  const { essayId, text, onfound, onlocate, oncomment }: Props = $props();

  /** Avoids proofreading an essay that is skipped within this delay. */
  const DEBOUNCE_MS = 200;

  const issues = new Loader(() => callApi('proofreadEssay', { essayId, dialect: preferences.dialect! }));
  const maskName = getNameMask();
  /** A suggestion for a hidden name would spell it out, or nearly. */
  const visibleIssues = $derived(
    issues.value?.filter(
      ({ start, end, message }) =>
        !preferences.hideNames || (!text.slice(start, end).includes(MASK_CHARACTER) && maskName(message) === message),
    ),
  );

  $effect(() => {
    if (!preferences.dialect) return;
    const timer = setTimeout(issues.load, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    onfound((preferences.dialect && visibleIssues) || []);
    return () => onfound([]);
  });
</script>

<select aria-label="Spelling and grammar suggestions" bind:value={preferences.dialect}>
  {#each DIALECT_NAMES as dialect (dialect)}<option value={dialect}>{dialect} English</option>{/each}
  <option value={null}>Suggestions off</option>
</select>
{#if preferences.dialect}
  <p class="muted">Possible slips. The checker misses many and can be wrong. They change no score.</p>
  <LoadingStatus loader={issues} text="Checking on this computer…" />
  {#each visibleIssues ?? [] as issue (issue)}
    <div class="row">
      <button class="subtle passage grow" title={issue.message} onclick={() => onlocate(issue)}>
        <span>{text.slice(issue.start, issue.end)}</span>
        <span class="muted">{issue.replacement ? `Perhaps “${issue.replacement}”` : `Perhaps: ${issue.message}`}</span>
      </button>
      <button
        class="subtle small"
        aria-label="Comment on “{text.slice(issue.start, issue.end)}”"
        onclick={() => oncomment(issue, formatIssueComment(issue))}
      >
        Comment
      </button>
    </div>
  {/each}
  {#if visibleIssues?.length === 0}<p>It noticed none in this essay.</p>{/if}
{/if}
