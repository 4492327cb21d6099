// Word lists that tell a person's name from a title. The dictionary has no proper names.

const toWordSet = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** The lower-case words of a family name. */
export const PARTICLES = toWordSet(`
  al bin binti da das de del della den der di dos du el ibn la le los ten ter van von y`);

/** Courses, genres and other words of a file name or a heading that are never part of a name. */
export const SCHOOL_WORDS = toWordSet(`
  about academy analysis and annotated ap appendix are argument argumentative assessment assignment bibliography bio
  biology brainstorm by checklist chem chemistry cited civics class college comp composition copy cover dbq
  department doc document draft econ economics edited editorial ela english essay essays evaluation exam explanatory
  expository feedback file final for from frq geography government history homework honors humanities hw ib img in
  intro is lab late leq letter literary literature memo memoir midterm my narrative new notes of on op-ed organiser
  organizer outline paper period personal persuasive philosophy physics portfolio precis project prompt psych
  psychology qtr quarter quiz references reflection report research response review revised revision rhetoric
  rhetorical rough rubric sample saq scan school science sciences semester seminar sociology sources student
  studies submission submitted synthesis test text the to trimester unit university untitled version vs week with
  works worksheet writing`);

/** A name after one of these is a teacher's. */
export const HONORIFICS = toWordSet(`
  coach dr fr frau herr instructor madame miss mlle mme monsieur mr mrs ms mx principal prof professor rev señor
  señora sir sister sr sra srta teacher`);

/** Given names that are also common words, which the dictionary test would take for part of a title. */
export const COMMON_WORD_GIVEN_NAMES = toWordSet(`
  amber angel april aria art ash aspen august autumn ben bill bob brandy brook brooke buck bud carol chase chuck
  cliff colt cooper crystal curt daisy dale dash dawn dean destiny dolly don drew earl ebony eve faith fanny fern
  flora frank gene ginger glen grace grant guy hank harry hazel heath heather herb holly hope hunter iris ivory ivy
  jack jade jasper jay jean jenny jewel jimmy john josh joy june ken kit kitty lance laurel lee lily mac maria
  marina mark martin mason mat matt max may mel melody mike miles misty nick norm olive pat pearl penny peter pierce
  poppy ray reed rex rich rick rob robin rod rose rosemary ruby sage sally sandy scarlet sierra skip sky sonny sue
  summer tad tanner ted tom trinity victor violet wade warren will willow wren`);

/** Given names that more often begin a title, so the family name must be recognisable. */
export const TITLE_WORD_GIVEN_NAMES = toWordSet(`
  ace archer baker blaze blessing blossom candy cash chance charity cherry clay coral delta diamond duke echo ember
  emerald favor forest fox genesis gift glory grey harmony haven heaven honor indigo journey justice lane legend
  liberty lyric maverick meadow mercy miracle nova ocean patience phoenix porter precious prince princess promise
  rain raven rebel reign river rocky roman royal scout serenity star sterling stone storm sun sunny unique van
  walker winter wisdom young`);

/** Family names that are also common words. */
export const COMMON_WORD_FAMILY_NAMES = toWordSet(`
  baker banks barns bell bishop black bridges brooks brown browning burns butler carpenter chambers cook cooper
  cummings downs fields fisher flowers ford foster fox gates graves gray green hall hicks hill hills hunt hunter
  jacks king knight lee long manning marks martin mason meadows miles miller mills park parks porter powers price
  reed rice rivers shah smith sparks stokes turner walker ward waters weeks wells west white wood woods wright young`);

/** Family names that make a name of almost any word before them. */
export const FREQUENT_FAMILY_NAMES = toWordSet(`
  ahmed ali allen alvarez anderson bui campbell castillo chavez chen choi clark cohen collins cruz dang dao davis
  diaz dinh do duong edwards evans flores garcia gomez gonzalez gupta gutierrez harris hernandez ho hoang huang
  hughes huynh jimenez johnson jones kaur kelly khan kim kumar lam le lewis li lin liu lopez ly martinez mendoza
  mitchell moore morales morgan morris murphy nelson ngo nguyen okafor ortiz patel perez peterson pham phan phillips
  ramirez ramos reyes richardson rivera roberts robinson rodriguez rogers ruiz sanchez scott silva singh stewart
  sullivan taylor thomas thompson torres tran trinh truong vo vu wang williams wilson wong wu xu yang zhang zhao`);

/** A name after one of these is the subject of a title. */
export const TITLE_OPENERS = toWordSet(`
  ask aunt captain dear fort general good governor how judge king lady lake lord mayor meet mount president
  queen saint senator uncle what when who why`);
