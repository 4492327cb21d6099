// Words zod's issues for a teacher. A schema's own message takes precedence over these.
import type { z } from 'zod';
import { UserError } from '../../errors.ts';
import { sanitiseName } from './control-characters.ts';
import { capitaliseFirst } from './normalise.ts';

type Issue = z.core.$ZodRawIssue;

/** Labels for the keys whose camel-case name is not what a teacher calls the field. */
const FIELD_LABELS: Record<string, string> = {
  minPoints: 'lowest points',
  rate: 'learning rate',
  value: 'mark',
  body: 'text',
};

const TYPE_LABELS: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
};

const MAX_VALUE_LENGTH = 40;

function describeField(path: PropertyKey[] = []): string {
  const key = path.findLast((part) => typeof part === 'string');
  if (key === undefined) return 'What was given';
  const label = Object.hasOwn(FIELD_LABELS, key) ? FIELD_LABELS[key] : key.replace(/[A-Z]/g, ' $&').toLowerCase();
  if (typeof path.at(-1) === 'number') return `Each of the ${label}`;
  return capitaliseFirst(label);
}

function describeValue(value: unknown): string {
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a group of named values';
  if (typeof value !== 'string') return String(value);
  return `"${sanitiseName(value.slice(0, MAX_VALUE_LENGTH))}${value.length > MAX_VALUE_LENGTH ? '…' : ''}"`;
}

function describeBound(issue: Issue, comparison: string, bound: number | bigint): string {
  const { input } = issue;
  const limit = `${comparison} ${bound.toLocaleString('en', { maximumFractionDigits: 20 })}`;
  if (typeof input !== 'string' && !Array.isArray(input)) return `must be ${limit}, not ${describeValue(input)}`;
  if (input.length === 0) return 'cannot be empty';
  return `must have ${limit} ${Array.isArray(input) ? 'entries' : 'characters'}, not ${input.length.toLocaleString('en')}`;
}

function describeConstraint(issue: Issue): string {
  if (issue.input === undefined || issue.input === null) return 'must be filled in';
  const value = describeValue(issue.input);
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_LABELS[issue.expected] ?? 'a group of named values'}, not ${value}`;
    case 'too_big':
      return describeBound(issue, issue.inclusive === false ? 'below' : 'at most', issue.maximum);
    case 'too_small':
      return describeBound(issue, issue.inclusive === false ? 'above' : 'at least', issue.minimum);
    case 'not_multiple_of':
      return `must be a multiple of ${issue.divisor}, not ${value}`;
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}, not ${value}`;
    default:
      return `cannot be ${value}`;
  }
}

/** "Days late must be at least 0, not -1". */
const describeIssue = (issue: Issue): string => `${describeField(issue.path)} ${describeConstraint(issue)}`;

const MAX_REPORTED_ISSUES = 5;

/**
 * Returns `input` as parsed by `schema`, or throws a `UserError` with one sentence for each issue. `describePath` may
 * return the issue's location, such as an option or a criterion.
 */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  describePath?: (path: PropertyKey[]) => string,
): z.output<Schema> {
  const result = schema.safeParse(input, { error: describeIssue });
  if (result.success) return result.data;
  const sentences = result.error.issues.map(({ path, message }) => {
    const location = describePath?.(path);
    return `${message.replace(/\.$/, '')}${location ? ` (${location})` : ''}.`;
  });
  throw new UserError([...new Set(sentences)].slice(0, MAX_REPORTED_ISSUES).join(' '));
}
