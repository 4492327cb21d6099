/** Removes the characters that Windows, macOS or Linux forbids in a file name, and those that reorder it. */
export function toSafeFileName(name: string): string {
  return (
    name
      .replace(/[\\/:*?"<>|\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '')
      // Windows reserves these names for devices, with any extension.
      .replace(/^(con|prn|aux|nul|(?:com|lpt)[1-9¹²³])(?= *(?:\.|$))/i, '$1_')
  );
}
