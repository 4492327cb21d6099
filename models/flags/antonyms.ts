// Groups of opposite words. Every word left of a slash is an antonym of every word right of it.
const AXES = `
hot heat warm scorching boiling burning blazing sweltering / cold cool icy chilly freezing frozen mild
wet damp moist humid rainy soaked lush / dry arid parched drought
big large huge enormous giant massive vast immense / small tiny little miniature modest
long lengthy tall / short brief
high top upper above summit peak / low bottom below beneath
heavy dense / light lightweight
thick wide broad / thin narrow
deep / shallow
fast quick rapid swift speedy / slow sluggish gradual
early / late
old ancient elderly outdated / new young modern
strong powerful mighty sturdy strength strengthen reinforce / weak powerless feeble frail flimsy fragile weakness weaken
rich wealthy wealth luxurious prosperous lucrative / poor poverty humble frugal penniless
expensive costly / cheap inexpensive affordable
easy simple effortless ease / hard difficult difficulty tough challenging struggle hardship complex complicated
safe safety harmless secure / dangerous danger risk risky hazard hazardous harmful deadly threat
good great excellent wonderful ideal perfect best better / bad terrible awful horrible worse worst
right correct true accurate / wrong false incorrect inaccurate mistaken
real genuine authentic / fake artificial imaginary
clean tidy spotless pure sanitary / dirty filthy dirt polluted contaminated
fresh / spoiled rotten stale moldy sour
sweet delicious tasty / bitter disgusting foul brackish
bright sunny / dark dim gloomy
loud noisy / quiet silent
calm gentle still peaceful / violent fierce turbulent wild stormy harsh
steady stable constant predictable fixed / shifting unstable changing erratic variable swaying
smooth flat level / rough bumpy hilly steep rugged
full filled / empty vacant hollow
crowded busy lively thriving populated inhabited / abandoned deserted desolate isolated remote
plenty abundant plentiful / scarce scarcity shortage
common usual ordinary typical frequent / rare scarce exceptional
majority / minority
more greater / less fewer
increase rise rose raise grow grew expand boost / decrease fall fell reduce shrink shrank decline drop
gain win won victory profit / lose lost loss defeat
succeed success successful / fail failure
possible feasible practical realistic / impossible impractical
allow permit legal lawful let / forbid forbade forbidden ban prohibit illegal outlaw
accept approve welcome embrace / reject refuse deny
agree support favor / disagree oppose
help aid assist benefit helpful improve / harm hurt damage hinder worsen
build built create construct / destroy demolish ruin
protect defend / attack endanger
keep kept preserve retain / discard
add insert include attach / remove extract exclude omit
open / close shut
begin began start / end finish stop
arrive enter / leave depart exit
buy bought / sell sold
give gave given donate / steal stole stolen
remember recall / forget forgot forgotten
love adore enjoy / hate despise dislike detest
happy glad cheerful joy joyful pleased delighted smile / sad miserable sorrow depressed upset angry frown
hopeful optimistic / hopeless despair pessimistic
confident sure certain / doubtful unsure
brave courage courageous bold / coward cowardly afraid fearful
grateful thankful gratitude / resentful resent
kind generous generosity selfless caring friendly / cruel selfish greedy hostile rude
honest truthful / dishonest deceitful
loyal faithful / disloyal betray
proud pride / ashamed shame embarrassed
wise smart clever / foolish stupid
careful cautious / careless reckless
hardworking diligent / lazy idle
patient / impatient
innocent / guilty
healthy / sick ill diseased
alive survive / dead die death
rested energetic refreshed / tired exhausted weary
free freedom / enslaved captive imprisoned
friend ally / enemy foe
peace / war conflict
together united unite / apart separate divided
same similar alike identical / different distinct
near nearby / far distant
inside indoor / outside outdoor
front / rear
north northern / south southern
east eastern / west western
summer / winter
public / private secret
visible obvious / hidden invisible
present / absent missing
important essential vital crucial significant major / trivial minor insignificant
necessary required mandatory / optional voluntary
useful valuable effective / useless worthless ineffective
absolute total complete / limited partial incomplete
permanent forever / temporary
native domestic local / foreign invasive
flammable explosive combustible / fireproof inert
advantage / disadvantage drawback
positive / negative
maximum / minimum
absorb / reflect
attract / repel
praise admire / criticize blame mock
reward / punish punishment
obey / disobey defy
trust / distrust mistrust
appear / disappear vanish
beautiful pretty gorgeous / ugly
soft tender / coarse rigid stiff
tight / loose`;

/** Strips inflections and `-ly`. Unlike `getStem` it does not truncate, which would merge unrelated words. */
const getLemma = (form: string): string =>
  form
    .replace(/(?<=.{3})(?:ly|ing|ed|est|er|e?s)$/, '')
    .replace(/(?<=.{2})(?:e|(?<=([b-df-hj-np-tv-z]))\1)$/, '')
    .replace(/y$/, 'i');

export interface Pole {
  axis: number;
  sign: 1 | -1;
}

const POLES = new Map<string, Pole>(
  AXES.trim()
    .split('\n')
    .flatMap((line, axis) =>
      line
        .split(' / ')
        .flatMap((words, side) =>
          words.split(' ').map((word): [string, Pole] => [getLemma(word), { axis, sign: side === 0 ? 1 : -1 }]),
        ),
    ),
);

/** The antonym group of a lower-case word, and its side there. */
export function findPole(form: string): Pole | undefined {
  return POLES.get(getLemma(form));
}
