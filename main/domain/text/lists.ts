// Lists and quotations of users' text, for messages.
const MAX_LISTED_ITEMS = 10;
const MAX_TITLE_LENGTH = 80;
const listFormat = new Intl.ListFormat('en-GB');

/** "A, B and C", ending in "12 more" if there are many. */
export function formatLimitedList(items: Iterable<string>): string {
  const allItems = [...items];
  const remainingCount = allItems.length - MAX_LISTED_ITEMS;
  return listFormat.format(
    remainingCount > 1 ? [...allItems.slice(0, MAX_LISTED_ITEMS), `${remainingCount} more`] : allItems,
  );
}

export function truncateText(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength).trimEnd()}…` : text;
}

export const quoteTitle = (title: string): string => `"${truncateText(title, MAX_TITLE_LENGTH)}"`;

export const formatTitles = (titles: string[]): string => formatLimitedList(titles.map(quoteTitle));
