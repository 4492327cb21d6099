<script lang="ts">
  import type { ClassChoices, ImportGroup } from '../../main/domain/students/import-classes.ts';
  import type { ImportPreview } from '../../main/domain/submissions/preview.ts';
  import { preferences } from '../preferences.svelte.ts';
  import { formatCount } from '../wording.ts';

  interface Props {
    preview: ImportPreview;
    choices: ClassChoices;
    onchoose: (choices: ClassChoices) => void;
  }
  const { preview, choices, onchoose }: Props = $props();

  /** Option values that no class name can have, because names are trimmed. */
  const [NEW_CLASS, NO_CLASS] = [' new', ' none'];
  const MAX_LISTED_CHANGES = 4;

  const { groups, classChanges, classNames } = $derived(preview);
  /** The section for which a new class's name is being typed. */
  let namingSection = $state<string>();
  const sections = $derived(groups.filter(({ section }) => section !== ''));
  const canSplit = $derived(
    sections.length > 1 && new Set(sections.map(({ className }) => className)).size < sections.length,
  );

  function chooseClasses(entries: [section: string, className: string | null][]): void {
    namingSection = undefined;
    onchoose({ ...choices, classNames: { ...choices.classNames, ...Object.fromEntries(entries) } });
  }

  function selectOption({ section }: ImportGroup, value: string): void {
    if (value === NEW_CLASS) namingSection = section;
    else chooseClasses([[section, value === NO_CLASS ? null : value]]);
  }

  function finishNaming({ section }: ImportGroup, name: string): void {
    if (name.trim()) chooseClasses([[section, name.trim()]]);
    else namingSection = undefined;
  }
</script>

<div class="row groups">
  {#each groups as group (group.section)}
    {const title = $derived(groups.length === 1 ? 'Class' : group.section || 'No section')}
    <label class="row">
      {title}{#if groups.length > 1}<span class="muted">({group.studentCount}) in</span>{/if}
      {#if namingSection === group.section}
        <input
          aria-label="New class"
          placeholder="English 10, period 4"
          value={group.section && group.proposedName}
          onblur={({ currentTarget }) => finishNaming(group, currentTarget.value)}
          onkeydown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
          {@attach (input) => input.focus()}
        />
      {:else}
        <select
          aria-label={groups.length > 1 ? `Class for ${title}` : 'Class of these students'}
          value={group.needsChoice ? '' : (group.className ?? NO_CLASS)}
          onchange={({ currentTarget }) => selectOption(group, currentTarget.value)}
        >
          <option value="" hidden>Choose…</option>
          {#each new Set([...classNames, ...[group.className ?? []].flat()]) as name (name)}<option>
              {name}
            </option>{/each}
          <option value={NEW_CLASS}>A new class…</option>
          {#if preview.hasSeveralClasses}<option value={NO_CLASS}>Several classes</option>{/if}
        </select>
      {/if}
    </label>
  {/each}
  {#if canSplit}
    <button onclick={() => chooseClasses(sections.map(({ section, proposedName }) => [section, proposedName]))}>
      Make a class of each section
    </button>
  {:else if groups.some(({ needsChoice }) => needsChoice)}
    <p class="warning">
      {groups.some(({ isMixed }) => isMixed)
        ? 'Some of these students are new here. Which class do they join?'
        : 'These students are new here. Which class are they in?'}
    </p>
  {/if}
</div>
{#if classChanges.length > 0}
  <label>
    <input
      type="checkbox"
      checked={classChanges.some(({ isMoved }) => isMoved)}
      onchange={({ currentTarget }) => onchoose({ ...choices, shouldMove: currentTarget.checked })}
    />
    Move {#if preferences.hideNames || classChanges.length > MAX_LISTED_CHANGES}
      {formatCount(classChanges.length, 'student')} from {[
        ...new Set(classChanges.map((change) => change.fromClassName)),
      ].join('; ')}
    {:else}
      {classChanges
        .map((change) => `${change.student} from ${change.fromClassName} to ${change.toClassName}`)
        .join('; ')}
    {/if}
  </label>
{/if}

<style>
  .groups {
    flex-wrap: wrap;
    gap: 0.4rem 1.4rem;
    /* Room for the focus ring inside the dialog's scroller. */
    padding-top: 3px;
  }

  select,
  input:not([type]) {
    max-width: 18rem;
    padding-block: 0.25rem;
  }
</style>
