// Generated minimal pairs, which teach the matcher negation, antonyms, roles, names and numbers in any subject.
import { ANTONYM_GROUPS } from '../../checks/key-point-antonyms.ts';
import { shuffle, type Random } from '../../math/random.ts';
import { FUNCTION_WORDS } from '../../text/function-words.ts';
import { pickItem, type LabelledPair, type ShortAnswerQuestion } from './matcher-pairs.ts';

const splitList = (list: string): string[] => list.split(/,\s+/);
/** Each entry is `synonyms / their antonyms`. */
const parseOpposites = (list: string): string[][][] =>
  splitList(list).map((entry) => entry.split(/\s+\/\s+/).map((side) => side.split(/\s+/)));

const ADJECTIVES = parseOpposites(`large big huge / small tiny little, strong sturdy powerful / weak flimsy fragile,
  safe harmless secure / dangerous risky unsafe, cheap inexpensive affordable / expensive costly, easy simple / hard
  difficult, legal lawful permitted allowed / illegal unlawful banned forbidden, fast quick rapid / slow sluggish, hot
  warm / cold cool, rich wealthy / poor penniless, common frequent widespread / rare scarce uncommon, true accurate
  correct / false wrong inaccurate, fair just / unfair unjust, useful helpful beneficial / useless harmful, calm gentle
  peaceful / violent fierce rough, stable steady constant / unstable shifting changeable, possible feasible / impossible,
  necessary needed essential / unnecessary optional, heavy / light, wet damp / dry, clean pure / dirty polluted, popular
  loved / unpopular hated, successful effective / unsuccessful ineffective, honest truthful / dishonest deceitful, kind
  caring / cruel unkind, happy content / sad unhappy miserable, old ancient / new modern, full crowded / empty deserted,
  high tall / low, long lengthy / short brief, permanent lasting / temporary, similar alike / different, important
  significant major / unimportant trivial minor, good excellent / bad terrible, present / absent missing, open / closed
  shut, early / late, healthy / sick ill, united / divided, wide broad / narrow, deep / shallow, loud noisy / quiet silent`);
/** Regular verbs, in the past tense. */
const VERBS = parseOpposites(`increased raised boosted / decreased reduced lowered, helped aided assisted / harmed
  hindered damaged, strengthened reinforced / weakened undermined, allowed permitted / banned prohibited outlawed,
  accepted approved / rejected refused, supported backed favoured / opposed resisted, caused triggered produced /
  prevented stopped averted, created established / destroyed abolished, protected defended guarded / attacked endangered
  threatened, improved enhanced / worsened ruined, praised admired / criticised condemned, expanded enlarged / limited
  restricted, started launched / ended halted, loved liked / hated disliked, remembered recalled / ignored overlooked,
  revealed exposed / concealed covered, attracted / repelled, added included / removed excluded, trusted / doubted`);
const NOUNS = splitList(`plan, law, army, harvest, river, market, treaty, school, engine, village, reform, road, crop,
  factory, union, church, forest, climate, trade, project, method, policy, voyage, medicine, building, government, colony,
  industry, railway, system, tax, mine, harbour, festival, election, strike, signal, diet, design, journey, council,
  community, invention, campaign, economy, treatment, experiment, tower, supply, population, weather, material, team`);
const NAMES =
  splitList(`Spain, Portugal, Britain, Italy, China, India, Mexico, Canada, Poland, Austria, Persia, Carthage,
  Texas, Virginia, Henry, Mary, Edward, Anne, Wilson, Churchill, Stalin, Kennedy, Nixon, Franklin, Hamilton, Darwin,
  Newton, Curie, Edison, Tesla, Othello, Iago, Juliet, Jack, Ralph, Daisy, Nick, Maria, Omar, Chen, Priya, Kofi, Zeus,
  Hector, Achilles, Cortes, Mandela, Lenin, Proctor, Abigail, Okonkwo, Antigone, Creon, Brazil, Kenya, Korea`);
const ACTIONS =
  splitList(`defeated, invaded, killed, rescued, betrayed, accused, attacked, helped, followed, taught, paid,
  captured, replaced, ruled, warned, tricked, hired, conquered, blamed, punished, inspired, funded`);
