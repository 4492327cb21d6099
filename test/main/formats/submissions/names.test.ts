import { expect, test } from 'vitest';
import { StudentIndex } from '../../../../main/domain/students/identity.ts';
import { BODY, importFiles, importSingleEssay, PARAGRAPHS, summariseEssays } from '../samples.ts';

const listStudents = ({ essays }) => essays.map(({ student }) => student);

test.each([
  ['Sierra Brown', 'Sierra Brown'],
  ['Justice Walker - Essay 1', 'Justice Walker'],
  ['Story Nguyen', 'Story Nguyen'],
  ['My Pham', 'My Pham'],
  ['Pham, My', 'My Pham'],
  ['Mr. Whitlock - Noor Haddad', 'Noor Haddad'],
  ['Winter Storm', null],
  ['Justice System', null],
  ['President Johnson', null],
  ['Essay On Scott', null],
  ['Rhetorical Precis', null],
])('the file name %s gives the student %s', async (name, student) => {
  expect((await importSingleEssay(`${name}.txt`, BODY)).student).toBe(student);
});

test.each([
  'Noor Haddad\nProf. Anna Maria de la Vega\nEnglish 10\n14 October 2025',
  'Noor Haddad\nOwen Whitlock\nEnglish 10\n14 October 2025\nOpen Later',
  'Noor Haddad\nOwen Whitlock, Ph.D.\nMarine Ecology 204\nFall 2025\nPaper #3\nOpen Later',
  'Open Later\nNoor Haddad\nHarbour State University\nLocal Government\nDr. Owen P. Whitlock\nMay 3, 2025',
  'AP Lang\nRhetorical Precis\nNoor Haddad\n3 May 2025',
  'Professor Whitlock\nNoor Haddad\nPeriod 3',
])('the author of the heading %j is the student', async (heading) => {
  expect(await importSingleEssay('essay.txt', `${heading}\n${BODY}`)).toMatchObject({
    student: 'Noor Haddad',
    text: BODY,
  });
});

test('a name above the author’s that the essay discusses is its title', async () => {
  const essay = await importSingleEssay(
    'essay.txt',
    `Amelia Earhart\nNoor Haddad\nPeriod 3\nEarhart flew alone. ${BODY}`,
  );
  expect(essay.student).toBe('Noor Haddad');
});

test('a name that heads several students’ files is not theirs', async () => {
  const write = (index) => `Owen Whitlock\nEnglish 10\n${PARAGRAPHS[index]}`;
  const extraction = await importFiles({ 'Ada Okafor.txt': write(0), 'Noor Haddad.txt': write(1) });
  expect(listStudents(extraction)).toEqual(['Ada Okafor', 'Noor Haddad']);
});

test('a file that is named like its siblings is named after its student', async () => {
  const names = ['Ada Okafor', 'Bo Chen', 'Noor Haddad', 'Story Field'];
  const extraction = await importFiles(Object.fromEntries(names.map((name) => [`${name} - Essay 1.txt`, BODY])));
  expect(listStudents(extraction)).toEqual(names);
});

test.each([
  ['Maria Garcia', '101'],
  ['Elena Garcia-Lopez', '101'],
  ['Tessa M.', '102'],
  ['Ivo Brandt', null],
  ['Mario Garcia', null],
])('%s matches the roster’s student %s', async (name, studentId) => {
  const { essays } = await importFiles({
    'essay.txt': `Name: ${name}\n${BODY}`,
    'roster.csv':
      'Student Number,LastFirst\n101,"Garcia Lopez, Maria Elena"\n102,"Marlow, Tessa"\n103,"Brandt, Ivo K."\n104,"Brandt Meyer, Ivo"',
  });
  expect(essays).toMatchObject([{ studentId }]);
});

test('a shortened name matches a stored student only until they have an essay', () => {
  const author = { student: 'Maria Garcia', studentId: null, idScope: null };
  const match = (essayIds) =>
    new StudentIndex([
      { id: 1, name: 'Maria Garcia Lopez', ids: [], aliases: [], section: null, essayIds, isEnrolled: true },
    ]).matchAuthor(author, 'essay')?.id;
  expect([match([]), match([7])]).toEqual([1, undefined]);
});

