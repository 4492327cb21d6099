import type { Appearance } from './appearance.ts';
import { ListCounter, MAX_LIST_LEVELS, type ListLevel } from './list-counter.ts';
import { visitElements, type Attributes } from './markup.ts';

const NUMERALS: Attributes = { lowerLetter: 'a', upperLetter: 'A', lowerRoman: 'i', upperRoman: 'I' };

interface WordList {
  levels: ListLevel[];
  counter: ListCounter;
}

/** The lists of `word/numbering.xml`. */
export class WordNumbering {
  readonly #lists = new Map<string | undefined, WordList>();

  constructor(xml: string) {
    const definitions = new Map<string | undefined, WordList>();
    let list: WordList = { levels: [], counter: new ListCounter() };
    let [level, listId]: [ListLevel, string?] = [{}];
    visitElements(xml, (name, attributes) => {
      const value = attributes['w:val'];
      if (name === 'w:abstractNum')
        definitions.set(attributes['w:abstractNumId'], (list = { levels: [], counter: new ListCounter() }));
      else if (name === 'w:num') listId = attributes['w:numId'];
      else if (name === 'w:abstractNumId') this.#lists.set(listId, (list = { ...list, ...definitions.get(value) }));
      else if (name === 'w:lvl' || name === 'w:lvlOverride') {
        // Lists of one definition share its levels and its counter until they override them.
        const index = Math.min(Number(attributes['w:ilvl']) || 0, MAX_LIST_LEVELS);
        list.levels = [...list.levels];
        level = list.levels[index] = { ...list.levels[index] };
      } else if (name === 'w:start' || name === 'w:startOverride') {
        level.start = Number(value) || 0;
        if (name === 'w:startOverride') list.counter = new ListCounter();
      } else if (name === 'w:numFmt') level.numeral = value === 'bullet' ? undefined : (NUMERALS[value ?? ''] ?? '1');
      else if (name === 'w:lvlText') level.template = value ?? '';
    });
  }

  /** Undefined if `listId` names no list, as "0" does. */
  addItem(listId: string, levelIndex: number): Appearance['listItem'] {
    const list = this.#lists.get(listId);
    return list?.counter.addItem(list.levels, levelIndex);
  }
}