const UNITS = splitList('years, days, miles, people, dollars, tons, percent, metres, workers, votes, hours, ships');
const OPENERS = ['', '', '', ...splitList('In the end, I think that, The text says that, Also, As a result, Clearly')];
const ENDINGS = ['', '', '', ...splitList('at that time, according to the author, for many reasons, as we can see')];
/** Negations that do not apply to the statement. */
const NEGATED_ENDINGS = splitList('and nobody was surprised, which was not a secret, but that is not all');

/** A statement, its paraphrase, its contradiction and an unrelated claim in similar words. */
type Quadruple = [string, string, string, string];

function sampleQuadruple(random: Random): Quadruple {
  const pick = <T>(items: readonly T[]): T => pickItem(items, random);
  const [noun, secondNoun, thirdNoun] = shuffle(NOUNS, random).map((word) => `the ${word}`);
  const [name, secondName, thirdName] = shuffle(NAMES, random);
  const [action, otherAction] = shuffle(ACTIONS, random);
  const describeAction = (agent: string, verb: string, patient: string, passiveFraction = 0.35): string =>
    random() < passiveFraction ? `${patient} was ${verb} by ${agent}` : `${agent} ${verb} ${patient}`;
  const kind = random();
  if (kind < 0.3) {
    const [synonyms, antonyms] = shuffle(pick(ADJECTIVES), random);
    const affirm = (words: string[]): string => `${noun} ${pick(['was', 'is', 'was very', 'became'])} ${pick(words)}`;
    const deny = (words: string[]): string =>
      `${noun} ${pick(['was not', "wasn't", 'is not', 'was never', 'was not at all', 'was far from'])} ${pick(words)}`;
    const unrelated = `${noun} was ${pick(['discussed', 'described', 'not mentioned'])} and ${secondNoun} was ${pick(synonyms)}`;
    if (random() < 0.25) return [deny(synonyms), pick([deny(synonyms), affirm(antonyms)]), affirm(synonyms), unrelated];
    const paraphrase = random() < 0.15 ? deny(antonyms) : affirm(synonyms);
    return [affirm(synonyms), paraphrase, pick([affirm(antonyms), affirm(antonyms), deny(synonyms)]), unrelated];
  }
  if (kind < 0.55) {
    const [synonyms, antonyms] = shuffle(pick(VERBS), random);
    const affirm = (words: string[]): string => describeAction(noun, pick(words), secondNoun, 0.2);
    const deny = (): string =>
      `${noun} ${pick(['never', 'has not', "hasn't", 'in no way'])} ${pick(synonyms)} ${secondNoun}`;
    const unrelated = pick([`${noun} and ${secondNoun} are worth studying`, `${thirdNoun} was near ${noun}`]);
    if (random() < 0.2) return [deny(), deny(), affirm(synonyms), unrelated];
    return [affirm(synonyms), affirm(synonyms), pick([affirm(antonyms), affirm(antonyms), deny()]), unrelated];
  }
  if (kind < 0.85) {
    const [agent, patient] = random() < 0.7 ? [name, secondName] : [noun, secondNoun];
    const isRoleSwap = agent === noun || random() < 0.6;
    return [
      describeAction(agent, action, patient, 0.15),
      describeAction(agent, action, patient),
      isRoleSwap ? describeAction(patient, action, agent) : describeAction(thirdName, action, patient),
      pick([`${agent} and ${patient} are both in the story`, `${agent} ${otherAction} ${thirdNoun}`]),
    ];
  }
  const isYear = random() < 0.5;
  const number = isYear ? 1500 + Math.floor(520 * random()) : 2 + Math.floor(random() ** 2 * 400);
  const otherNumber = number + 1 + Math.floor(60 * random());
  const [unit, verb] = [pick(UNITS), pick(pick(pick(VERBS)))];
  const state = (value: number): string =>
    isYear
      ? pick([`${name} ${verb} ${noun} in ${value}`, `in ${value} ${noun} was ${verb} by ${name}`])
      : pick([`${noun} took ${value} ${unit}`, `${value} ${unit} were needed for ${noun}`]);
  const [stated, wrong] = shuffle([number, otherNumber], random);
  return [state(stated), state(stated), state(wrong), `${secondName} wrote about ${noun} on page ${wrong}`];
}

