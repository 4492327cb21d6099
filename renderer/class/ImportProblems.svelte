<script lang="ts">
  import type { Problem } from '../../main/domain/submissions/extraction.ts';
  import { formatCount } from '../wording.ts';

  interface Props {
    problems: Problem[];
    /** Hides file names and messages, which often contain a student's name. */
    hideDetails?: boolean;
    ondismiss?: () => void;
  }
  const { problems, hideDetails, ondismiss }: Props = $props();
</script>

<section class="card" aria-label="Import problems">
  <div class="row">
    <h2 class="grow">{formatCount(problems.length, 'problem')} with the files</h2>
    {#if ondismiss}<button class="subtle" onclick={ondismiss}>Dismiss</button>{/if}
  </div>
  {#if hideDetails}
    <p>Untick “Hide names” to see which.</p>
  {:else}
    <ul>
      {#each problems as problem (problem)}<li><strong>{problem.file}</strong> {problem.message}</li>{/each}
    </ul>
  {/if}
</section>

<style>
  section {
    padding-top: 0.6rem;
    border-color: transparent;
    background: var(--warning-background);
  }

  ul {
    max-height: 9rem;
    padding: 0;
    overflow: auto;
    list-style: none;
  }

  strong {
    margin-right: 0.4em;
    font-weight: 600;
  }
</style>
