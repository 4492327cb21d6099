/** Terminal escape sequences (CSI and OSC), with their printable parameters. */
// eslint-disable-next-line no-control-regex
const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g;
/** Control and bidirectional formatting characters, except tab, line feed and carriage return. */
const CONTROL_CHARACTER = /[^\P{Cc}\t\n\r]|\p{Bidi_Control}/gu;

/** Keeps tabs and line breaks. */
export function removeControlCharacters(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, '').replace(CONTROL_CHARACTER, '');
}

/** Converts the name of a student or a file to one line that displays as it is spelled. */
export function sanitiseName(name: string): string {
  return removeControlCharacters(name).replace(/[\t\n\r\u2028\u2029]+/g, ' ');
}

/** Replaces control characters with \uXXXX, so JSON text keeps its value and its string offsets. */
export function escapeControlCharacters(json: string): string {
  return json.replace(CONTROL_CHARACTER, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
