// The tests share one window and one class, and run in order.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { extractText } from 'unpdf';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { createTempFile, createTempDirectory } from '../fixtures/temp-files.ts';
import { buildCsv, ESSAYS, buildEssaySheet } from '../fixtures/workspace.ts';
import { importFiles } from '../main/formats/samples.ts';
import { findSeriousViolations } from './accessibility.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

const ADA_ESSAY = `${ESSAYS[1]}\n\nI hope to recieve a zucchini. Yours, Ada`;
const HEADER = ['Student', 'Essay'];
const dataDirectory = mkdtempSync(join(tmpdir(), 'second-reader-'));
let app, page, button, chooseFile, table, errors;

const launchWindow = async () =>
  void ({ app, page, button, chooseFile, table, errors } = await launchApp(dataDirectory));
const getStudentNames = async () => (await table()).map(([name]) => name);
const clickMenuItem = (id) => app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id);
const callApi = async (...call) => (await page.evaluate((input) => globalThis.secondReader.call(...input), call)).value;
const expectAccessible = async () => expect.soft(await findSeriousViolations(page)).toEqual([]);

async function createAssignment(title) {
  await clickMenuItem('new');
  await page.getByLabel('Class', { exact: true }).fill('Year 9');
  await page.getByLabel('Assignment', { exact: true }).fill(title);
  await button('Create assignment').click();
}

beforeAll(launchWindow);
afterEach(() => expect(errors).toEqual([]));
afterAll(async () => {
  await app.close();
  rmSync(dataDirectory, { recursive: true, force: true });
});

test('the class view searches texts, filters, and selects essays from the class insight', async () => {
  await button('New assignment').waitFor();
  await expectAccessible();
  await createAssignment('Cooking');
  const rows = [HEADER, ['Ada Okafor', ADA_ESSAY], ['José García', ESSAYS[6]], ['Mina Park', ESSAYS[11]]];
  await chooseFile('Choose files…', createTempFile('class.csv', buildCsv(rows)));
  await button('Add 3 essays').waitFor();
  await expectAccessible();
  await button('Add 3 essays').click();
  await page.getByText('These scores are first estimates').waitFor();

  await button('Show them anyway').click();
  await clickMenuItem('find');
  await page.locator('input:focus').pressSequentially('A ZUCCHINI');
  await expect.poll(getStudentNames, POLL_OPTIONS).toEqual(['Ada Okafor']);
  await page.getByLabel('Show', { exact: true }).selectOption('Approved');
  await button('Show all essays').click();

  // Two essays surely lack a thesis once the teacher has removed its highlight.
  for (const { id: essayId } of (await callApi('getClassView', { id: 1 })).grades.slice(1)) {
    const { spans } = await callApi('getEssay', { essayId });
    await callApi('correctHighlights', { essayId, spans: spans.filter(({ type }) => type !== 'Position') });
  }
  await page.getByText('The class at a glance').click();
  for (const [region, count] of [
    ['What to teach next', /(\d) of 3/],
    ['Scores by criterion', /(\d) essay/],
  ]) {
    const firstButton = page.getByRole('region', { name: region }).getByRole('button', { disabled: false }).first();
    const expected = Number((await firstButton.ariaSnapshot()).match(count)[1]);
    await firstButton.click();
    await expect.poll(getStudentNames, POLL_OPTIONS).toHaveLength(expected);
  }
  await expectAccessible();
  await page.getByTitle('Show all essays').click();

  await button('Examples and page to print…').click();
  await page.getByText('To improve').first().waitFor();
  await expectAccessible();
  const pdfPath = join(createTempDirectory({}), 'page.pdf');
  await chooseFile('Save as a one-page PDF…', pdfPath);
  await page.getByText('Saved page.pdf').waitFor();
  const { totalPages, text } = await extractText(new Uint8Array(readFileSync(pdfPath)));
  expect([totalPages, text[0].includes('To improve'), /Ada|José|Mina/.test(text[0])]).toEqual([1, true, false]);
});

