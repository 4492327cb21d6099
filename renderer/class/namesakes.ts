import type { MissingWork } from '../../main/domain/students/roster.ts';

type Author = Pick<MissingWork, 'student' | 'studentId'> & { authorId: number | null };

/** "Name (id)" for each student of `authors` who has an id and shares their name with another, by `authorId`. */
export function getNamesakeLabels(authors: Author[]): Map<number | null, string> {
  const namedAuthors = authors.filter(({ student, authorId }) => student !== null && authorId !== null);
  const namesakes = [...Map.groupBy(namedAuthors, ({ student }) => student).values()]
    .filter((group) => group.some(({ authorId }) => authorId !== group[0].authorId))
    .flat();
  return new Map(
    namesakes.flatMap(({ authorId, student, studentId }) =>
      studentId ? [[authorId, `${student} (${studentId})`]] : [],
    ),
  );
}
