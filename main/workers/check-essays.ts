import { findMeasures } from '../../models/checks/findings.ts';
import type { CheckedResponse, Finding, Measure } from '../../models/scorer/measure.ts';

export interface CheckTask {
  response: CheckedResponse;
  measures: Measure[];
}

/** The findings are parallel to `measures`. The key point matcher is loaded only if one of them needs it. */
async function checkEssay({ response, measures }: CheckTask): Promise<Finding[]> {
  const keyPoints = measures.flatMap((measure) => (measure.kind === 'key-point' ? measure.text : []));
  const keyPointFindings =
    keyPoints.length > 0
      ? await (await import('../../models/checks/key-points.ts')).findKeyPoints(response, keyPoints)
      : [];
  const otherFindings = await findMeasures(
    response,
    measures.filter(({ kind }) => kind !== 'key-point'),
  );
  return measures.map(({ kind }) => (kind === 'key-point' ? keyPointFindings : otherFindings).shift()!);
}

export async function checkEssays(tasks: CheckTask[]): Promise<Finding[][]> {
  const findings: Finding[][] = [];
  for (const task of tasks) findings.push(await checkEssay(task));
  return findings;
}
