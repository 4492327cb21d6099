<script lang="ts">
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import type { Criterion } from '../../main/domain/rubrics/rubric.ts';

  interface Props {
    criteria: Criterion[];
    cells: Grade['cells'];
  }
  const { criteria, cells }: Props = $props();
</script>

<!-- The active criterion's descriptions can push the others out of view, and an approval covers them all. -->
<ul class="muted" aria-label="Scores on every row">
  {#each criteria as { name }, index (name)}
    <li title={name}><span>{name}</span> <strong>{cells[index]?.score ?? '–'}</strong></li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    column-gap: 0.8rem;
    padding: 0.25rem 1.1rem 0.25rem 1.3rem;
    border-top: 1px solid var(--border);
    font-size: 0.86rem;
  }

  li {
    display: flex;
    gap: 0.3em;
  }

  span {
    max-width: 7.5rem;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  strong {
    color: var(--text);
  }
</style>
