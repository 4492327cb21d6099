import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeSheetAgreement } from '../../../../main/domain/agreement/sheet-agreement.ts';
import { buildSheetReport } from '../../../../main/domain/agreement/sheet-report.ts';

const COLUMNS = { human: 'Human', model: 'Model', second: 'Second' };

function measureSheet(rows) {
  const pairs = rows.map(([human, model, ...colleagues], id) => ({ id, human, model, colleagues }));
  const sheet = { pairs, rows: new Map(pairs.map(({ id }) => [id, { name: `Row ${id}` }])), skipped: 0 };
  return { json: computeSheetAgreement(sheet, true), report: buildSheetReport(sheet, COLUMNS) };
}

/** Half of the model's scores are equal to the human's, and the rest one point off. */
const ROWS = Array.from({ length: 24 }, (_, index) => [1 + (index % 5), 1.1 + (index % 5) + (index % 2)]);

test('the report and the JSON give the same figures for any sheet', async () => {
  const rowsArbitrary = fc.tuple(fc.constantFrom(1, 0.5, 0.25, 0.37), fc.constantFrom(4, 100)).chain(([step, max]) => {
    const score = fc.integer({ min: -1, max }).map((count) => count * step);
    return fc.array(
      fc.tuple(
        score,
        score.map((value) => value + 0.2),
        score,
      ),
      { minLength: 1, maxLength: 15 },
    );
  });
  await fc.assert(
    fc.property(rowsArbitrary, (rows) => {
      const { json, report } = measureSheet(rows);
      const [{ metrics, exact, adjacent, count, grid }] = report.comparisons;
      const { count: _count, skipped: _skipped, ...figures } = json;
      expect(Object.fromEntries(metrics.map(({ key, value }) => [key, value]))).toMatchObject(figures);
      expect([exact / count, adjacent / count, grid.flat(2).length]).toEqual([json.exact, json.adjacent, rows.length]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('scores out of 100 are compared in points', () => {
  const { report } = measureSheet([
    [0, 0],
    [50, 51],
    [70, 73],
    [100, 97],
  ]);
  expect(report.headline).toContain('same score as the human 25% of the time, and was within one point 50%');
});

test.each([55, 4.75, 4.5])('a stray score of %f changes the exact agreement of its own row only', (strayScore) => {
  expect(measureSheet(ROWS).json.exact).toBe(12 / 24);
  const { json, report } = measureSheet(ROWS.with(4, [strayScore, 5.1]));
  const expectedCount = strayScore === 4.75 ? 12 : 11;
  expect([json.exact, report.comparisons[0].exact]).toEqual([expectedCount / 24, expectedCount]);
});

test('a human who uses halves is compared in halves, and within one point', () => {
  const { json } = measureSheet([
    [1.5, 1.6],
    [2.5, 3.4],
    [3, 3.4],
    [4, 2.4],
  ]);
  expect(json).toMatchObject({ exact: 0.25, adjacent: 0.75 });
});
