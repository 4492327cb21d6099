import { expect, test } from 'vitest';
import { assignFileRoles } from '../../../../main/domain/submissions/attachments.ts';

const createMember = (file: string, wordCount: number) => ({
  file,
  text: 'word '.repeat(wordCount),
  excludedParts: [],
  original: new Uint8Array(),
  bundleKey: 'bundle',
  studentId: 1,
  isCorrected: false,
});

test.each([
  ['Essay v2.docx', 'Essay v1.docx'],
  ['lee_101_900002_essay-1.docx', 'lee_101_900001_essay.docx'],
  ['Essay final.docx', 'Essay.docx'],
  ['Argument.docx', 'Source article.pdf'],
])('%s is scored, and not the longer %s', (expected, longer) => {
  const roles = assignFileRoles([createMember(longer, 600), createMember(expected, 500)]);
  expect(roles).toEqual([{ role: 'attachment', scoredIndex: 1 }, { role: 'scored' }]);
});
