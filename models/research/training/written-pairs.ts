// Labelled pairs from matcher-statements.txt, which is model-written and covers subjects that the corpus lacks.
// A line is `statement | paraphrase | terse paraphrase | related sentence that does not state it`. In the first three
// fields, `[a/b]` gives two opposite versions. A line `# SPLIT: subject` starts each subject.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { shuffle, type Random } from '../../math/random.ts';
import { pickItem, type LabelledPair } from './matcher-pairs.ts';

const STATEMENTS_FILE = join(import.meta.dirname, 'matcher-statements.txt');
/** The fraction of passages that get sentences about other statements of the subject around them. */
const CONTEXT_FRACTION = 0.4;

function selectVersion(field: string, version: number): string {
  return field.replace(/\[([^/\]]*)\/([^\]]*)\]/g, (_, ...alternatives: string[]) => alternatives[version]);
}

function readSubjects(split: 'train' | 'dev'): string[][][] {
  return readFileSync(STATEMENTS_FILE, 'utf8')
    .split(/^# /m)
    .filter((section) => section.startsWith(split))
    .map((section) =>
      section
        .trim()
        .split(/\r?\n/)
        .slice(1)
        .map((line) => line.split(' | ')),
    );
}

function sampleLinePairs(line: string[], otherLines: string[][], random: Random): LabelledPair[] {
  const [statement, paraphrase, terse, related] = line;
  const sampleVersion = (): number => Number(random() < 0.3);
  const sampleOtherSentence = (): string =>
    selectVersion(pickItem(pickItem(otherLines, random), random), sampleVersion()).replace(/\.?$/, '.');
  const combinations = [
    [statement, paraphrase],
    [statement, terse],
    [statement, statement],
    [paraphrase, pickItem([statement, terse], random)],
  ];
  const pairs = combinations.flatMap(([first, second]): LabelledPair[] => {
    const version = sampleVersion();
    return [
      { statement: selectVersion(first, version), passage: selectVersion(second, version), label: 'correct' },
      { statement: selectVersion(first, version), passage: selectVersion(second, 1 - version), label: 'contradictory' },
    ];
  });
  for (const passage of [related, related, sampleOtherSentence(), sampleOtherSentence()])
    pairs.push({ statement: selectVersion(statement, sampleVersion()), passage, label: 'incorrect' });
  return pairs.map((pair) => {
    if (random() >= CONTEXT_FRACTION) return pair;
    const context = Array.from({ length: pickItem([1, 1, 2, 3], random) }, sampleOtherSentence);
    return { ...pair, passage: shuffle([pair.passage.replace(/\.?$/, '.'), ...context], random).join(' ') };
  });
}

/** Four pairs of each label for each line. */
export function sampleWrittenPairs(split: 'train' | 'dev', random: Random): LabelledPair[] {
  return readSubjects(split).flatMap((lines) =>
    lines.flatMap((line, index) => sampleLinePairs(line, lines.toSpliced(index, 1), random)),
  );
}

/** Both versions of each training statement and of its paraphrase. */
export function listWrittenSentences(): string[] {
  return readSubjects('train')
    .flat()
    .flatMap((line) => line.slice(0, 2).flatMap((field) => [selectVersion(field, 0), selectVersion(field, 1)]));
}