test('rounded ids in a form merge no students', async () => {
  const rows = ['Ada Okafor', 'Bo Chen', ''].map(
    (name, index) => `10/14/2025 9:0${index}:00,2.026E+11,${name},"${PARAGRAPHS[index]}"`,
  );
  const extraction = await importFiles({ 'form.csv': ['Timestamp,Student ID,Name,Essay', ...rows].join('\n') });
  expect(summariseEssays(extraction)).toEqual([
    ['Ada Okafor', null, PARAGRAPHS[0]],
    ['Bo Chen', null, PARAGRAPHS[1]],
    [null, null, PARAGRAPHS[2]],
  ]);
});

test('a Brightspace download gives each student’s latest revision, and ignores the index', async () => {
  const extraction = await importFiles({
    '311-9004 - Ada Okafor - Mar 4, 2026 1102 AM - essay.txt': PARAGRAPHS[0],
    '311-9004 - Ada Okafor - Mar 4, 2026 915 PM - essay - final.txt': BODY,
    '312-9004 - Chen, Bo - 4 March 2026 840 PM/essay.txt': PARAGRAPHS[1],
    'index.html': '<p>Okafor, Ada</p>',
  });
  expect(summariseEssays(extraction)).toEqual([
    ['Ada Okafor', null, BODY],
    ['Bo Chen', null, PARAGRAPHS[1]],
  ]);
});

test('online text in Moodle’s worksheet keeps its paragraphs', async () => {
  const csv = `Identifier,Full name,Online text\nParticipant 7,Ada Okafor,"${PARAGRAPHS.join('   ')}"`;
  expect(summariseEssays(await importFiles({ 'grades.csv': csv }))).toEqual([['Ada Okafor', '7', BODY]]);
});

test('a roster identifies files that have only an id, a login or one word of a name', async () => {
  const names = ['Ana Lopez', 'Ben Cole', 'Cy Dunn', 'Di Eng', 'Ed Fox', 'Flo Fox', 'Gus Council', 'Hal Ito'];
  const { essays } = await importFiles({
    'roster.csv': `Student,ID\n${names.map((name, index) => `${name},202600${index}`).join('\n')}`,
    '1 Lopez.txt': BODY,
    '2 Lopez reflection.txt': PARAGRAPHS[0],
    '3 bcole.txt': BODY,
    '4 essay_2026002.txt': BODY,
    '5 essay.txt': `Student ID: 2026003\n${BODY}`,
    // A name that two students have, a word of the text, and a student who has a file under their full name.
    '6 Fox.txt': BODY,
    '7 Council.txt': BODY,
    '8 Ito.txt': PARAGRAPHS[1],
    '9 Hal Ito.txt': BODY,
  });
  expect(listStudents({ essays })).toEqual(['Ana Lopez', ...names.slice(0, 4), null, null, null, 'Hal Ito']);
  expect(essays[0].bundleKey).toEqual(expect.any(String));
  expect(essays[1].bundleKey).toBe(essays[0].bundleKey);
});

test('a plain list of names is a roster', async () => {
  const { essays, missingStudents } = await importFiles({
    'class.txt': 'English 9, Period 3\nLopez, Ana\nCole, Ben\nDunn, Cy\nEng, Di\nHaddad, Noor\n',
    'Ana Lopez.txt': BODY,
  });
  expect(essays).toHaveLength(1);
  expect(missingStudents.map(({ student }) => student)).toEqual(['Ben Cole', 'Cy Dunn', 'Di Eng', 'Noor Haddad']);
});

test('an honour pledge that every file has is not scored', async () => {
  const pledge = 'On my honor, I have neither given nor received aid on this work.';
  const { essays } = await importFiles(
    Object.fromEntries(PARAGRAPHS.map((text, index) => [`${index}.txt`, `${pledge}\n\n________\n\n${text}`])),
  );
  expect(essays.map(({ text }) => text)).toEqual(PARAGRAPHS);
});
