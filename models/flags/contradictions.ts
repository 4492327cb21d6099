// Finds essays that state the opposite of a source, by negation, by antonyms or with other numbers.
import { sum } from '../math/statistics.ts';
import type { SignedTerm, Statement } from './statements.ts';
import { countItems } from './terms.ts';

/** A fact is a signed term with an anchor: a stem of the source at most this many content words away. */
const ESSAY_WINDOW = 4;
const SOURCE_WINDOW = 7;
/** The weight of classmates who state or deny a fact, where the source's is one. */
const CLASS_WEIGHT = 0.5;
const MIN_OPPOSING_CLASSMATES = 3;
/** The source counts as this many classmates in the use of an antonym group. */
const SOURCE_VOTE_COUNT = 3;
const VOTE_PSEUDO_COUNT = 2;
const WEIGHTS = { antonym: 1.25, negation: 0.8, quantity: 1.5, agreeingSentence: 0.3, agreeingAntonym: 0.2 };
const LIMITS = {
  minConflict: 0.7,
  maxConflict: 2,
  minAgreement: 1.5,
  minLogRatio: 0.3,
  /** Honest paraphrase often looks opposite in one sentence. */
  minSentenceCount: 2,
  /** Beyond this, the evidence must grow in proportion to the sentence count, as chance conflicts do. */
  longSentenceCount: 12,
  maxScore: 1.3,
};

interface SourceFacts {
  facts: Set<number>;
  keys: Set<number>;
  /** Each stem's inverse sentence frequency, from 0 to 1. */
  stemWeights: Map<number, number>;
  values: Set<string>;
  /** The stems of the sentences that have a quantity of each unit. */
  stemsByUnit: Map<string, Set<number>>;
}

const hashFact = (key: number, anchor: number): number => (Math.imul(key, 0x9e3779b1) ^ anchor) >> 1;

function listAnchors(terms: SignedTerm[], index: number, window: number, stemWeights: Map<number, number>): number[] {
  const anchors: number[] = [];
  for (const { stem, key } of terms.slice(Math.max(0, index - window), index + window + 1))
    if (Math.abs(key) !== Math.abs(terms[index].key) && stemWeights.has(stem) && !anchors.includes(stem))
      anchors.push(stem);
  return anchors;
}

function collectFacts(statements: Statement[], window: number, stemWeights: Map<number, number>): Set<number> {
  const facts = new Set<number>();
  for (const { terms } of statements)
    terms.forEach(({ key }, index) => {
      for (const anchor of listAnchors(terms, index, window, stemWeights)) facts.add(hashFact(key, anchor));
    });
  return facts;
}

const collectAntonymKeys = (statements: Statement[]): Set<number> =>
  new Set(statements.flatMap(({ terms }) => terms.filter(({ hasAntonyms }) => hasAntonyms).map(({ key }) => key)));

function indexSource(statements: Statement[]): SourceFacts {
  const frequencies = countItems(statements.flatMap(({ terms }) => [...new Set(terms.map(({ stem }) => stem))]));
  const stemWeights = new Map(
    [...frequencies].map(([stem, count]) => [
      stem,
      Math.log1p(statements.length / count) / Math.log1p(statements.length),
    ]),
  );
  const stemsByUnit = new Map<string, Set<number>>();
  for (const { quantities, terms } of statements)
    for (const unit of new Set(quantities.map((quantity) => quantity.unit))) {
      const stems = stemsByUnit.get(unit) ?? new Set();
      for (const { stem } of terms) stems.add(stem);
      stemsByUnit.set(unit, stems);
    }
  return {
    facts: collectFacts(statements, SOURCE_WINDOW, stemWeights),
    keys: collectAntonymKeys(statements),
    stemWeights,
    values: new Set(statements.flatMap(({ quantities }) => quantities.map(({ value }) => value))),
    stemsByUnit,
  };
}

/** The statement has a number that the source lacks, where a sentence with three of its stems has that unit. */
function hasOtherQuantity({ quantities, terms }: Statement, { values, stemsByUnit }: SourceFacts): boolean {
  const units = new Set(quantities.filter(({ value }) => !values.has(value)).map(({ unit }) => unit));
  return [...units].some(
    (unit) => stemsByUnit.has(unit) && terms.filter(({ stem }) => stemsByUnit.get(unit)!.has(stem)).length >= 3,
  );
}

