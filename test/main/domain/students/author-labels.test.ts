import { expect, test } from 'vitest';
import { formatAuthorLabel, parseAuthorLabel } from '../../../../main/domain/students/author-labels.ts';
import { isNameVariant } from '../../../../main/domain/students/name-variants.ts';
import { UNKNOWN_AUTHOR } from '../../../../main/domain/students/student.ts';
import { createRandom } from '../../../../models/math/random.ts';

const MIA = { student: 'Mia Stoen', studentId: '4107', idScope: 'canvas' } as const;

test.each([
  ['Mia Stone (4107)', 'Mia Stone', '4107', 'canvas'],
  ['Stone, Mia ( 4107 )', 'Mia Stone', '4107', 'canvas'],
  ['Mia Stone', 'Mia Stone', '4107', 'canvas'],
  ['4107', 'Mia Stoen', '4107', 'canvas'],
  ['Cara Diaz', 'Cara Diaz', null, null],
  ['Cara Diaz (4107)', 'Cara Diaz', null, null],
  ['Cara Diaz (cd@school.org)', 'Cara Diaz', 'cd@school.org', 'email'],
  ['Robert Tatum (Bob)', 'Robert Tatum (Bob)', null, null],
  ['', null, null, null],
])('"%s" typed over a stored student', (label, student, studentId, idScope) => {
  expect(parseAuthorLabel(label, MIA, { stored: [MIA], incoming: [] })).toEqual({ student, studentId, idScope });
});

test('a label round-trips, and a name with two letters transposed is a variant in both directions', () => {
  const random = createRandom(16);
  const pick = (length) => Math.floor(random() * length);
  const createWord = () => Array.from({ length: 5 + pick(5) }, () => [...'abcdéfñøklmnopr'][pick(15)]).join('');
  for (let trial = 0; trial < 500; trial++) {
    const [given, family, index] = [createWord(), createWord(), pick(4)];
    const author = { student: `${given} ${family}`, studentId: `S${pick(1e6)}`, idScope: 'school' } as const;
    expect(parseAuthorLabel(formatAuthorLabel(author), UNKNOWN_AUTHOR, { stored: [], incoming: [] })).toEqual(author);
    const misspelt = `${given} ${family.slice(0, index)}${family[index + 1]}${family[index]}${family.slice(index + 2)}`;
    expect([isNameVariant(author.student, misspelt), isNameVariant(misspelt, author.student)]).toEqual([true, true]);
    expect(isNameVariant(author.student, `Zzz ${family}`)).toBe(false);
  }
});
