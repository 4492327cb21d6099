<script lang="ts" generics="Name extends string">
  interface Props {
    label: string;
    names: readonly Name[];
    current: Name;
  }
  let { label, names, current = $bindable() }: Props = $props();
</script>

<nav aria-label={label}>
  {#each names as name (name)}
    <button class="subtle" aria-current={current === name ? 'page' : undefined} onclick={() => (current = name)}>
      {name}
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0.2rem;
  }

  nav button {
    padding-inline: var(--tab-padding, 0.8rem);
  }

  nav [aria-current] {
    background: var(--surface-muted);
    color: var(--text);
  }
</style>
