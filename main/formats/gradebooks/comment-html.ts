const NAMED_ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

const toCharacterReference = (character: string): string =>
  NAMED_ENTITIES[character] ?? `&#${character.codePointAt(0)};`;

/**
 * Moodle and Blackboard both parse feedback as HTML. A character reference therefore escapes a leading "=" for
 * spreadsheets without an apostrophe that the student would see, and encodes characters that a legacy encoding lacks.
 */
export function renderCommentHtml(comment: string, asciiOnly: boolean): string {
  return comment
    .replace(/[^\P{Cc}\s]/gu, '')
    .trim()
    .replace(/^[^\p{L}\p{N}]|[&<>]/gu, toCharacterReference)
    .replace(/\P{ASCII}/gu, (character) => (asciiOnly ? toCharacterReference(character) : character))
    .replace(/\r\n?|\n/g, '<br>');
}
