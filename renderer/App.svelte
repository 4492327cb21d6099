<script lang="ts">
  import { onMount } from 'svelte';
  import { CallError, onAlert, onCommand } from './api.ts';
  import NoticeBar from './components/NoticeBar.svelte';
  import Recovery from './data/Recovery.svelte';
  import { workspaceError } from './data/workspace-error.svelte.ts';
  import { describeError } from './errors.ts';
  import { handleUndoShortcut, runUndoCommand, trackEditedField } from './history/undo-shortcuts.ts';
  import { setAssignmentOpener, type AssignmentEntry } from './navigation.ts';
  import { notices, showNotice } from './notice.svelte.ts';
  import { preferences } from './preferences.svelte.ts';
  import AssignmentScreen from './screens/AssignmentScreen.svelte';
  import DataScreen from './screens/DataScreen.svelte';
  import Home from './screens/Home.svelte';
  import MarkbookScreen, { type MarkbookLocation } from './screens/MarkbookScreen.svelte';
  import NewAssignment from './screens/NewAssignment.svelte';
  import TrashScreen from './screens/TrashScreen.svelte';
  import { suppressRepeatedClick, suppressRepeatedEnter } from './single-activation.ts';

  let screen = $state.raw<'home' | 'new' | 'data' | 'trash' | AssignmentEntry | { markbook: MarkbookLocation }>('home');

  const showHome = (): void => void (screen = 'home');
  const showMarkbook = (markbook: MarkbookLocation): void => void (screen = { markbook });
  const openAssignment = setAssignmentOpener((entry) => void (screen = entry));

  /** Fires `change` on a field that is being edited, which navigating by the menu or quitting would not do. */
  const commitFocusedField = (): void => (document.activeElement as HTMLElement | null)?.blur();

  onMount(() =>
    onCommand((command) => {
      if (command === 'names') preferences.hideNames = !preferences.hideNames;
      else if (command === 'find') document.querySelector<HTMLElement>('input[type="search"]')?.focus();
      else if (command === 'undo' || command === 'redo') runUndoCommand(command);
      else {
        commitFocusedField();
        screen = command;
      }
    }),
  );

  onMount(() =>
    onAlert((alert) => {
      if (alert.type === 'workspace-error') workspaceError.isDetected = true;
      else showNotice(alert.message, { isError: alert.type === 'failed' });
    }),
  );

  function handleRejection(event: PromiseRejectionEvent): void {
    const error: unknown = event.reason;
    event.preventDefault();
    if (!(error instanceof CallError && error.isCancelled)) showNotice(describeError(error), { isError: true });
  }

  /** An event without an `error` is a browser's warning, such as one about a ResizeObserver loop. */
  function handleUncaughtError(event: Event): void {
    const error: unknown = (event as ErrorEvent).error;
    if (error) showNotice(describeError(error), { isError: true });
  }

  // The notice on screen may name a student.
  $effect(() => {
    if (preferences.hideNames) notices.current = null;
  });
</script>

<svelte:window
  onbeforeunload={commitFocusedField}
  onunhandledrejection={handleRejection}
  onerror={handleUncaughtError}
  onclickcapture={suppressRepeatedClick}
  onkeydowncapture={suppressRepeatedEnter}
  onkeydown={handleUndoShortcut}
  oninput={trackEditedField}
  onfocusin={trackEditedField}
/>

{#if workspaceError.isDetected}
  <Recovery onrecovered={() => ([workspaceError.isDetected, screen] = [false, 'home'])} />
{:else if screen === 'home'}
  <Home
    onmarkbook={(classId) => showMarkbook({ classId })}
    onnew={() => (screen = 'new')}
    ondata={() => (screen = 'data')}
    ontrash={() => (screen = 'trash')}
  />
{:else if screen === 'data'}
  <DataScreen onhome={showHome} />
{:else if screen === 'trash'}
  <TrashScreen onhome={showHome} />
{:else if screen === 'new'}
  <NewAssignment oncreated={(id, shouldCheckRubric) => openAssignment({ id, shouldCheckRubric })} oncancel={showHome} />
{:else if 'markbook' in screen}
  <MarkbookScreen location={screen.markbook} onreturn={showMarkbook} onhome={showHome} />
{:else}
  {#key screen}<AssignmentScreen entry={screen} onhome={showHome} />{/key}
{/if}
<NoticeBar />
