// Collects the criteria of lines of text that have their roles.
import { normaliseTitle } from '../../text/titles.ts';
import { BULLET, parseCriterionTitle, parseMaximumCell } from './criterion-title.ts';
import type { DraftCriterion, DraftLevel } from './draft.ts';
import { splitInlineLevels } from './level-lists.ts';
import { getValue, isLoneValue, parseLevelText } from './level-text.ts';
import { detectLineRoles, isCountdown, parseLevelLine, splitPrefix } from './outline-roles.ts';
import type { Cell, RowRole } from './source.ts';
import { isShortTitle } from './vocabulary.ts';

interface Line {
  role: RowRole;
  text: string;
  isCountdown: boolean;
}

const MAX_LABEL_WORDS = 3;

function createLevel({ text, isCountdown }: Line): DraftLevel {
  const own = parseLevelLine(text, isCountdown);
  return { own: { ...own, evidence: getValue(own) && 'stated' }, text: own.description };
}

function extendLevel(level: DraftLevel, text: string): void {
  const { own } = level;
  const parsed = parseLevelText(text);
  if (!getValue(own) && isLoneValue(parsed))
    level.own = { ...parsed, evidence: 'stated', label: own.label, description: own.description };
  else if (!own.label && !own.description && isShortTitle(text, MAX_LABEL_WORDS) && !text.endsWith(':'))
    own.label = text;
  else own.description = `${own.description} ${text}`.trim();
}

/** Levels are outermost if the first one precedes every criterion, and a criterion's name recurs. */
function readLevelsFirst(lines: Line[]): DraftCriterion[] | undefined {
  const keys = lines.filter(({ role }) => role === 'criterion').map(({ text }) => normaliseTitle(splitPrefix(text)[0]));
  if (lines[0]?.role !== 'level' || new Set(keys).size === keys.length) return undefined;
  const criteria = new Map<string, DraftCriterion>();
  let outer = createLevel(lines[0]);
  let current = outer;
  for (const line of lines) {
    if (line.role === 'level') current = outer = createLevel(line);
    else if (line.role !== 'criterion') current.own.description = `${current.own.description} ${line.text}`.trim();
    else {
      const [name, description] = splitPrefix(line.text);
      const key = normaliseTitle(name);
      if (!criteria.has(key)) criteria.set(key, { ...parseCriterionTitle(name), levels: [] });
      current = { own: { ...outer.own, description }, header: outer.own, text: '' };
      criteria.get(key)!.levels.push(current);
    }
  }
  return [...criteria.values()];
}

function readCriteriaFirst(lines: Line[]): DraftCriterion[] {
  const criteria: DraftCriterion[] = [];
  for (const line of lines) {
    const { role, text } = line;
    if (role === 'criterion' || criteria.length === 0)
      criteria.push({ ...parseCriterionTitle(role === 'criterion' ? text : ''), levels: [] });
    const criterion = criteria.at(-1)!;
    if (role === 'criterion') continue;
    if (role === 'level') criterion.levels.push(createLevel(line));
    else if (criterion.levels.length > 0) extendLevel(criterion.levels.at(-1)!, text);
    else if (criterion.maximum === undefined && parseMaximumCell(text)) criterion.maximum = parseMaximumCell(text);
    else criterion.explanation = `${criterion.explanation} ${text}`.trim();
  }
  return criteria;
}

export function readOutlineCriteria(cells: Cell[], roles: RowRole[]): DraftCriterion[] {
  const texts = cells.map(({ text }) => text.replace(BULLET, ''));
  const lines = texts
    .map((text, index) => ({ role: roles[index], text, isCountdown: isCountdown(texts, index) }))
    .filter(({ role }) => role !== 'ignored');
  return readLevelsFirst(lines) ?? readCriteriaFirst(lines);
}

/** The levels of a cell that lists several, one under the other. */
export function parseLevelList(text: string): DraftLevel[] | undefined {
  if (/^\d{1,3}(?:[ \n]\d{1,3}){2,20}$/.test(text))
    return text.split(/\s/).map((points) => createLevel({ role: 'level', text: points, isCountdown: false }));
  const cells = text
    .split('\n')
    .flatMap(splitInlineLevels)
    .map((line) => ({ text: line }));
  const roles = detectLineRoles(cells).map((role) => (role === 'level' ? role : 'continuation'));
  return roles.includes('level') ? readOutlineCriteria(cells, roles)[0].levels : undefined;
}
