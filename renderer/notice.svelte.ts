export interface Notice {
  text: string;
  isError?: boolean;
  undo?: () => Promise<unknown>;
  redo?: () => Promise<unknown>;
}

const NOTICE_DURATION_MS = 5000;

export const notices = $state<{ current: Notice | null }>({ current: null });
let timer: number | undefined;

/** A notice with `isError` or `undo` has no timeout. */
export function showNotice(text: string, options: Omit<Notice, 'text'> = {}): void {
  clearTimeout(timer);
  notices.current = { text, ...options };
  if (!options.isError && !options.undo) timer = window.setTimeout(() => (notices.current = null), NOTICE_DURATION_MS);
}

/** Called when a step is recorded, after which a notice's Undo or Redo would no longer match its text. */
export function dismissHistoryNotice(): void {
  if (notices.current?.undo || notices.current?.redo) notices.current = null;
}
