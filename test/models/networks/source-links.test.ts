import { expect, test } from 'vitest';
import { linkToSource } from '../../../models/networks/source-links.ts';

const SOURCE = `The town built a stone bridge in the spring. Tall boats could not pass under the bridge.

Angry fishermen marched to the council and demanded a ferry.`;

const findLinks = (text, source = SOURCE) =>
  linkToSource(text, source).map((link) => [
    text.slice(link.start, link.end),
    source.slice(link.source.start, link.source.end),
  ]);

test('a quotation and a rewording are linked to their sentences, and an opinion to none', () => {
  const text =
    '  It says "boats could not pass". I like the bridge a lot.\nA ferry is what the fishermen were demanding.';
  expect(findLinks(text)).toEqual([
    ['It says "boats could not pass".', 'Tall boats could not pass under the bridge.'],
    ['A ferry is what the fishermen were demanding.', 'Angry fishermen marched to the council and demanded a ferry.'],
  ]);
});

test('an empty essay or source has no links', () => {
  expect([findLinks(''), findLinks('Tall boats could not pass.', ''), findLinks('...', '...')]).toEqual([[], [], []]);
});
