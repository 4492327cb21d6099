import { normaliseTitle } from '../../../domain/text/titles.ts';
import { parseNumber, type Sheet } from '../../sheets/sheet.ts';
import { toUsableMaximum, type GradebookLayout, type GradeColumn } from './layout.ts';

const HEADING = /^(.*?) ?(?:\[Total Pts: (up to )?([\d.,]+) ?([^\]]*)\])? ?(\| ?\d+)?$/i;
/** Points have no trailing zeros, so the separator in "1.500" is a thousands separator, as in "1,500". */
const THOUSANDS_SEPARATOR = /,(?=\d{3}(?!\d))|\.(?=\d\d0(?!\d))/g;

function getUnfillableReason(id: string | undefined, display: string, maximum: number | null): string | undefined {
  if (!id) return 'Its title has lost its column number, so Blackboard would add a new column. Download it again.';
  // With a maximum of 100, points and percentages are equal.
  if (/^(?:score)?$/i.test(display) || (/^percentage$/i.test(display) && maximum === 100)) return undefined;
  return `Blackboard shows it as ${display}. Set its primary display to Score and download it again.`;
}

export function parseBlackboardLayout({ header }: Sheet): GradebookLayout {
  const columns = header.flatMap((heading, index): GradeColumn[] => {
    const [, title, calculated, points = '', display = '', id] = HEADING.exec(heading) ?? [];
    if (calculated || !(points || id)) return [];
    const maximum = toUsableMaximum(parseNumber(points.replace(THOUSANDS_SEPARATOR, '')));
    return [{ index, title, maximum, unfillableReason: getUnfillableReason(id, display, maximum) }];
  });
  for (const [index, heading] of header.entries()) {
    const gradeColumn =
      normaliseTitle(heading) === 'feedbacktolearner' && columns.findLast((column) => column.index < index);
    if (gradeColumn) gradeColumn.feedbackColumnIndex = index;
  }
  return {
    lms: 'Blackboard',
    columns,
    placeholder: /^(?:needs (?:grading|marking)|in progress)$/i,
    separators: [',', '\t'],
    commentInstructions: 'To send them, download this one column from Blackboard with its comments included.',
    importInstructions: ['In Blackboard, choose Work Offline, then Upload, and tick only this column.'],
  };
}