/** A `correct` and a `contradictory` pair from each of `count` random templates, and an `incorrect` one from half. */
export function sampleTemplatePairs(count: number, random: Random): LabelledPair[] {
  const decorate = (clause: string): string =>
    `${pickItem(OPENERS, random)} ${clause} ${pickItem(random() < 0.12 ? NEGATED_ENDINGS : ENDINGS, random)}.`;
  return Array.from({ length: count }, () => sampleQuadruple(random)).flatMap(([clause, ...passages], index) =>
    (['correct', 'contradictory', 'incorrect'] as const)
      .slice(0, 2 + (index % 2))
      .map((label, labelIndex) => ({ statement: `${clause}.`, passage: decorate(passages[labelIndex]), label })),
  );
}

const NEGATION = /\b(is|are|was|were|will|would|does|do|did|could|can) ?not\b/i;
const AUXILIARY = /\b(is|are|was|were|will|would|can)\b/i;

/** Removes the first negation, or else negates the first auxiliary verb. */
function toggleNegation(sentence: string): string {
  return NEGATION.test(sentence) ? sentence.replace(NEGATION, '$1') : sentence.replace(AUXILIARY, '$1 not');
}

/** Each reference against a correct answer's negation, and against itself and its own negation in both orders. */
export function sampleNegatedPairs(questions: ShortAnswerQuestion[], random: Random): LabelledPair[] {
  return questions.flatMap(({ references, answers }): LabelledPair[] => {
    const reference = pickItem(references, random);
    const [statement, opposite] = shuffle([reference, toggleNegation(reference)], random);
    if (statement === opposite) return [];
    const negatedAnswers = answers.flatMap(({ text, label }) =>
      label === 'correct' && text.length < 90 && toggleNegation(text) !== text ? [toggleNegation(text)] : [],
    );
    return [
      { statement, passage: statement, label: 'correct' },
      { statement, passage: opposite, label: 'contradictory' },
      ...shuffle(negatedAnswers, random)
        .slice(0, 1)
        .map((passage): LabelledPair => ({ statement: reference, passage, label: 'contradictory' })),
    ];
  });
}

const CONTEXT_FRACTION = 0.3;
const FRAGMENT_WORD_FRACTION = 0.75;

/**
 * Each of `sentences` against itself, against itself with one word replaced by an antonym, and against a fragment of its
 * content words, as in a list. A fragment of another sentence is `incorrect`, and one with the antonym `contradictory`.
 */
export function sampleEditedPairs(sentences: string[], random: Random): LabelledPair[] {
  const listAntonyms = (word: string): string[] =>
    ANTONYM_GROUPS.flatMap((sides) => sides.flatMap((side, index) => (side.includes(word) ? sides[1 - index] : [])));
  const sampleFragment = (words: string[], keptIndex: number): string =>
    words
      .filter((word, index) => {
        if (index === keptIndex || /^(?:no|not|never|\w+n't)$/i.test(word)) return true;
        return !FUNCTION_WORDS.has(word.toLowerCase()) && (words.length < 7 || random() < FRAGMENT_WORD_FRACTION);
      })
      .join(' ');
  const addContext = (passage: string): string =>
    random() < CONTEXT_FRACTION
      ? shuffle([`${passage}.`, pickItem(sentences, random)], random).join(' ')
      : `${passage}.`;
  return sentences.flatMap((statement) => {
    const words = statement.replace(/\.$/, '').split(' ');
    const editIndex = shuffle([...words.keys()], random).find((index) => listAntonyms(words[index]).length > 0) ?? -1;
    const isFragment = editIndex < 0 || random() < 0.4;
    const render = (version: string[]): string =>
      addContext(isFragment ? sampleFragment(version, editIndex) : version.join(' '));
    const pairs: LabelledPair[] = [{ statement, passage: render(words), label: 'correct' }];
    if (editIndex >= 0) {
      const edited = words.with(editIndex, pickItem(listAntonyms(words[editIndex]), random));
      pairs.push({ statement, passage: render(edited), label: 'contradictory' });
    } else {
      pairs.push({ statement, passage: render(pickItem(sentences, random).split(' ')), label: 'incorrect' });
    }
    return pairs;
  });
}
