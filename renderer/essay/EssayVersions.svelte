<script lang="ts">
  import type { VersionDetails } from '../../main/domain/submissions/versions.ts';
  import { callApi } from '../api.ts';
  import { getWorkNoun } from '../class/work-noun.ts';
  import Modal from '../components/Modal.svelte';
  import { undoLastStep } from '../history/history.svelte.ts';
  import { showNotice } from '../notice.svelte.ts';
  import PageViewer from '../pages/PageViewer.svelte';
  import { preferences } from '../preferences.svelte.ts';
  import { formatCount } from '../wording.ts';
  import { getNameMask } from './name-mask.ts';

  interface Props {
    label: string;
    versions: VersionDetails[];
    /** Called after a version has been removed that was not current. */
    onremoved: () => Promise<void>;
    /** Called after another version has become current. */
    onreplaced: () => void;
    onclose: () => void;
  }
  const { label, versions, onremoved, onreplaced, onclose }: Props = $props();
  const noun = getWorkNoun();

  const maskName = getNameMask();
  const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  let shownId = $state<number>();
  const shownVersion = $derived(versions.find(({ essayId }) => essayId === shownId));

  const hasAttachments = $derived(versions.some(({ isAttachment }) => isAttachment));

  /** "Version 2" or "Attachment 1". */
  function getName(version: VersionDetails): string {
    const number = versions.filter(({ isAttachment }) => isAttachment === version.isAttachment).indexOf(version) + 1;
    return `${version.isAttachment ? 'Attachment' : 'Version'} ${number}`;
  }

  function formatMarks({ marks, isApproved }: VersionDetails): string {
    if (marks.every((mark) => mark === null)) return isApproved ? 'Approved' : 'Not marked';
    return `Marked ${marks.map((mark) => mark ?? '–').join(' / ')}`;
  }

  async function makeCurrent({ essayId }: VersionDetails, name: string): Promise<void> {
    await callApi('makeVersionCurrent', { essayId });
    showNotice(`${name} now counts for ${label}.`, { undo: undoLastStep });
    onreplaced();
  }

  async function removeVersion({ essayId, isCurrent }: VersionDetails, name: string): Promise<void> {
    await callApi('removeVersion', { essayId });
    showNotice(`Removed ${name.toLowerCase()} of ${label}’s ${noun.current}.`, { undo: undoLastStep });
    if (isCurrent) onreplaced();
    else await onremoved();
  }
</script>

<Modal title="{hasAttachments ? 'Files' : 'Versions'} of {label}’s {noun.current}" wide {onclose}>
  <p class="muted">
    One {hasAttachments ? 'file' : 'version'} counts for the grade. Each keeps its own marks and comments.
  </p>
  <table class="list" aria-label="Versions">
    <tbody>
      {#each versions as version (version.essayId)}
        {const name = $derived(getName(version))}
        <tr>
          <th scope="row">{name}</th>
          <td class="muted file">{preferences.hideNames ? '' : version.file}</td>
          <td class="muted">{dateFormat.format(new Date(version.importedAt))}</td>
          <td class="muted">{version.wordCount === null ? 'No text' : formatCount(version.wordCount, 'word')}</td>
          <td>{formatMarks(version)}</td>
          <td>
            {#if version.isCurrent}<strong>Current</strong>{:else}
              <button
                class="small"
                aria-label={version.isAttachment ? `Score this file: ${name}` : `Make ${name.toLowerCase()} current`}
                onclick={() => makeCurrent(version, name)}
              >
                {version.isAttachment ? 'Score this file' : 'Make current'}
              </button>
            {/if}
          </td>
          <td>
            <button
              class="subtle small"
              aria-label="Read {name.toLowerCase()}"
              aria-pressed={shownId === version.essayId}
              disabled={version.text === null && preferences.hideNames}
              onclick={() => (shownId = shownId === version.essayId ? undefined : version.essayId)}
            >
              Read
            </button>
            {#if version.hasOriginal}<button
                class="subtle small"
                aria-label="Open {name.toLowerCase()}"
                onclick={() => callApi('openOriginal', { essayId: version.essayId })}
              >
                Open
              </button>{/if}
            <button
              class="subtle small"
              aria-label="Remove {name.toLowerCase()}"
              disabled={versions.length === 1}
              onclick={({ detail }) => detail < 2 && removeVersion(version, name)}
            >
              Remove
            </button>
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if shownVersion?.text}
    <h3>{getName(shownVersion)}</h3>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <article aria-label="Text of the version" tabindex="0">{maskName(shownVersion.text)}</article>
  {:else if shownVersion && !preferences.hideNames}
    <h3>{getName(shownVersion)}</h3>
    <div class="pages"><PageViewer sources={[{ ...shownVersion, isAttachment: false }]} /></div>
  {/if}
  {#snippet actions()}<button class="primary" onclick={onclose}>Close</button>{/snippet}
</Modal>

<style>
  th,
  td {
    white-space: nowrap;
  }

  td.file {
    overflow-wrap: anywhere;
    white-space: normal;
  }

  .pages {
    display: flex;
    flex-direction: column;
    height: 60vh;
  }

  article {
    max-width: 52rem;
    outline-offset: -2px;
    font: 1.12rem/1.7 var(--serif);
    white-space: pre-wrap;
  }
</style>
