import type { AgreementView } from '../../main/api/views.ts';
import type { MetricKey } from '../../main/domain/agreement/metrics.ts';
import type { ReportTable } from '../../main/domain/agreement/tables.ts';
import { formatCount } from '../wording.ts';

/** In the order of the output's columns. */
const METRIC_KEYS: MetricKey[] = ['humanQwk', 'qwk', 'humanExact', 'exact'];

/** Tabulates the colleagues' and the model's agreement with the teacher. Omits a comparison that lacks any metric. */
export function buildRaterComparison({ tables, comparisons, raters }: AgreementView): ReportTable {
  const colleagues = raters.length > 2 ? 'colleagues' : 'colleague';
  return {
    header: ['', `QWK: ${colleagues} and you`, 'QWK: model and you', `Same level: ${colleagues}`, 'Same level: model'],
    rows: comparisons.flatMap(({ name, unit, metrics }, comparisonIndex) => {
      const indexes = METRIC_KEYS.map((metricKey) => metrics.findIndex(({ key }) => key === metricKey));
      if (indexes.includes(-1)) return [];
      const { rows } = tables.metrics[comparisonIndex];
      const cells = indexes.map((index) => `${rows[index][1]} (${formatCount(metrics[index].count, 'essay')})`);
      return [[unit === 'band' ? `${name}, in bands` : name, ...cells]];
    }),
  };
}
