<script lang="ts">
  import Modal from '../components/Modal.svelte';
  import { ESSAY_KEYS } from './key-list.ts';

  interface Props {
    isRow: boolean;
    onclose: () => void;
  }
  const { isRow, onclose }: Props = $props();
</script>

<Modal title="Keys" medium {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <table class="list" tabindex="0">
    <tbody>
      {#each ESSAY_KEYS as { keys, action, rowAction = action }, index (index)}
        <tr>
          <th scope="row">
            {#each keys as key (key)}<kbd>{key}</kbd>{/each}
          </th>
          <td>{isRow ? rowAction : action}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#snippet actions()}<button class="primary" onclick={onclose}>Close</button>{/snippet}
</Modal>

<style>
  table {
    outline: none;
  }

  th {
    white-space: nowrap;
  }

  kbd {
    margin-right: 0.3rem;
  }
</style>
