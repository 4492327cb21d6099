import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { normaliseName } from '../../../../main/domain/students/names.ts';
import { splitLinesAsParagraphs } from '../../../../main/formats/documents/plain-text.ts';
import { findBody } from '../../../../main/formats/submissions/essay-body.ts';
import { BODY, importSingleEssay } from '../samples.ts';

const parseBody = (text) => findBody(splitLinesAsParagraphs(text));

test.each([
  'Noor Haddad\nMs. Okoye\nEnglish 10, Period 3\n14 October 2025\nOpen Later',
  'Haddad, Noor\nOctober 14, 2025\nShould the Library Stay Open?',
  'Name: Noor Haddad    Date: 10/14/25\nWhy we need more time',
  'Open Later\nby Noor Haddad',
  'Noor Haddad, Period 3',
  'Noor Haddad Period 4 10/3/26\nOpen Later',
  'Noor Haddad\t10/3/26\nEnglish 9\tMs. Wu\nOpen Later',
  'Noor Haddad (20261234)\nOpen Later',
  'Noor Haddad\nP4\n10/3\nnoor@school.example\nEssay #2: Argument\nOpen Later',
  'noor haddad\nms. wu\nenglish 9',
  'Open Later\nby\nNoor Haddad',
  'Name - Noor Haddad\nClass - 7A',
  'Date: 10/3/26 Name: Noor Haddad Period: 3',
  'Last name: Haddad First name: Noor\nOpen Later',
  'Name\nNoor Haddad\nClass\n9B\nTeacher\nAlice Wu\nOpen Later',
  'Noor Haddad\nOpen Later',
  'Noor Haddad\nMr. Lee\nWorld Cultures 2\n3 May 2025\nOpen Later',
])('the heading %j names the student and is excluded', async (heading) => {
  expect(await importSingleEssay('essay.txt', `${heading}\n${BODY}`)).toMatchObject({
    student: 'Noor Haddad',
    text: BODY,
  });
});

test.each([
  'Anne Frank June 1942',
  'Aztec Empire History',
  'Des Plaines, Illinois 60016',
  'Course Selection - Why It Matters',
])('%s names nobody', (line) => expect(parseBody(`${line}\n${BODY}`).name).toBeNull());

test.each([
  'Work Sited\nLee, Ann. Libraries. Town Press, 2019.',
  '5. References\nLee, A. (2019). Libraries. Town Press.',
  'Haddad 3\nWorks Cited (MLA)\nLee, Ann. Libraries. Town Press, 2019.',
  'Sources: https://a.example/one https://b.example/two',
  '(Word count = 512 words excluding references)',
])('the ending %j is excluded', (ending) => {
  expect(parseBody(`Noor Haddad\nMs. Okoye\n${BODY}\n${ending}`).text).toBe(BODY);
});

test.each(['NoorHaddad_Essay2.txt', 'Noor_Haddad_ENG101.txt'])('%s names its author', async (file) => {
  expect((await importSingleEssay(file, BODY)).student).toBe('Noor Haddad');
});

test('a heading typed with soft breaks is found', () => {
  const paragraphs = [{ text: 'Noor Haddad\nMs. Okoye\n3 May 2025' }, { text: 'I agree.' }];
  expect(findBody({ paragraphs })).toMatchObject({ name: 'Noor Haddad', text: 'I agree.' });
});

test.each([
  'Dogs are best',
  BODY.replaceAll('\n\n', ' '),
  `Dear Principal,\n\n${BODY}\n\nSincerely,\n\nNoor Haddad`,
  `Dear Mayor Lee\n\n${BODY}`,
  `To Whom It May Concern\n\n${BODY}`,
  `Mrs. Principal,\n\n${BODY}`,
  `Have you ever needed a quiet place?\n\n${BODY}`,
  `I think libraries matter\n\n${BODY}`,
  `It was late.\n\n${BODY}`,
  `The mayor once said that\n\n${BODY}`,
  `${BODY}\n\nSources\n\nMost of what we know about this comes from talking with the people who use the building every day.`,
])('nothing is excluded from essay %#', (text) => {
  expect(parseBody(text)).toMatchObject({ text, excludedParts: [] });
});

test('a reference list and a word count are excluded', () => {
  const { text, excludedParts } = parseBody(
    `${BODY}\nWord count: 90\nWorks Cited\nLee, Ann. Libraries. Town Press, 2019.`,
  );
  expect(text).toBe(BODY);
  expect(excludedParts).toEqual([
    { kind: 'page-furniture', text: 'Word count: 90' },
    { kind: 'references', text: 'Works Cited\nLee, Ann. Libraries. Town Press, 2019.' },
  ]);
});

test('every word ends up in the body or in the excluded parts', async () => {
  const line = fc.constantFrom(
    'Noor Haddad',
    'Ms. Lee',
    'Open Later',
    'Works Cited',
    'Dear Sir,',
    '3 May 2025',
    BODY,
    '',
  );
  const getSortedWords = (text) => (text.match(/\S+/g) ?? []).sort();
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      const { text, excludedParts } = parseBody(lines.join('\n'));
      expect(getSortedWords([text, ...excludedParts.map((part) => part.text)].join(' '))).toEqual(
        getSortedWords(lines.join(' ')),
      );
    }),
    { seed: 7, numRuns: 200 },
  );
});

test.each([
  ['Noor Haddad.txt', 'Noor Haddad'],
  ['Haddad, Noor (2).txt', 'Noor Haddad'],
  ['Essay 1 - Noor Haddad.txt', 'Noor Haddad'],
  ['noor_haddad_final_v2.txt', 'Noor Haddad'],
  ['Grace Brooks - Open Later.txt', 'Grace Brooks'],
  ['Niamh O_Shea - Essay 1.txt', "Niamh O'Shea"],
  ['Joost van der Berg.txt', 'Joost van der Berg'],
  ['李明.txt', '李明'],
  ['Persuasive Essay FINAL.txt', null],
  ['Driverless Cars.txt', null],
  ['Exploring Venus.txt', null],
  ['essay-017.txt', null],
])('the file name %s gives the student %s', async (name, student) => {
  expect((await importSingleEssay(name, BODY)).student).toBe(student);
});

test('a file named for its subject names no student', async () => {
  const essay = await importSingleEssay('Macbeth Guilt.txt', 'Macbeth kills. Macbeth feels guilt. Macbeth falls.');
  expect(essay.student).toBeNull();
});

test.each(['I, Nora Quill, believe it.', 'My name is Nora Quill.'])(
  '“%s” leaves the name on the file',
  async (line) => {
    expect((await importSingleEssay('Nora Quill.txt', `${BODY} ${line} Ask nora quill.`)).student).toBe('Nora Quill');
  },
);

test('a title that is a person does not displace the name on the file', async () => {
  expect((await importSingleEssay('Noor Haddad.txt', `Amelia Earhart\n${BODY}`)).student).toBe('Noor Haddad');
});

test.each([
  ['Łucja Peña', 'PENA,  lucja'],
  ["Niamh O'Shea", 'Niamh OShea'],
  ['Mary-Jo De Luca', 'DeLuca, Mary Jo'],
  ['Sam Reed Jr.', 'Reed, Sam, Jr.'],
  ['李明', '李 明'],
])('%s and %s are one name', (a, b) => {
  expect(normaliseName(a)).toBe(normaliseName(b));
});

test('different names have different keys', () => {
  expect(new Set(['Student 1', 'Student 2', '李明', '王明', 'Ann Lee', 'Anna Lee'].map(normaliseName)).size).toBe(6);
});