/** The evidence of the statement's most contradicted term, and of its best supported one. */
function compareStatement(
  statement: Statement,
  source: SourceFacts,
  factVotes: Map<number, number>,
): { conflict: number; agreement: number } {
  const { terms } = statement;
  const keys = new Set(terms.map(({ key }) => key));
  let [conflict, agreement] = [hasOtherQuantity(statement, source) ? WEIGHTS.quantity : 0, 0];
  terms.forEach(({ stem, key, hasAntonyms }, index) => {
    let evidence = 0;
    for (const anchor of listAnchors(terms, index, ESSAY_WINDOW, source.stemWeights)) {
      const [same, opposite] = [hashFact(key, anchor), hashFact(-key, anchor)];
      const [sameCount, oppositeCount] = [factVotes.get(same)! - 1, factVotes.get(opposite) ?? 0];
      const bySource = source.facts.has(same) ? -1 : Number(source.facts.has(opposite));
      const byClass =
        sameCount > 0 && 3 * sameCount >= oppositeCount ? -1 : Number(oppositeCount >= MIN_OPPOSING_CLASSMATES);
      evidence += source.stemWeights.get(anchor)! * (bySource + CLASS_WEIGHT * byClass);
    }
    agreement = Math.max(agreement, -evidence);
    // A sentence with both poles draws a contrast.
    if (keys.has(-key)) return;
    const weight = hasAntonyms ? WEIGHTS.antonym : WEIGHTS.negation * (source.stemWeights.get(stem) ?? 1);
    conflict = Math.max(conflict, weight * evidence);
  });
  return { conflict, agreement };
}

/** For each essay that contradicts `sourceStatements`, the sentence that does so most clearly. */
export function findContradictions(essays: Statement[][], sourceStatements: Statement[]): (Statement | undefined)[] {
  const source = indexSource(sourceStatements);
  const assertions = essays.map((statements) => statements.filter(({ isHypothetical }) => !isHypothetical));
  const factVotes = countItems(
    assertions.values().flatMap((statements) => collectFacts(statements, ESSAY_WINDOW, source.stemWeights)),
  );
  const keyVotes = countItems(assertions.values().flatMap(collectAntonymKeys));
  const countVotes = (key: number): number =>
    (keyVotes.get(key) ?? 0) + SOURCE_VOTE_COUNT * Number(source.keys.has(key)) + VOTE_PSEUDO_COUNT;
  /** Positive where the source and the class prefer the opposite pole, in any context. */
  const getKeyEvidence = (key: number): number => {
    const logRatio = Math.log(countVotes(-key) / (countVotes(key) - 1));
    if (logRatio < 0) return WEIGHTS.agreeingAntonym * logRatio;
    return logRatio > LIMITS.minLogRatio && source.keys.has(-key) ? logRatio : 0;
  };

  return assertions.map((statements, essay) => {
    const comparisons = statements.map((statement) => ({
      statement,
      ...compareStatement(statement, source, factVotes),
    }));
    const conflicts = comparisons.filter(({ conflict }) => conflict > LIMITS.minConflict);
    const opposedCount = comparisons.filter(
      ({ conflict, statement }) =>
        conflict > LIMITS.minConflict ||
        statement.terms.some(({ key, hasAntonyms }) => hasAntonyms && getKeyEvidence(key) > 0),
    ).length;
    if (conflicts.length === 0 || opposedCount < LIMITS.minSentenceCount) return undefined;
    const agreeingCount = comparisons.filter(
      ({ conflict, agreement }) => conflict <= LIMITS.minConflict && agreement > LIMITS.minAgreement,
    ).length;
    const evidence =
      sum(conflicts.map(({ conflict }) => Math.min(LIMITS.maxConflict, conflict))) +
      sum(Array.from(collectAntonymKeys(statements), getKeyEvidence)) -
      WEIGHTS.agreeingSentence * agreeingCount;
    const sentenceCount = essays[essay].length;
    const scale = Math.sqrt((sentenceCount + 2) * Math.max(1, sentenceCount / LIMITS.longSentenceCount));
    if (evidence <= LIMITS.maxScore * scale) return undefined;
    return conflicts.reduce((best, other) => (other.conflict > best.conflict ? other : best)).statement;
  });
}
