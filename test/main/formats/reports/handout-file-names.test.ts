import { expect, test } from 'vitest';
import { deduplicateFileNames, getHandoutFileName } from '../../../../main/formats/reports/handout-file-names.ts';

test.each([
  ['okaforada_LATE_4107_88213_My_Essay.pdf', 'canvas', 'okaforada_LATE_4107_88213_feedback'],
  ['okaforada_4107_text.html', 'canvas', 'Ada Okafor 4107 feedback'],
  ['someoneelse_5000_88214_Essay.docx', 'canvas', 'Ada Okafor 4107 feedback'],
  ['anon_x7Kq2_88213_Essay.docx', 'school', 'anon_x7Kq2_88213_feedback'],
  ['Essay.docx', 'moodle', 'Ada Okafor_4107_assignsubmission_file_feedback'],
  ['class.csv', 'school', 'Ada Okafor 4107 feedback'],
])('feedback on %s, with a %s id, is named %s', (file, scope, name) => {
  expect(getHandoutFileName({ student: 'Ada Okafor', studentId: '4107', file }, [{ scope, value: '4107' }])).toBe(name);
});

test('a handout’s file name cannot escape the directory or collide with another', () => {
  expect(getHandoutFileName({ student: '../../x', studentId: null, file: 'a.txt' }, [])).toBe('x feedback');
  expect(deduplicateFileNames(['Ada feedback', 'ADA feedback'])).toEqual(['Ada feedback', 'ADA feedback-2']);
});
