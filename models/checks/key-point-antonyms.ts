// Words of opposite meaning. Word vectors cannot tell them from synonyms.

/** Each entry is `words / their opposites`. Regular inflections need no entry. */
const ENTRIES = `
more most many much plenty lots extra greater numerous majority / less least few fewer fewest little minority,
increase rise rose risen raise grow grew grown growth boost climb soar gain expand higher up double maximise maximize /
  decrease fall fell fallen drop reduce lower decline shrink shrank cut sink sank down halve diminish minimise minimize,
high higher highest top above over upper / low lower lowest bottom below under beneath,
large larger largest big bigger biggest huge enormous giant vast massive / small smaller smallest tiny little,
long longer longest lengthen / short shorter shortest shorten brief, tall taller / short shorter,
wide wider broad widen / narrow narrower, deep deeper / shallow, thick thicker / thin thinner, heavy heavier / light lighter,
fast faster fastest quick quicker quickly rapid rapidly swift accelerate immediately /
  slow slower slowest slowly gradually delay hesitate,
early earlier earliest before sooner / late later latest after, first / last, always often usually / rarely seldom,
begin began begun start launch / end finish stop halt cease, continue keep kept / stop quit cease abandon,
hot hotter warm warmer heat / cold colder cool cooler chill, melt thaw / freeze froze frozen, evaporate / condense,
wet wetter damp humid soak flood rain / dry drier arid drought, bright brighter light lighter / dark darker dim,
strong stronger strongest strengthen reinforce powerful sturdy / weak weaker weakest weaken fragile flimsy powerless,
good better best improve well excellent / bad worse worst worsen badly poorly terrible evil,
help benefit beneficial helpful aid protect heal cure / harm hurt damage harmful hinder endanger threaten ruin,
safe safer safest safely harmless secure / dangerous danger risky hazardous deadly flammable explosive toxic,
easy easier easily simple / hard harder difficult complex complicated, soft softer / hard harder,
cheap cheaper affordable free / expensive costly dearer, rich richer richest wealthy wealth / poor poorer poorest poverty,
clean cleaner pure / dirty dirtier pollute filthy contaminate, healthy / sick ill, fertile / barren,
win won victory succeed success successful / lose lost loss fail failure, gain keep kept find found / lose lost, profit / loss,
allow permit legal lawful let enable encourage require / ban forbid forbade forbidden prohibit prevent outlaw block illegal,
cause trigger produce promote / prevent stop avert cure, accept agree approve welcome embrace / reject oppose resist,
support back favour favor defend praise / oppose against attack criticise criticize condemn, admit confess / deny,
obey follow heed listen / ignore defy disobey, remember / forget forgot forgotten, trust believe faith / doubt distrust,
love like admire enjoy / hate despise dislike hatred, friend ally friendly / enemy rival hostile,
kind kindly gentle caring generous warmly / cruel mean harsh selfish greedy badly, loyal faithful / betray,
happy happier glad joyful cheerful please delight / sad unhappy miserable angry upset, hope hopeful / despair hopeless,
optimistic / pessimistic, brave courageous / cowardly afraid, proud / ashamed, innocent / guilty, wise clever / foolish,
calm peaceful gentle steady stable still / violent fierce stormy rough shifting, peace / war, order / chaos,
true truth honest real genuine right correct / false lie fake wrong, natural / artificial,
build built create construct establish plant preserve save / destroy demolish abolish ruin waste,
add include insert install / remove exclude subtract, give gave given / take took taken steal stole,
buy bought / sell sold, send sent / receive, lend lent / borrow, import / export, save / spend spent, hire / dismiss,
absorb / release emit reflect, attract / repel, push / pull, inhale / exhale, expand swell / contract shrink shrank,
open / close shut, enter arrive join stay remain / leave left exit depart flee fled, advance / retreat,
hide hid hidden conceal secret secretly / show reveal expose openly publicly, public / private,
live alive survive spare rescue / die dead death perish kill, free freedom liberate release / enslave imprison capture,
together unite connect combine attach / apart divide separate split, near nearer close closer / far farther distant,
same equal similar alike identical / different differ opposite, constant unchanged / change vary,
common frequent abundant plentiful / rare scarce, full / empty, present / absent missing, surplus / shortage,
permanent / temporary, old older ancient / new newer modern young younger, loud louder noisy / quiet quieter silent,
important major significant serious / minor trivial, necessary essential compulsory mandatory / optional voluntary,
positive / negative, advantage / disadvantage drawback, reward / punish, accidentally / deliberately,
inside indoors internal inner / outside outdoors external outer, toward towards / away, forward / backward,
north northern / south southern, east eastern / west western, urban / rural, day / night, summer / winter,
acid acidic / alkali alkaline, solid / liquid, dilute / concentrated, conductor / insulator, predator / prey,
dominant / recessive, native / foreign, smooth / rough, transparent / opaque, float / sink sank, awake / asleep`;

const NEGATIVE_PREFIX = /^(?:un|in|im|il|ir|dis|non|anti)(?=\p{L}{3})/u;
/** Words whose first letters only look like a negative prefix of another word. */
const FALSE_PREFIX =
  /^(?:in(?:flam|valu|crea|form|side|take|come|put|stall|deed|land|tend|vest|habit|jur|sur|ton|spir)|im(?:p[ro][oer]|plant)|dis(?:cover|play|solv|ease|cours|pos|miss|tress)|un(?:til|less|der|ion))/;

/** Strips a regular inflection. Unlike `getStem` it does not truncate, which would merge some opposites. */
function stripInflection(word: string): string {
  if (word.length <= 3) return word;
  return word
    .replace(/i(?:ed|es)$/, 'y')
    .replace(/(?<=.{2})(?:ing|ed|es|e)$|(?<!s)s$/, '')
    .replace(/([^ls])\1$/, '$1');
}

/** Pairs of word lists, each the opposite of the other. */
export const ANTONYM_GROUPS = ENTRIES.split(',').map((entry) =>
  entry.split('/').map((side) => side.trim().split(/\s+/)),
);

const antonymsByBase = new Map<string, Set<string>>();
for (const sides of ANTONYM_GROUPS) {
  const bases = sides.map((words) => new Set(words.map(stripInflection)));
  bases.forEach((side, index) => {
    for (const base of side) antonymsByBase.set(base, bases[1 - index].union(antonymsByBase.get(base) ?? new Set()));
  });
}

export function hasAntonyms(word: string): boolean {
  return antonymsByBase.has(stripInflection(word));
}

function isNegatedForm(word: string, base: string): boolean {
  if (word.endsWith('less')) return `${word.slice(0, -4)}ful` === base;
  return NEGATIVE_PREFIX.test(word) && !FALSE_PREFIX.test(word) && word.replace(NEGATIVE_PREFIX, '') === base;
}

/** For lower-case words. */
export function areAntonyms(a: string, b: string): boolean {
  const [first, second] = [stripInflection(a), stripInflection(b)];
  return antonymsByBase.get(first)?.has(second) || isNegatedForm(first, second) || isNegatedForm(second, first);
}
