import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportTeachingPlan } from '../../../../main/app/insight/teaching-plan.ts';
import { createPathTarget } from '../../../../main/app/save-file.ts';
import { selectClassExamples } from '../../../../main/workers/class-examples.ts';
import { approveEssay } from '../../../fixtures/approval.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet, createCriterion, DETAILS, ESSAYS, openApp } from '../../../fixtures/workspace.ts';

const toOneLine = (text) => text.replace(/\s+/g, ' ');
const QUOTATION_CHECKS = [
  {
    kind: 'count',
    unit: 'quotations',
    requirements: [
      { points: 0, max: 4 },
      { points: 1, min: 5 },
    ],
  },
];

test('topics follow marks and approvals, keep covered scores covered, and quote no flagged essay', async () => {
  const criteria = [
    createCriterion('Evidence <b>'),
    createCriterion('Quotations', [0, 1], { checks: QUOTATION_CHECKS }),
  ];
  const app = await openApp({
    details: { ...DETAILS, genre: 'explanatory' },
    rubric: { name: 'Mine', criteria },
  });
  const { call, id } = app;
  const texts = [ESSAYS[11], ESSAYS[10], ESSAYS[9], `${ESSAYS[9]} That is all.`, ESSAYS[8], ESSAYS[7]];
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(texts)));
  const grades = await app.listGrades();
  const ids = grades.map((grade) => grade.id);
  expect(grades[2].flags.length + grades[3].flags.length).toBeGreaterThan(0);
  const listTopics = async () =>
    (await call('getTeachingTopics', { id })).map(({ title, essayIds }) => [title, essayIds.toSorted()]);
  expect((await listTopics()).map(([title]) => title).join()).not.toMatch(
    /Evidence <b>|quotation|counterclaim|other side/i,
  );

  for (const [index, mark] of [4, 2, 1, 1].entries()) await app.saveMarks(ids[index], mark);
  expect((await listTopics())[0]).toEqual(['Evidence <b>', ids.slice(1, 4)]);
  await app.listGrades();
  await approveEssay(app, id, ids[4]);
  expect((await call('getTeachingTopics', { id }))[0].summary).toMatch(/of 5 marked/);

  const [{ strongExample, weakExample }] = (await call('getTeachingPlan', { id })).topics;
  expect(toOneLine(texts[0])).toContain(strongExample);
  expect(toOneLine(texts[1] + texts[4])).toContain(weakExample);

  const path = createTempFile('page.html', '');
  await exportTeachingPlan(app.services, id, { areScoresShown: true }, createPathTarget(path));
  const html = readFileSync(path, 'utf8');
  expect(html).toContain('Evidence &lt;b&gt;');
  expect(html).toMatch(/At least 5 quotations<\/h2><p class="advice">(?:At least )?\d of 6 missed this/);
  expect(html).not.toMatch(/counterclaim/i);
});

test.each([
  ['Ada Okafor cooks dinner for her whole family on most evenings.', false],
  ['My friend will cooks dinner for the whole family on most evenings.', false],
  ['Last week okafor cooked dinner for the whole family every evening.', false],
  ['My cousin Tobias cooks dinner for the whole family on most evenings.', false],
  ['Write to cook99@example.org about dinner for the whole family.', false],
  ['Anyone who learns will cook dinner for the family on most evenings.', true],
  ['Then Escoffier cooks dinner for the whole family on most evenings.', true],
])('“%s” may be an example: %s', (text, isUsable) => {
  const [{ weak }] = selectClassExamples({
    genre: 'argumentative',
    prompts: ['Write about Escoffier.'],
    sources: [],
    studentNames: ['Ada Okafor', 'Will Young'],
    topics: [{ skill: undefined, isAnswer: false, strong: [], weak: [{ essayId: 1, text, spans: [], passages: [] }] }],
  });
  expect(weak).toBe(isUsable ? text : undefined);
});

test('an example is never cut inside a quotation, and a conclusion needs no highlight', () => {
  const ending = 'So the mast was never used, and the plan was quietly dropped.';
  const quotation = `"${'The wind never stops at that height. '.repeat(9)}It is far too strong for any ship to dock in," he said.`;
  const createSource = (essayId, text) => [{ essayId, text, spans: [], passages: [] }];
  const [examples] = selectClassExamples({
    genre: 'source-based',
    prompts: [],
    sources: [],
    studentNames: [],
    topics: [
      {
        skill: 'Concluding Statement',
        isAnswer: false,
        strong: createSource(1, ending),
        weak: createSource(2, quotation),
      },
    ],
  });
  expect(examples).toEqual({ strong: ending, weak: undefined });
});
