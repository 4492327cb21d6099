// Reads the rubrics in ./rubrics, which a model wrote and labelled. Each file has these kinds of line:
//
//   # Rubric title
//   ## Criterion name, followed by "(holistic)" if it is the total
//   9-10 | Label | Description       A level, with its points or its range.
//   => quotations: 3+ 1-2 0          An expected check, with its bounds for each level in the order listed.
//   counts 0=1 2=2                   For a pure count: a count, and the points of the only level that it may get.
//
// "*" is no requirement. "?" after a check or a bound makes it optional. A check without bounds has no requirements,
// and one with "unlabelled" in their place may have any.
import { readFileSync } from 'node:fs';
import type { Criterion, Level } from '../../../../main/domain/rubrics/rubric.ts';

export interface ExpectedBounds {
  min: number;
  max: number;
  isOptional: boolean;
}

export interface ExpectedCheck {
  /** An element, a unit or a citation rule. Terms follow their unit in brackets. */
  key: string;
  isOptional: boolean;
  /** Parallel to the criterion's levels, or empty for no requirements. Undefined if they are unlabelled. */
  bounds?: ExpectedBounds[];
}

export interface LabelledRow {
  rubricTitle: string;
  criterion: Criterion;
  checks: ExpectedCheck[];
  pointsByCount: [count: number, points: number][];
}

function parseLevel(line: string): Level {
  const [range, label, description] = line.split('|').map((cell) => cell.trim());
  const [points, minPoints] = range.split('-').map(Number).reverse();
  return { points, minPoints, label, description };
}

function parseBounds(text: string): ExpectedBounds {
  const [min = 0, max = /[+*]/.test(text) ? Infinity : min] = text.match(/\d+/g)?.map(Number) ?? [];
  return { min, max, isOptional: text.endsWith('?') };
}

function parseCheck(line: string, levelCount: number): ExpectedCheck {
  const [key, boundsText] = line.slice('=> '.length).split(': ');
  const bounds = boundsText === 'unlabelled' ? undefined : (boundsText?.split(' ').map(parseBounds) ?? []);
  if (boundsText && bounds && bounds.length !== levelCount)
    throw new Error(`"${line}" does not have ${levelCount} bounds.`);
  return { key: key.replace(/\?$/, ''), isOptional: key.endsWith('?'), bounds };
}

function parseRow(rubricTitle: string, block: string): LabelledRow {
  const [heading, ...lines] = block.trim().split('\n');
  const levels = lines.filter((line) => /^\d/.test(line)).map(parseLevel);
  const pairs = lines.find((line) => line.startsWith('counts '))?.matchAll(/(\d+)=([\d.]+)/g) ?? [];
  return {
    rubricTitle,
    criterion: { name: heading.replace(' (holistic)', ''), holistic: heading.endsWith('(holistic)'), levels },
    checks: lines.filter((line) => line.startsWith('=> ')).map((line) => parseCheck(line, levels.length)),
    pointsByCount: [...pairs].map(([, count, points]) => [Number(count), Number(points)]),
  };
}

export function readLabelledRows(setName: string): LabelledRow[] {
  const text = readFileSync(new URL(`rubrics/${setName}.txt`, import.meta.url), 'utf8').replaceAll('\r', '');
  return text.split(/^# /m).flatMap((rubric) => {
    const [title, ...blocks] = rubric.split(/^## /m);
    return blocks.map((block) => parseRow(title.trim(), block));
  });
}
