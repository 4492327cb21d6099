// Formats the report's metrics as text tables, for both the window and the exported report.
import type { Comparison } from './comparison.ts';
import type { AgreementCurvePoint } from './curve.ts';
import type { AgreementReport } from './report.ts';

export interface ReportTable {
  header: string[];
  rows: string[][];
}

const formatValue = (value: number | null): string =>
  value
    ?.toFixed(2)
    .replace(/^-(?=0\.00)/, '')
    .replace('-', '−') ?? 'absent';
const formatInterval = (interval: [number, number] | null): string => interval?.map(formatValue).join(' to ') ?? '';

export function buildMetricsTable({ metrics }: Comparison): ReportTable {
  return {
    header: ['Figure', 'Value', '90% interval', 'Essays', 'Standard'],
    rows: metrics.map(({ name, value, interval, count, limit, isMet }) => [
      name,
      formatValue(value),
      formatInterval(interval),
      `${count}`,
      limit ? `${limit}${isMet === null ? '' : isMet ? ': met' : ': not met'}` : '',
    ]),
  };
}

export function buildGroupsTable({ groups }: Pick<AgreementReport, 'groups'>): ReportTable {
  return {
    header: ['Group', 'Marked essays', 'Difference (limit ±0.10)', '90% interval', ''],
    rows: (groups ?? []).map(({ kind, label, count, gap, interval, finding }) => [
      `${kind}: ${label}`,
      `${count}`,
      gap === null ? '' : formatValue(gap),
      formatInterval(interval),
      finding,
    ]),
  };
}

export function buildRatersTable({ raters }: Pick<AgreementReport, 'raters'>): ReportTable {
  return {
    header: ['Rater', 'Essays', 'Habits'],
    rows: raters.map(({ name, essayCount, findings }) => [name, `${essayCount}`, findings.join(' ')]),
  };
}

export function buildCurveTable(points: AgreementCurvePoint[]): ReportTable {
  return {
    header: ['Marked essays', 'Same level', 'Within one level'],
    rows: points.map(({ markedCount, exact, adjacent }) => [
      `${markedCount}`,
      formatValue(exact),
      formatValue(adjacent),
    ]),
  };
}
