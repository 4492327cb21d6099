// The requirements of a check for something that a response either has or lacks.
import type { RubricCheck } from '../check.ts';
import { isPlainWording, readVerdict } from './plain-wording.ts';
import { addRequirements, type Bounds, type Row, type RowLevel } from './row.ts';
import { readEllipticalStance, readStance, type Stance } from './stance.ts';

export interface Subject {
  noun: RegExp;
  /** Wording that implies the subject, such as "grabs the reader's attention". Its negation does not imply absence. */
  paraphrase?: RegExp;
  /** Wording that denies the subject without naming it, such as "one-sided". */
  absence?: RegExp;
  /** See `readStance`. */
  siblings?: RegExp;
  /** A level that names nothing, such as "Missing", is about this subject. */
  isOnlyTopic: boolean;
  /** In a yes-or-no row, "no" means that this subject is absent. Defaults to `isOnlyTopic`. */
  isDecisive?: boolean;
}

const CHECKLIST_WORDING =
  /\b(?:statement|sentence|paragraph|page|(?:begin|start|end|open)s?|(?:address|acknowledg|mention|consider)\w*|takes?|readers?|did)\b/;

/** The stance of "Both", "Neither" or "Thesis only" on a subject that the text does not name. */
function readPairStance(text: string, { siblings }: Subject): Stance | undefined {
  if (/^(?:has |includes )?both(?: (?:are )?(?:present|included))?\.?$/.test(text)) return 'present';
  if (/^(?:has |includes )?neither(?: (?:is )?(?:present|included))?\.?$/.test(text)) return 'absent';
  return siblings && new RegExp(`^${siblings.source} only\\.?$`).test(text) ? 'absent' : undefined;
}

function readLevelStance({ label, description }: RowLevel, subject: Subject): Stance | undefined {
  const { noun, paraphrase, siblings, isOnlyTopic } = subject;
  const readText = (text: string): Stance | undefined => {
    if (subject.absence?.test(text)) return 'absent';
    const implied = paraphrase && readStance(text, paraphrase, siblings);
    return (
      readStance(text, noun, siblings) ??
      (implied === 'absent' && !/\bno attempt\b/.test(text) ? 'unsure' : implied) ??
      readPairStance(text, subject) ??
      (isOnlyTopic ? readEllipticalStance(text) : undefined)
    );
  };
  if (!description) return readText(label);
  // A label that a whole rubric shares, such as "Strong" or "No evidence", says less than the row's own description.
  const labelStance = label === 'no evidence' ? undefined : readStance(label, noun, siblings);
  return readText(description) ?? labelStance ?? (isOnlyTopic && label === 'none' ? 'absent' : undefined);
}

/** Fills in the levels of a row whose name is the requirement, such as "Has a hook" over "No" and "Yes". */
function applyName(stances: (Stance | undefined)[], row: Row, subject: Subject): (Stance | undefined)[] {
  const { noun, paraphrase, siblings = noun, isOnlyTopic, isDecisive = isOnlyTopic } = subject;
  const nameStance = readStance(row.name, noun, siblings) ?? (paraphrase && readStance(row.name, paraphrase));
  const isBinary = row.levels.length === 2;
  const statement = nameStance
    ? row.name
    : isBinary && stances[1] === 'present'
      ? row.levels[1].description
      : undefined;
  if (statement === undefined || (nameStance && nameStance !== 'present')) return stances;
  const isPlain = isPlainWording(statement, new RegExp(`${siblings.source}|${CHECKLIST_WORDING.source}`));
  return row.levels.map(({ label, description }, index) => {
    const verdict =
      readVerdict(description || label) ?? (isBinary && !description ? ['unmet', 'met'][index] : undefined);
    if (stances[index] === 'absent' || (stances[index] && verdict === undefined)) return stances[index];
    if (verdict === 'unmet') return isBinary && isPlain && isDecisive ? 'absent' : 'unsure';
    const isDescribedBest = isOnlyTopic && isPlain && index === row.levels.length - 1 && description !== '';
    return verdict === 'met' || isDescribedBest ? 'present' : stances[index];
  });
}

/** `stances` runs from worst to best. The worst level never has a minimum, since a response must fit some level. */
function computePresenceBounds(stances: (Stance | undefined)[]): Bounds[] {
  const lastAbsentIndex = stances.lastIndexOf('absent');
  let isRequired = false;
  return stances.map((stance, index) => {
    if (stance === 'absent') return { max: 0 };
    if (index === 0 || index < lastAbsentIndex) return {};
    if (stance !== undefined) isRequired = stance === 'present' || (stance === 'weak' && lastAbsentIndex >= 0);
    return isRequired ? { min: 1 } : {};
  });
}

/** `check`, with the requirements that the levels of `row` state about `subject`. */
export function proposePresenceCheck(check: RubricCheck, row: Row, subject: Subject): RubricCheck {
  const stances = applyName(
    row.levels.map((level) => readLevelStance(level, subject)),
    row,
    subject,
  );
  if (stances.at(-1) !== 'absent') return addRequirements(check, row.levels, computePresenceBounds(stances));
  // The scale may run the other way although its labels do not show it.
  if (stances[0] !== 'present') return check;
  return addRequirements(check, row.levels.toReversed(), computePresenceBounds(stances.toReversed()));
}