test('a suggested comment is accepted, brought back and dismissed from the keyboard', async () => {
  const { grades } = await callApi('getClassView', { id: 1 });
  await callApi('addComment', { essayId: grades[2].id, start: 0, end: 9, body: 'sp' });
  await button('Ada Okafor').click();
  await button('Comments').click();
  const suggestion = page.getByRole('region', { name: 'Suggested comments' }).getByText('sp', { exact: true });
  const field = page.getByLabel('Comment on the passage');
  await suggestion.waitFor();
  await expectAccessible();
  await page.keyboard.press('a');
  expect(await field.inputValue()).toBe('sp');
  await button('Undo').click();
  await suggestion.waitFor();
  await page.keyboard.press('x');
  await page.getByText('Suggestion dismissed.').waitFor();
  expect([await suggestion.count(), await field.count()]).toEqual([0, 0]);
  await page.keyboard.press('Escape');
});

test('the outline shows what is missing, and a comment on a passage can be reused, deleted and restored', async () => {
  await button('Ada Okafor').click();
  await page.getByText('Is a counterclaim missing?').waitFor();
  await expectAccessible();
  await page
    .getByRole('article')
    .getByRole('paragraph')
    .last()
    .dblclick({ position: { x: 150, y: 12 } });
  await button('Comment').click();
  await page.locator('textarea:focus').pressSequentially('Give 2 facts.');
  await button('Keep for reuse').click();

  await button('Outline').click();
  await button(/^Comment on this/)
    .first()
    .click();
  const fields = page.getByLabel('Comment on the passage');
  await fields.nth(1).waitFor();
  await button('Saved comments').first().click();
  await expectAccessible();
  await button('Give 2 facts.').click();
  await button('Delete this comment').first().click();
  await button('Undo').click();
  await expect
    .poll(() => fields.evaluateAll((elements) => elements.map(({ value }) => value)), POLL_OPTIONS)
    .toEqual(['Give 2 facts.', 'Give 2 facts.']);
  expect(await page.getByRole('complementary', { name: 'Rubric' }).getByRole('button', { pressed: true }).count()).toBe(
    0,
  );
});

test('spelling suggestions are tentative, become comments, and can be disabled', async () => {
  const getUnderlinedTexts = () => page.evaluate(() => [...CSS.highlights.get('proofreading')].map(String));
  await button('Spelling').click();
  await page.getByText('Perhaps “receive”').waitFor();
  expect(await getUnderlinedTexts()).toContain('recieve');
  await expectAccessible();
  await button('Comment on “recieve”').click();
  await page.getByLabel('Spelling and grammar suggestions').selectOption('Suggestions off');
  await expect.poll(getUnderlinedTexts, POLL_OPTIONS).toEqual([]);
  await page.getByLabel('Spelling and grammar suggestions').press('Escape');
});

test('feedback is drafted from the teacher’s marks, edited, and exported as Word and PDF files', async () => {
  for (const key of ['2', 'f']) await page.keyboard.press(key);
  const field = page.getByRole('textbox', { name: 'Feedback' });
  expect(await field.inputValue()).toContain('Work on “Content”');
  expect(await field.inputValue()).not.toMatch(/Organization|Conventions/);
  await expectAccessible();
  await field.fill('Well argued, Ada.');
  await button('Draft it again').click();
  await expect.poll(() => field.inputValue(), POLL_OPTIONS).toContain('Work on “Content”');
  await button('Bring back my wording').click();
  await page.keyboard.press('Escape');
  await button('Back to the class').click();

  await button('Export').click();
  await expectAccessible();
  async function exportZip(name, file) {
    const path = join(createTempDirectory({}), file);
    await chooseFile(name, path);
    await page.getByText(`Saved ${file}.`).waitFor();
    return unzipSync(readFileSync(path));
  }
  const docxEntries = unzipSync((await exportZip('Save as Word files…', 'word.zip'))['Ada Okafor feedback.docx']);
  expect(strFromU8(docxEntries['word/comments.xml'])).toContain('Did you mean “receive”?');
  const pdfs = Object.values(await exportZip('Save as PDFs…', 'pdf.zip'));
  expect(await importFiles({ 'Ada Okafor feedback.pdf': pdfs[0] })).toEqual({
    essays: [],
    problems: [],
    missingStudents: [],
  });
  const [ada, jose] = await Promise.all(
    pdfs.map(async (bytes) => (await extractText(bytes, { mergePages: true })).text),
  );
  expect(ada).toMatch(/Well argued, Ada\..*Content\s2 \/ 6.*Give 2 facts\./s);
  expect([jose.includes('José García'), /Okafor|Well argued/.test(jose)]).toEqual([true, false]);
});

