<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import { onMount, untrack } from 'svelte';
  import type { ClassView } from '../../main/api/views.ts';
  import type { ImportPreview } from '../../main/domain/submissions/preview.ts';
  import AgreementTab, { type AgreementSection } from '../agreement/AgreementTab.svelte';
  import QuestionsTab from '../answers/QuestionsTab.svelte';
  import { callApi, onEvent, previewDroppedFiles } from '../api.ts';
  import DetailsTab from '../class/DetailsTab.svelte';
  import EssaysTab from '../class/EssaysTab.svelte';
  import type { Sort } from '../class/order.ts';
  import { setWorkNoun } from '../class/work-noun.ts';
  import LoadingStatus from '../components/LoadingStatus.svelte';
  import Tabs from '../components/Tabs.svelte';
  import EssayScreen from '../essay/EssayScreen.svelte';
  import type { EssayQueue } from '../essay/queue.ts';
  import ExportTab from '../export/ExportTab.svelte';
  import AssignmentLinks from '../finals/AssignmentLinks.svelte';
  import DraftField from '../finals/DraftField.svelte';
  import { addHistoryListener, undoState } from '../history/history.svelte.ts';
  import ImportDialog from '../import/ImportDialog.svelte';
  import { Loader } from '../loader.svelte.ts';
  import type { AssignmentEntry } from '../navigation.ts';
  import ClassBar from '../roster/ClassBar.svelte';
  import RosterDialog from '../roster/RosterDialog.svelte';
  import RubricEditor from '../rubric/RubricEditor.svelte';
  import { trainingMonitor } from '../training/training-monitor.svelte.ts';
  import TrainingTab from '../training/TrainingTab.svelte';
  import { AssignmentState } from './assignment-state.svelte.ts';

  interface Props {
    entry: AssignmentEntry;
    onhome: () => void;
  }
  const { entry, onhome }: Props = $props();
  const { id, shouldCheckRubric, back, essayId, preview: initialPreview = null } = untrack(() => entry);

  const ESSAY_TABS = ['Essays', 'Agreement', 'Training', 'Rubric', 'Details', 'Export'] as const;
  const WORKSHEET_TABS = ['Students', 'Questions', 'Agreement', 'Rubric', 'Details', 'Export'] as const;
  type Tab = (typeof ESSAY_TABS)[number] | (typeof WORKSHEET_TABS)[number];

  const assignmentState = new AssignmentState(id);
  const { load, loadGrade, loadWithDraft, discardDraft } = assignmentState;

  let chosenTab = $state<Tab>(shouldCheckRubric ? 'Rubric' : 'Essays');
  let agreementSection = $state<AgreementSection>('Overview');
  let queue = $state.raw<EssayQueue | undefined>(
    essayId === undefined ? undefined : { purpose: 'browse', ids: [essayId], startIndex: 0 },
  );
  let preview = $state.raw<ImportPreview | null>(initialPreview);
  let sort = $state<Sort>({ key: 'student', descending: false });
  const view = $derived(assignmentState.view);
  let chosenClassId = $state(untrack(() => entry.classId));
  /** Undefined for all classes, also once the chosen one has left the assignment or is the only one. */
  const classId = $derived.by(() => {
    const classes = view?.assignment.assignedClasses ?? [];
    return classes.length > 1 ? classes.find((assigned) => assigned.id === chosenClassId)?.id : undefined;
  });
  /** Undefined while the roster is closed. */
  let rosterClassId = $state<number | null>();
  const tabs: readonly Tab[] = $derived(view?.isMarkedByQuestion ? WORKSHEET_TABS : ESSAY_TABS);
  const tab = $derived(tabs.includes(chosenTab) ? chosenTab : tabs[0]);
  /** `view`, frozen while an essay is open, so that a mark does not re-render the hidden tabs. */
  let tabView = $state.raw<ClassView>();
  const initialLoader = new Loader(loadWithDraft);

  setWorkNoun({
    get current() {
      return view?.isMarkedByQuestion ? 'worksheet' : 'essay';
    },
  });

  $effect.pre(() => {
    if (!queue) tabView = view;
  });

  /** A newly activated model triggers rescoring, whichever tab is open. */
  const hasNewModel = $derived(trainingMonitor.training?.result?.replaced ?? false);
  $effect(() => {
    if (hasNewModel) void callApi('refreshScores', { id });
  });

  onMount(() => {
    void initialLoader.load().then(() => {
      // The class's own view would hide the essays of no known class.
      if (view?.grades.some((grade) => grade.classId === null)) chosenClassId = undefined;
      return assignmentState.prepareScores();
    });
    return onEvent((event) => assignmentState.handleEvent(event));
  });

  $effect(() => void assignmentState.saveDraft());

  $effect(() => {
    if (tab !== 'Agreement') agreementSection = 'Overview';
  });

  const isEditingRubric = $derived(tab === 'Rubric');
  $effect(() => (isEditingRubric ? () => void assignmentState.applyWordingEdits() : undefined));

  /** The reverted step may be the one that created this assignment or restored it from the trash. */
  async function reloadAfterRevert(): Promise<void> {
    const assignments = await callApi('listAssignments');
    if (assignments.some((assignment) => assignment.id === id)) await loadWithDraft();
    else onhome();
  }
  onMount(() => addHistoryListener({ reload: reloadAfterRevert }));

  async function handleDrop(event: DragEvent): Promise<void> {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || preview) return;
    event.preventDefault();
    [chosenTab, queue, rosterClassId] = [tabs[0], undefined, undefined];
    preview = await previewDroppedFiles(id, files);
  }

  async function handlePaste({ target, clipboardData }: ClipboardEvent): Promise<void> {
    const text = clipboardData?.getData('text/plain');
    if (!text || tab !== tabs[0] || queue || preview || target instanceof HTMLInputElement) return;
    if (rosterClassId !== undefined) return;
    preview = await callApi('pasteEssay', { id, text });
  }

  /** A file that lists no more than one section belongs to `className`. */
  async function importRoster(className: string): Promise<void> {
    const groups = (await callApi('chooseEssays', { id, from: 'essay-files' }))?.groups;
    if (!groups) return;
    const choices = { classNames: groups.length === 1 ? { [groups[0].section]: className } : {} };
    [preview, rosterClassId] = [await callApi('chooseImportClasses', { choices }), undefined];
  }

  function closeOverlays(): Promise<void> {
    // An import of worksheets may have changed the rubric.
    const reload = preview ? loadWithDraft : load;
    // The chosen class would hide the essays that an import gives to another.
    const chosenName = view?.assignment.assignedClasses.find((assigned) => assigned.id === classId)?.name;
    if (preview?.groups.some(({ className }) => className !== chosenName)) chosenClassId = undefined;
    [queue, preview, rosterClassId] = [undefined, null, undefined];
    return reload();
  }
