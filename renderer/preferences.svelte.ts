import type { ProofreadTask } from '../main/domain/feedback/proofreading.ts';

interface Preferences {
  hideNames: boolean;
  showInsight: boolean;
  /** Describes the levels of every criterion, not only those of the active one. */
  describeAllCriteria: boolean;
  showSuggestions: boolean;
  /** Null disables proofreading. */
  dialect: ProofreadTask['dialect'] | null;
}

const STORAGE_KEY = 'preferences';
const DIALECT_BY_LOCALE: Record<string, Preferences['dialect']> = {
  'en-GB': 'British',
  'en-AU': 'Australian',
  'en-CA': 'Canadian',
};

/** Persisted in `localStorage`. */
export const preferences = $state<Preferences>({
  hideNames: false,
  showInsight: false,
  describeAllCriteria: false,
  showSuggestions: true,
  dialect: DIALECT_BY_LOCALE[navigator.language] ?? 'American',
  ...(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') as Partial<Preferences>),
});

$effect.root(() => {
  $effect(() => localStorage.setItem(STORAGE_KEY, JSON.stringify(preferences)));
});
