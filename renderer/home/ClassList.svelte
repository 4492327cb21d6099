<script lang="ts">
  import type { AssignmentSummary } from '../../main/domain/assignments/assignment.ts';
  import ClassSection from './ClassSection.svelte';
  import { onceVisible } from './once-visible.ts';

  interface Props {
    assignments: AssignmentSummary[];
    onmarkbook: (classId: number) => void;
    onchanged: () => Promise<void>;
  }
  const { assignments, onmarkbook, onchanged }: Props = $props();

  /** The number of classes that each step of the infinite scroll adds. */
  const PAGE_SIZE = 6;

  let renderedCount = $state(PAGE_SIZE);
  const collator = new Intl.Collator(undefined, { numeric: true });
  const classes = $derived(
    [...Map.groupBy(assignments, ({ classId }) => classId).values()].sort(([a], [b]) =>
      collator.compare(a.className, b.className),
    ),
  );
</script>

{#each classes.slice(0, renderedCount) as classAssignments (classAssignments[0].classId)}
  <ClassSection assignments={classAssignments} {onmarkbook} {onchanged} />
{/each}
{#if renderedCount < classes.length}
  {#key renderedCount}<div {@attach onceVisible(() => (renderedCount += PAGE_SIZE))}></div>{/key}
{/if}