</script>

<svelte:window
  onbeforeunload={() => void assignmentState.applyWordingEdits()}
  ondragover={(event) => event.preventDefault()}
  ondrop={handleDrop}
  onpaste={handlePaste}
/>

{#if preview}<ImportDialog bind:preview finalTitle={view?.links.finals.at(-1)?.title} onclose={closeOverlays} />{/if}

{#if view && rosterClassId !== undefined}
  <RosterDialog classId={rosterClassId} assignment={view.assignment} onimport={importRoster} onclose={closeOverlays} />
{/if}

{#if view && queue}
  <EssayScreen
    {view}
    {queue}
    onchanged={loadGrade}
    onclose={essayId !== undefined && back && !tabView ? back.navigate : closeOverlays}
  />
{/if}
{#if tabView && assignmentState.rubricDraft}
  {const view = $derived(tabView)}
  <!-- Stays mounted while an essay is open, to preserve the table's scroll position. -->
  <div class="screen" inert={queue !== undefined}>
    <header class="row">
      <button class="subtle" aria-label={back?.label ?? 'Your classes'} onclick={back?.navigate ?? onhome}>
        <ChevronLeft size={18} />
      </button>
      <div class="grow">
        <ClassBar
          {view}
          bind:classId={() => classId, (next) => (chosenClassId = next)}
          onroster={(next) => (rosterClassId = next)}
          ondetails={() => (chosenTab = 'Details')}
        >
          <AssignmentLinks {view} {classId} />
        </ClassBar>
        <h1>{view.assignment.title}</h1>
      </div>
      <Tabs label="Assignment" names={tabs} bind:current={() => tab, (name) => (chosenTab = name)} />
    </header>
    {#if assignmentState.hasRubricEdits && !isEditingRubric}
      <p class="row draft-note">
        Your changes to the rubric are kept, but not in use until you save it.
        <button onclick={() => (chosenTab = 'Rubric')}>Finish editing</button>
      </p>
    {/if}
    {#key tab}
      <main class="scroller">
        <div class={['page', { table: tab === tabs[0] }]}>
          {#if tab === tabs[0]}
            <EssaysTab
              {view}
              {classId}
              bind:sort
              onqueue={(next) => (queue = next)}
              onagreement={() => (chosenTab = 'Agreement')}
              onexport={() => (chosenTab = 'Export')}
              onquestions={() => (chosenTab = 'Questions')}
              onpreview={(next) => (preview = next)}
              onchanged={load}
              onrubricchanged={loadWithDraft}
            />
          {:else if tab === 'Questions'}
            <QuestionsTab
              {view}
              isActive={!queue}
              onqueue={(next) => (queue = next)}
              onrubric={() => (chosenTab = 'Rubric')}
              onexport={() => (chosenTab = 'Export')}
            />
          {:else}
            <!-- These tabs copy stored values into their fields, so an undo mounts them again. -->
            {#key undoState.revision}
              {#if tab === 'Agreement'}
                <AgreementTab {view} bind:section={agreementSection} onqueue={(next) => (queue = next)} />
              {:else if tab === 'Training'}
                <TrainingTab assignment={view.assignment} />
              {:else if tab === 'Rubric'}
                <RubricEditor
                  assignment={view.assignment}
                  answerTitles={view.answerTitles}
                  bind:draft={assignmentState.rubricDraft}
                  onsaved={loadWithDraft}
                  ondiscard={discardDraft}
                />
              {:else if tab === 'Export'}
                <ExportTab {view} bind:classId={() => classId, (next) => (chosenClassId = next)} onchanged={load} />
              {:else}
                <DetailsTab assignment={view.assignment} onchanged={load} />
                <DraftField {view} onchanged={load} />
              {/if}{/key}{/if}
        </div>
      </main>
    {/key}
  </div>
{:else if !view}
  <main><LoadingStatus loader={initialLoader}><button onclick={onhome}>Your classes</button></LoadingStatus></main>
{/if}

<style>
  .screen {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .screen[inert] {
    visibility: hidden;
  }

  header {
    padding: 0.4rem 2rem 0.4rem 0.8rem;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }

  .draft-note {
    justify-content: center;
    padding: 0.4rem 2rem;
    background: var(--warning-background);
  }

  .page.table {
    max-width: 102rem;
    padding-top: 0.7rem;
  }

  h1 {
    overflow: hidden;
    font-size: 1.35rem;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
