// Nobody has labelled which source sentence an ASAP sentence draws on, so quotations stand in: see docs/networks.md.
import { alignSentences, createCoAttention } from '../../networks/co-attention.ts';
import { readNetworkFile, restoreWeights } from '../../networks/network-file.ts';
import { linkToSource } from '../../networks/source-links.ts';
import { createRandom, type Random } from '../../math/random.ts';
import { openSession } from '../../runtime/onnx-session.ts';
import { mean } from '../../math/statistics.ts';
import { hashShingles } from '../../text/hashing.ts';
import { splitSentences, filterWords } from '../../text/sentences.ts';
import { tokenize, type Token } from '../../text/tokens.ts';
import type { Metrics } from './evaluate-scorer.ts';

/** A sentence quotes the one source sentence with which it shares this many words in a row. */
const QUOTATION_WORDS = 6;
/** The share of a quoting sentence's words that are changed: half of them dropped, half swapped for others of the essay. */
const CHANGED_FRACTIONS = [0, 0.3, 0.5];

const tokenizeSentences = (text: string): Token[][] => splitSentences(tokenize(text));
const hashQuotationShingles = (sentence: Token[]): number[] =>
  hashShingles(
    filterWords(sentence).map(({ form }) => form),
    QUOTATION_WORDS,
  );

function perturbSentence(sentence: Token[], fraction: number, others: Token[], random: Random): string {
  const words = sentence.flatMap((token) => {
    if (token.kind !== 'word') return [];
    const draw = random();
    return draw < fraction / 2
      ? []
      : [draw < fraction ? others[Math.floor(random() * others.length)].form : token.form];
  });
  return `\n${words.join(' ')}.\n`;
}

/** Gives the number of the source sentence that a trained network attends to most, by essay sentence. */
async function openAttention(bytes: Uint8Array, source: string): Promise<(text: string) => Promise<number[]>> {
  const [file, family] = [readNetworkFile(bytes)!, createCoAttention()];
  const { trainedWords } = file.design;
  const run = await openSession(
    (ops) => ({ similarity: alignSentences(ops, trainedWords.length).similarity }),
    restoreWeights(file, family),
  );
  return async (text) => {
    const [part] = await family.read(text, source);
    const { similarity } = await run(family.pack([part], trainedWords));
    const width = part.source.lengths.length;
    return part.essay.lengths.map((_, sentence) => {
      const row = similarity.subarray(sentence * width, (sentence + 1) * width);
      return row.indexOf(Math.max(...row));
    });
  };
}

/** How often each method finds the quoted sentence, and how many sentences of these essays and of `unrelated` get a link. */
export async function evaluateSourceLinks(
  essays: string[],
  unrelated: string[],
  source: string,
  coAttentionBytes: Uint8Array,
): Promise<Metrics> {
  const attend = await openAttention(coAttentionBytes, source);
  const sourceSentences = tokenizeSentences(source);
  const sourceRuns = sourceSentences.map((sentence) => new Set(hashQuotationShingles(sentence)));
  const quotations = essays.flatMap((text) =>
    tokenizeSentences(text).flatMap((sentence) => {
      const runs = hashQuotationShingles(sentence);
      const quoted = [...sourceRuns.keys()].filter((index) => runs.some((run) => sourceRuns[index].has(run)));
      return quoted.length === 1 ? [{ text, sentence, quoted: quoted[0] }] : [];
    }),
  );
  const figures: Metrics = { quotations: quotations.length };
  const random = createRandom(1);
  for (const fraction of CHANGED_FRACTIONS) {
    const [bySimilarity, byAttention]: number[][] = [[], []];
    for (const { text, sentence, quoted } of quotations) {
      const before = text.slice(0, sentence[0].start);
      const perturbed = perturbSentence(
        sentence,
        fraction,
        tokenize(text).filter(({ kind }) => kind === 'word'),
        random,
      );
      // The LSTM reads forwards, so what follows the sentence cannot matter.
      byAttention.push(Number((await attend(before + perturbed)).at(-1) === quoted));
      bySimilarity.push(
        Number(linkToSource(perturbed, source).at(-1)?.source.start === sourceSentences[quoted][0].start),
      );
    }
    figures[`similarity, ${100 * fraction}% changed`] = mean(bySimilarity);
    figures[`co-attention, ${100 * fraction}% changed`] = mean(byAttention);
  }
  const getLinkedFraction = (texts: string[]): number =>
    mean(texts.map((text) => linkToSource(text, source).length)) /
    mean(texts.map((text) => tokenizeSentences(text).length));
  return { ...figures, linked: getLinkedFraction(essays), 'linked to the wrong source': getLinkedFraction(unrelated) };
}
