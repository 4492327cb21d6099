import { MASK_CHARACTER } from '../class/anonymity.ts';

/** An editable text that is displayed with some characters masked. Edits apply to the unmasked text. */
export class MaskedText {
  /** Has the length of `#original`. */
  #displayed: string;
  #original: string;
  readonly #initial: { displayed: string; original: string };

  constructor(original: string, displayed: string) {
    [this.#original, this.#displayed] = [original, displayed];
    this.#initial = { displayed, original };
  }

  get displayed(): string {
    return this.#displayed;
  }

  /** Takes the field's value after an edit that ends at `caretIndex`, and returns the unmasked text. */
  applyEdit(edited: string, caretIndex = 0): string {
    const previous = this.#displayed;
    const maxCommonLength = Math.min(previous.length, edited.length);
    const maxSuffixLength = Math.min(maxCommonLength, edited.length - caretIndex);
    let [prefixLength, suffixLength] = [0, 0];
    while (suffixLength < maxSuffixLength && previous.at(-1 - suffixLength) === edited.at(-1 - suffixLength))
      suffixLength++;
    while (prefixLength < maxCommonLength - suffixLength && previous[prefixLength] === edited[prefixLength])
      prefixLength++;
    const inserted = this.#unmask(edited.slice(prefixLength, edited.length - suffixLength));
    this.#original =
      this.#original.slice(0, prefixLength) + inserted + this.#original.slice(previous.length - suffixLength);
    this.#displayed = edited;
    return this.#original;
  }

  /** A paste or an undo can insert masked characters. Each run is restored from the first masked run of its length. */
  #unmask(inserted: string): string {
    const { displayed, original } = this.#initial;
    const pattern = new RegExp(`${MASK_CHARACTER}{2,}`, 'g');
    if (!pattern.test(inserted)) return inserted;
    const slice = (index: number, { length }: string): string => original.slice(index, index + length);
    if (displayed.includes(inserted)) return slice(displayed.indexOf(inserted), inserted);
    return inserted.replace(pattern, (run) => {
      const match = [...displayed.matchAll(pattern)].find(([other]) => other === run);
      return match ? slice(match.index, run) : run;
    });
  }
}
