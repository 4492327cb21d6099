// The one rule for which passages of an essay bear on a criterion.
import type { SpanType } from '../../../models/reader/reading.ts';
import type { FindingPassage } from '../../../models/scorer/measure.ts';
import { matchTrait } from '../../../models/scorer/traits.ts';
import type { Criterion } from '../rubrics/rubric.ts';
import type { Highlight } from '../submissions/highlights.ts';
import type { CheckResult } from './check-results.ts';
import type { Check } from './check.ts';
import { areChecksIncidental, getMeasureKey, getProposedChecks, getSpanType, listChecks } from './criterion-checks.ts';
import { areChecksDecisive } from './requirements.ts';

/** Both lists are in the order of the text, without overlaps. */
export interface CriterionPassages {
  /** While the criterion's model score is hidden. They must not disclose it. */
  blind: FindingPassage[];
  revealed: FindingPassage[];
}

/** For a criterion that is broad, or has no check with passages. The first pattern that matches its name applies. */
const SPAN_TYPES_BY_NAME: [RegExp, SpanType[]][] = [
  [/introduc|opening|beginning/i, ['Lead', 'Position']],
  [/conclusion|\bending|closing/i, ['Concluding Statement']],
  [/evidence|support|example|detail|develop|elaborat|quot|\bcit(?:e|ing|ation)|source/i, ['Evidence']],
];
const SPAN_TYPES_BY_TRAIT: Record<string, SpanType[] | undefined> = {
  content: ['Position', 'Claim'],
  prompt_adherence: ['Position', 'Claim'],
  organization: ['Lead', 'Position', 'Concluding Statement'],
};

function inferSpanTypes({ name, holistic }: Criterion): SpanType[] {
  if (holistic) return [];
  const trait = matchTrait(name);
  return SPAN_TYPES_BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? SPAN_TYPES_BY_TRAIT[trait ?? ''] ?? [];
}

/** These counts have no passages in the body, or have every sentence as one. */
const UNLOCATED_UNITS = ['words', 'sentences', 'references'];
const hasPassages = (check: Check): boolean => check.kind !== 'count' || !UNLOCATED_UNITS.includes(check.unit);

/** The span types that the criterion's checks ask for, or would if the model scored it. */
function listRequestedSpanTypes(criterion: Criterion): SpanType[] {
  const types = (criterion.checks ?? getProposedChecks(criterion)).flatMap((check) => getSpanType(check) ?? []);
  const namedTypes = types.length > 0 && areChecksIncidental(criterion) ? inferSpanTypes(criterion) : [];
  // Evidence covers most of an essay, so a broad row that only mentions it would highlight nearly every line.
  return namedTypes.length > 0 ? [...namedTypes, ...types.filter((type) => type !== 'Evidence')] : types;
}

function mergePassages(passages: FindingPassage[]): FindingPassage[] {
  const merged: FindingPassage[] = [];
  for (const { start, end } of passages.toSorted((a, b) => a.start - b.start)) {
    const previous = merged.at(-1);
    if (previous && start < previous.end) previous.end = Math.max(previous.end, end);
    else if (start < end) merged.push({ start, end });
  }
  return merged;
}

/**
 * `results` are the criterion's checks on the essay. `spans` are the highlights on screen, which are shown whether or not
 * the scores are, or null where none is shown.
 */
export function selectCriterionPassages(
  criterion: Criterion,
  results: CheckResult[],
  spans: Highlight[] | null,
): CriterionPassages {
  const checks = listChecks(criterion);
  const requestedTypes = listRequestedSpanTypes(criterion);

  function collectPassages(usableChecks: Check[]): FindingPassage[] {
    // `spans` stand in for the checks that rest on highlights.
    const keys = new Set(usableChecks.filter((check) => hasPassages(check) && !getSpanType(check)).map(getMeasureKey));
    const types = keys.size + requestedTypes.length > 0 ? requestedTypes : inferSpanTypes(criterion);
    return mergePassages([
      ...(spans ?? []).filter(({ type }) => types.includes(type)),
      ...results.flatMap(({ key, passages }) => (keys.has(key) ? passages : [])),
    ]);
  }

  // The number of key points that are made, or of the instances of a decisive check, is the model's score.
  const blindChecks = areChecksDecisive(criterion, checks) ? [] : checks.filter(({ kind }) => kind !== 'key-point');
  return { blind: collectPassages(blindChecks), revealed: collectPassages(checks) };
}
