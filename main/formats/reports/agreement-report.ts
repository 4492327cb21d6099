import { escapeText } from 'entities';
import { sum } from '../../../models/math/statistics.ts';
import type { AgreementCurvePoint } from '../../domain/agreement/curve.ts';
import type { AgreementReport, JudgedComparison } from '../../domain/agreement/report.ts';
import {
  buildCurveTable,
  buildGroupsTable,
  buildMetricsTable,
  buildRatersTable,
  type ReportTable,
} from '../../domain/agreement/tables.ts';
import { addSignature } from './signature.ts';

const STYLE = `
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #21232a; font: 15px/1.5 system-ui, sans-serif; }
h1, h2 { font-family: Georgia, serif; font-weight: 600; }
h2 { margin-top: 2.2rem; }
section { break-inside: avoid; }
table { margin: 0.8rem 0; border-collapse: collapse; }
th, td { padding: 0.2rem 0.7rem; border-bottom: 1px solid #e3e0d9; text-align: left; }
th { color: #5f626b; font-weight: 500; }
.grid td { min-width: 2rem; text-align: center; }
.same { background: #e9effb; }`;

const renderElement = (name: string, text: string | number, attributes = ''): string =>
  `<${name}${attributes}>${escapeText(String(text))}</${name}>`;
const renderRow = (name: 'th' | 'td', cells: (string | number)[]): string =>
  `<tr>${cells.map((cell) => renderElement(name, cell)).join('')}</tr>`;
const renderTable = ({ header, rows }: ReportTable): string =>
  `<table>${renderRow('th', header)}${rows.map((cells) => renderRow('td', cells)).join('')}</table>`;
const renderSection = (title: string, content: ReportTable, note: string): string =>
  content.rows.length > 0
    ? `<section>${renderElement('h2', title)}${renderElement('p', note)}${renderTable(content)}</section>`
    : '';

/** The confusion matrix. Its marginal totals are the human's and the model's score distributions. */
function renderGrid({ levels, grid: cells }: JudgedComparison): string {
  const counts = cells.map((row) => row.map(({ length }) => length));
  const body = counts.map(
    (row, humanIndex) =>
      `<tr>${renderElement('th', levels[humanIndex])}${row.map((count, modelIndex) => renderElement('td', count || '', humanIndex === modelIndex ? ' class="same"' : '')).join('')}${renderElement('th', sum(row))}</tr>`,
  );
  const footer = renderRow('th', ['All', ...levels.map((_, modelIndex) => sum(counts.map((row) => row[modelIndex])))]);
  return `<table class="grid">${renderRow('th', ['Human ↓ Model →', ...levels, 'All'])}${body.join('')}${footer}</table>`;
}

function renderComparison(agreement: JudgedComparison): string {
  const { label, sentences } = agreement.verdict;
  return `<section>${renderElement('h2', `${agreement.name}: ${label.toLowerCase()}`)}${renderElement('p', sentences.join(' '))}${renderTable(buildMetricsTable(agreement))}${renderGrid(agreement)}</section>`;
}

/** A self-contained HTML file. Unless `includeNames` is true, essays are identified only by id. */
export function renderAgreementReport(
  title: string,
  report: AgreementReport,
  curve: AgreementCurvePoint[],
  includeNames: boolean,
): string {
  const disagreements: ReportTable = {
    header: ['Essay', 'Criterion', 'Marks', 'Resolved'],
    rows: report.disagreements.map(({ essayId, student, criterion, marks, resolved }) => [
      includeNames ? student : `No. ${essayId}`,
      criterion,
      marks.map(({ rater, value }) => `${rater}: ${value}`).join(', '),
      `${resolved ?? ''}`,
    ]),
  };
  return [
    `<!doctype html><html lang="en"><meta charset="utf-8">`,
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    renderElement('title', addSignature(`Agreement: ${title}`)),
    `<style>${STYLE}</style>`,
    renderElement('h1', `Agreement: ${title}`),
    renderElement('p', [report.headline, ...report.notes].join(' ')),
    ...report.comparisons.map(renderComparison),
    renderSection(
      'Agreement by number of marks',
      buildCurveTable(curve),
      'Each row is measured on the same essays as above, by a model that had only the earliest marks.',
    ),
    renderSection('Raters', buildRatersTable(report), 'A habit is named only where it is unlikely to be chance.'),
    renderSection('Disagreements between raters', disagreements, 'The widest come first.'),
    renderSection(
      'Fairness',
      buildGroupsTable(report),
      'The difference of standardised means is above zero where the model favours a group.',
    ),
    renderElement('p', 'The standards are those of Williamson, Xi and Breyer (2012).'),
  ].join('\n');
}
