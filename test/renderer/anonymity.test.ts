import { expect, test } from 'vitest';
import { anonymiseGrades, maskAuthor, redactName } from '../../renderer/class/anonymity.ts';
import { MaskedText } from '../../renderer/feedback/masked-text.ts';

test.each([
  ['Nora Quill', 'I, Nora Quill, believe. by nora quill', 'I, •••• •••••, believe. by •••• •••••'],
  ['Nora Quill', 'QUILL’s view: noraquill@x.org, not tranquill', '•••••’s view: •••••••••@x.org, not tranquill'],
  ['José O’Neil', "jose o'neil said o dear", "•••• •'•••• said o dear"],
  ['王小明', '我是王小明。', '我是•••。'],
  ['Will Young', 'I, Will Young, say so.', 'I, •••• •••••, say so.'],
  ['Will Young', 'my name is will young and i cook', 'my name is •••• ••••• and i cook'],
  ['Will Young', 'Mum said to Will that Mr. Young cooks.', 'Mum said to •••• that Mr. ••••• cooks.'],
  ['Will Young', 'Thanks,\n\nWill', 'Thanks,\n\n••••'],
])('%s is masked in "%s"', (name, text, expected) => {
  expect(redactName(text, name)).toBe(expected);
});

test.each([
  ['Will Young', 'Will you cook? Young people cook, and the young will.'],
  ['Will Young', 'Will young people cook? She asked, “Will it help?”'],
  ['Will Young', 'Why Young People Will Cook'],
  ['May Long', 'May I go in May? It is a long way.'],
])('ordinary words do not give away %s in "%s"', (name, text) => {
  expect(redactName(text, name)).toBe(text);
});

test('the file name stands in for an author who was not detected', () => {
  const [grade] = anonymiseGrades([{ id: 1, student: null, studentId: null, file: 'Nora Quill.txt' } as never]);
  expect(maskAuthor('Ask nora quill for a quill.', grade)).toBe('Ask •••••••••• for a quill.');
});

test('editing a masked text keeps the name, through a cut and a paste', () => {
  const text = new MaskedText('Good, Nora Quill.', 'Good, •••• •••••.');
  expect(text.applyEdit('Very good, •••• •••••.', 6)).toBe('Very good, Nora Quill.');
  expect(text.applyEdit('Very good, .', 11)).toBe('Very good, .');
  expect(text.applyEdit('•••• •••••Very good, .', 10)).toBe('Nora QuillVery good, .');
});
