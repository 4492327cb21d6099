import type { Attachment } from 'svelte/attachments';

/** Calls `callback` once, when the element comes within `scrollMargin` of the visible area. */
export function onceVisible(callback: () => unknown): Attachment {
  return (element) => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        callback();
      },
      { scrollMargin: '150px' },
    );
    observer.observe(element);
    return () => observer.disconnect();
  };
}
