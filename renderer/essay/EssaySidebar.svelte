<script lang="ts" module>
  const TABS = ['Draft', 'Outline', 'Source', 'Comments', 'Spelling'] as const;
  export type SidebarTab = (typeof TABS)[number];
</script>

<script lang="ts">
  import type { ProofreadingIssue } from '../../main/domain/feedback/proofreading.ts';
  import type { Grade } from '../../main/domain/grades/grade.ts';
  import { callApi } from '../api.ts';
  import Tabs from '../components/Tabs.svelte';
  import ProofreadingIssues from '../feedback/ProofreadingIssues.svelte';
  import type { DraftState } from '../finals/draft-state.svelte.ts';
  import DraftPanel from '../finals/DraftPanel.svelte';
  import { showNotice } from '../notice.svelte.ts';
  import type { LoadedEssay } from './essay-cursor.svelte.ts';
  import type { Passage } from './highlight-edits.ts';
  import Outline from './Outline.svelte';
  import PassageComments from './PassageComments.svelte';
  import SourceLinks from './SourceLinks.svelte';
  import SuggestedComments from './SuggestedComments.svelte';

  interface Props {
    essay: LoadedEssay;
    grade: Grade | undefined;
    text: string;
    /** False for the narrative genre, which has no argument structure. */
    hasOutline: boolean;
    hasSource: boolean;
    draft: DraftState;
    tab: SidebarTab;
    onissues: (issues: ProofreadingIssue[]) => void;
    onlocate: (passage: Passage) => void;
    onchanged: () => Promise<void>;
  }
  let {
    essay,
    grade,
    text,
    hasOutline,
    hasSource,
    draft,
    tab = $bindable(),
    onissues,
    onlocate,
    onchanged,
  }: Props = $props();

  const tabs = $derived(
    TABS.filter(
      (name) =>
        ({ Draft: draft.isFinal, Outline: hasOutline, Source: hasSource, Comments: true, Spelling: true })[name],
    ),
  );
  let newestCommentId = $state<number>();

  /** If `body` is empty, focuses the new comment's field. Otherwise the tab does not change. */
  export async function addComment({ partIndex, start, end }: Passage, body: string): Promise<void> {
    const id = await callApi('addComment', { essayId: essay.id, partIndex, start, end, body });
    await onchanged();
    if (body) showNotice('Comment added.');
    else [tab, newestCommentId] = ['Comments', id];
  }
</script>

<aside aria-label="Notes on the essay">
  <div class={['tab-bar', { compact: tabs.length > 3 }]}>
    <Tabs label="Notes" names={tabs} bind:current={tab} />
  </div>
  <div class="scroller stack">
    {#if tab === 'Draft'}
      <DraftPanel {draft} {onlocate} />
    {:else if tab === 'Outline'}
      {#if essay.spans && grade}<Outline {text} spans={essay.spans} {grade} {onlocate} oncomment={addComment} />
      {:else}<p class="muted">The outline shows once the essay has been read.</p>{/if}
    {:else if tab === 'Source'}
      <SourceLinks essayId={essay.id} {text} {onlocate} />
    {:else if tab === 'Comments'}
      <PassageComments {essay} {text} focusedId={newestCommentId} {onlocate} {onchanged} />
    {:else}
      <ProofreadingIssues essayId={essay.id} {text} onfound={onissues} {onlocate} oncomment={addComment} />
    {/if}
  </div>
  <SuggestedComments {essay} {text} {onlocate} {onchanged} />
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(16rem, 20vw, 24rem);
    border-right: 1px solid var(--border);
    background: var(--background);
    font-size: 0.9rem;
  }

  .tab-bar {
    --tab-padding: 0.4rem;
    min-height: 2.7rem;
    padding: 0.2rem 0.4rem;
    border-bottom: 1px solid var(--border);
  }

  .compact {
    --tab-padding: 0.1rem;
    padding-inline: 0.2rem;
    font-size: 0.82rem;
  }

  .scroller {
    grid-auto-rows: max-content;
    gap: 0.6rem;
    padding: 0.8rem;
    scrollbar-gutter: auto;
  }
</style>
