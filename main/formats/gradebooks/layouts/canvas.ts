import { parseNumber, type Sheet } from '../../sheets/sheet.ts';
import { toUsableMaximum, type GradebookLayout, type GradeColumn } from './layout.ts';

const ASSIGNMENT = /^(.*) \(\d+\)$/;
/** Canvas's importer skips a total's name in any title, and is reported to skip "final" even inside a word. */
const IGNORED_WORDING = /final|Current (?:Score|Points|Grade)|Override (?:Score|Grade)/gi;

function findTitleProblem(title: string): string | undefined {
  const wording = title.match(IGNORED_WORDING)?.[0];
  return wording && `Canvas ignores a column with "${wording}" in its title`;
}

/** The importer finds the assignment by the id that follows `title` in `heading`, so the title may change. */
function proposeRetitling(heading: string, title: string): GradeColumn['retitling'] {
  const reason = findTitleProblem(title);
  if (!reason) return undefined;
  return {
    reason,
    defaultTitle: title.replace(IGNORED_WORDING, (match) => match.replace(/^(f)i(n)a/i, '$1$2').replace(' ', '-')),
    suffix: heading.slice(title.length),
    findProblem: findTitleProblem,
  };
}

export function parseCanvasLayout({ header, rows }: Sheet): GradebookLayout {
  const pointsPossibleCells =
    rows.find(({ cells }) => cells.some((cell) => /^points\spossible$/i.test(cell)))?.cells ?? [];
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const title = ASSIGNMENT.exec(heading)?.[1];
    const points = parseNumber(pointsPossibleCells[index] ?? '');
    // "(read only)" is localised, so any non-numeric points cell indicates a total.
    if (title === undefined || (pointsPossibleCells[index] && points === undefined)) return [];
    return [{ index, title, maximum: toUsableMaximum(points), retitling: proposeRetitling(heading, title) }];
  });
  return {
    lms: 'Canvas',
    columns,
    excusedText: 'EX',
    lock: {
      applies: (cells, column) => cells[column] === 'N/A',
      reason: 'Canvas shows N/A, so the work is not assigned to them or is still anonymous',
    },
    separators: [',', ';'],
    commentInstructions: 'Canvas does not import comments.',
    importInstructions: [
      'In Canvas, open Grades, choose Import and check the changes before saving. An assignment shown as Complete/Incomplete does not keep partial points.',
    ],
  };
}