test('navigating forward and back preserves each essay’s own text and comments', async () => {
  await button('Essays').click();
  await button('José García').click();
  await page.getByText('Comment, lateness and overrides').click();
  await page.getByRole('textbox', { name: 'Comment', exact: true }).fill('For José.');
  await button('Skip to the next essay').click();
  await page.getByRole('article').getByText(ESSAYS[11].slice(0, 12)).first().waitFor();
  // The next essay was prefetched, so the comment may still be in flight. Responses arrive in request order.
  await page.evaluate(() => window.secondReader.call('listAssignments'));
  await button('Previous essay').click();
  expect(await page.getByRole('textbox', { name: 'Comment', exact: true }).inputValue()).toBe('For José.');
  await button('Back to the class').click();
});

test('the other tabs have no serious accessibility violation', async () => {
  for (const tab of ['Agreement', 'Rubric', 'Details', 'Essays']) {
    await button(tab).click();
    if (tab !== 'Essays') await expectAccessible();
  }
});

test('a student’s page shows the draft’s marks and what the revision changed', async () => {
  await chooseFile(
    'Add files…',
    createTempFile('again.csv', buildCsv([HEADER, ['Ada Okafor', ADA_ESSAY.replace('recieve', 'grow')]])),
  );
  await button('Use the new file').click();
  await page.getByRole('dialog').getByRole('button').last().click();
  await page.getByText('1 replaced by a newer version').waitFor();
  await button('Ada Okafor').click();
  await button('Student’s page').click();
  const changes = page.getByRole('article', { name: 'Changes' });
  expect([
    await changes.getByRole('deletion').textContent(),
    await changes.getByRole('insertion').textContent(),
  ]).toEqual(['recieve', 'grow']);
  expect(
    await page
      .getByRole('dialog')
      .getByRole('row', { name: /Content/ })
      .innerText(),
  ).toMatch(/2 \/ 6\s+Not marked/);
  expect(await page.getByRole('dialog').innerText()).toMatch(/Well argued, Ada\..*Give 2 facts\./s);
  await expectAccessible();
  await button('Close').click();
});

test('hiding names hides them in the heading, the essay and the table', async () => {
  await button('Hide names').click();
  await page.getByRole('article').getByText('•••').waitFor();
  expect(await page.locator('body').innerText()).not.toMatch(/Ada|Okafor/);
  await button('Back to the class').click();
  await expect.poll(getStudentNames, POLL_OPTIONS).toEqual(['Writer 1', 'Writer 2', 'Writer 3']);
});

test('home shows the next step, and renames, archives, deletes and undoes', async () => {
  await clickMenuItem('home');
  await button(/3 essays.*Mark the first essays/).waitFor();
  for (const [from, to] of [
    ['Cooking', 'Baking'],
    ['Year 9', 'Year 10'],
  ]) {
    await button(`Rename ${from}`).click();
    await page.getByLabel('Name', { exact: true }).fill(to);
    await page.keyboard.press('Enter');
  }
  await button('Archive Baking').click();
  await page.getByText('Archived (1)').click();
  await expectAccessible();
  await button('Restore Baking').click();
  await page.getByText('Restored “Baking”.').waitFor();
  await button('Delete Year 10').click();
  await page.getByText('Mark a few essays.').waitFor();
  await button('Undo').click();
  await page.getByRole('region', { name: 'Year 10' }).getByText('Baking').waitFor();
});

test('the window’s size and the hidden names persist across a restart', async () => {
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1000, 600));
  await expect.poll(() => page.evaluate(() => innerWidth), POLL_OPTIONS).toBe(1000);
  await app.close();
  await launchWindow();
  await button(/^Baking/).click();
  await expect.poll(getStudentNames, POLL_OPTIONS).toEqual(['Writer 1', 'Writer 2', 'Writer 3']);
  expect(await page.evaluate(() => innerWidth)).toBe(1000);
  await clickMenuItem('names');
});

test('a long table renders only the rows near the viewport, and scrolls to its last row', async () => {
  await createAssignment('Many');
  const texts = Array.from(
    { length: 300 },
    (_, index) => `I think that cooking should be taught in school number ${index}, because we all need to eat.`,
  );
  await chooseFile('Choose files…', createTempFile('many.csv', buildEssaySheet(texts)));
  await button('Add 300 essays').click();
  await button('100').waitFor();
  expect((await table()).length).toBeLessThan(100);
  await page.getByRole('main').evaluate((main) => main.scrollTo(0, main.scrollHeight));
  await button('399').click();
  await page.getByText('Essay 300 of 300').waitFor();
});
