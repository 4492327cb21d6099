import type { CheckedResponse, Finding, Measure } from '../scorer/measure.ts';
import { checkCitationRule } from './citation-rules.ts';
import { countUnit } from './counts.ts';
import { findElement } from './elements.ts';
import { ParsedResponse } from './parsed-response.ts';

function findMeasure(parsed: ParsedResponse, measure: Measure): Finding {
  switch (measure.kind) {
    case 'element':
      return findElement(parsed.response, measure.element);
    case 'count':
      return countUnit(parsed, measure.unit, measure.terms);
    case 'citation':
      return checkCitationRule(parsed, measure.rule);
    case 'key-point':
      throw new RangeError('measures must not contain a key point; findKeyPoints finds those');
  }
}

/** One finding for each of `measures`, in order. Each depends only on `response` and its own measure. */
export async function findMeasures(response: CheckedResponse, measures: Measure[]): Promise<Finding[]> {
  const parsed = new ParsedResponse(response);
  return measures.map((measure) => findMeasure(parsed, measure));
}
