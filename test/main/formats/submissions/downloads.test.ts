import { expect, test } from 'vitest';
import { buildPdf, buildZip } from '../../../fixtures/documents.ts';
import { BODY, getProblemCauses, importFiles, summariseEssays } from '../samples.ts';

test('Canvas files match the gradebook by user id, and a link is a problem', async () => {
  const extraction = await importFiles({
    'submissions.zip': buildZip({
      'haddadnoor_LATE_11_90001_my.essay-1.txt': 'First.',
      'leesam_12_text.html': '<h1>Essay 1: Draft: Sam Lee</h1><div><p>Second.</p></div>',
      'reedjo_13_link.html': '<meta http-equiv="Refresh" content="0;url=https://docs.example/1">',
    }),
    'grades.csv': [
      'Student,ID,SIS Login ID,Section,Essay 1 (55)',
      '    Points Possible,,,,20',
      '"Haddad, Noor",11,n,A,18',
      '"Reed, Jo",13,j,A,',
      '"Zhao, Ping",14,p,A,',
      '"Student, Test",99,t,A,',
    ].join('\n'),
  });
  expect(summariseEssays(extraction)).toEqual([
    ['Noor Haddad', '11', 'First.'],
    ['Sam Lee', '12', 'Second.'],
  ]);
  expect(extraction.problems).toMatchObject([{ cause: 'link-only', author: { student: 'Jo Reed' } }]);
  expect(extraction.missingStudents).toMatchObject([
    { student: 'Jo Reed' },
    { student: 'Ping Zhao', studentId: '14', idScope: 'canvas' },
  ]);
});

test('numbers in an ordinary file or directory name are not Canvas ids', async () => {
  const extraction = await importFiles({ 'copy_2025_101500_old/essay_10_14_final.txt': 'First.' });
  expect(summariseEssays(extraction)).toEqual([[null, null, 'First.']]);
});

test('Moodle takes the worksheet’s spelling, and a file wins over a note', async () => {
  const extraction = await importFiles({
    'course.zip': buildZip({
      'Niamh OShea_21_assignsubmission_file_/a.txt': 'First.',
      'Niamh OShea_21_assignsubmission_onlinetext/onlinetext.html': '<p>See attached!</p>',
      'Participant_22_assignsubmission_file_b_2.txt': 'Second.',
      'Sam Lee_23_assignsubmission_onlinetext/onlinetext.html': '<p>Third.</p>',
      'Sam Lee_23_assignsubmission_onlinetext/photo.png': 'picture',
    }),
    'worksheet.csv':
      "Identifier,Full name,Grade,Online text\nParticipant 21,Niamh O'Shea,,See attached!\nParticipant 24,Jo Reed,,<p>Fourth.</p>",
  });
  expect(summariseEssays(extraction)).toEqual([
    ["Niamh O'Shea", '21', 'First.'],
    [null, '22', 'Second.'],
    ['Sam Lee', '23', 'Third.'],
    ['Jo Reed', '24', 'Fourth.'],
  ]);
  expect(extraction.problems).toEqual([]);
});

test('Blackboard counts the last attempt, whether a file, a zip or text in the receipt', async () => {
  const buildReceipt = (name, typed = 'There is no student submission text data.') =>
    `Name: ${name}\r\nAssignment: E_1\r\n\r\nSubmission Field:\r\n${typed}\r\n\r\nComments:\r\nSorry!\r\n\r\nFiles:\r\n`;
  const extraction = await importFiles({
    'gradebook.zip': buildZip({
      'E_1_n_haddad_attempt_2025-10-01-09-00-00.txt': buildReceipt('Noor Haddad (n_haddad)'),
      'E_1_n_haddad_attempt_2025-10-01-09-00-00_a.txt': 'Draft.',
      'E_1_n_haddad_attempt_2025-10-02-09-00-00.txt': buildReceipt('Noor Haddad (n_haddad)'),
      'E_1_n_haddad_attempt_2025-10-02-09-00-00_a.zip': buildZip({ 'a.pdf': buildPdf(['Final.']) }),
      'E_1_slee_attempt_2025-10-02-09-00-00.txt': buildReceipt('Sam Lee (slee)', '<p>One.</p><p>Two.</p>'),
    }),
    'gc.xls': Buffer.from(
      '\uFEFFLast Name\tFirst Name\tUsername\tStudent ID\tAvailability\nReed\tJo\tjreed\t7\tYes',
      'utf16le',
    ),
  });
  expect(summariseEssays(extraction)).toEqual([
    ['Noor Haddad', 'n_haddad', 'Final.'],
    ['Sam Lee', 'slee', 'One.\n\nTwo.'],
  ]);
  expect(extraction.missingStudents).toEqual([{ student: 'Jo Reed', studentId: 'jreed', idScope: 'blackboard' }]);
});

test('Schoology counts the highest revision, and a broken earlier one is no problem', async () => {
  const extraction = await importFiles({
    'Haddad, Noor - s1/Revision 9 - On time/a.docx': 'broken',
    'Haddad, Noor - s1/Revision 10 - Late/a.txt': 'Final.',
  });
  expect(summariseEssays(extraction)).toEqual([['Noor Haddad', 's1', 'Final.']]);
  expect(extraction.problems).toEqual([]);
});

test('Teams counts the highest version and no working files', async () => {
  const extraction = await importFiles({
    'Student Work/Submitted files/Haddad, Noor/Essay 1/Version 1/a.txt': 'Draft.',
    'Student Work/Submitted files/Haddad, Noor/Essay 1/Version 2/a.txt': 'Final.',
    'Student Work/Submitted files/Sam Lee/Essay 1/a.txt': 'Only.',
    'Student Work/Working files/Jo Reed/Essay 1/a.txt': 'Notes.',
  });
  expect(summariseEssays(extraction)).toEqual([
    ['Noor Haddad', null, 'Final.'],
    ['Sam Lee', null, 'Only.'],
  ]);
});

test('a Classroom copy with only the template’s heading is empty', async () => {
  const extraction = await importFiles({ 'Noor Haddad - Essay 1.txt': 'Name:\nDate:', 'Sam Lee - Essay 1.gdoc': '{}' });
  expect(getProblemCauses(extraction)).toEqual([
    ['Noor Haddad - Essay 1.txt', 'empty'],
    ['Sam Lee - Essay 1.gdoc', 'link-only'],
  ]);
});

test('a roster gives ids by name, but not to a name that two students share', async () => {
  const extraction = await importFiles({
    'haddad_noor.txt': BODY,
    'Sam Lee.txt': BODY,
    'roster.csv': 'Student ID,Name\n01,Noor Haddad\n02,Sam Lee\n03,Sam Lee',
  });
  expect(summariseEssays(extraction)).toEqual([
    ['Noor Haddad', '01', BODY],
    ['Sam Lee', null, BODY],
  ]);
});
