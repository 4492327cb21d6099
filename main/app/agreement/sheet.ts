// Agreement between columns of any sheet, without an assignment.
import type { AgreementReport } from '../../domain/agreement/report.ts';
import type { ScoreColumns, SheetScores } from '../../domain/agreement/sheet-agreement.ts';
import { renderAgreementReport } from '../../formats/reports/agreement-report.ts';
import { readScores } from '../../formats/sheets/read-scores.ts';
import type { FileWriter } from '../save-file.ts';

export function importSheetScores(path: string, columns: ScoreColumns): Promise<SheetScores> {
  return readScores(path, columns);
}

export function exportSheetReport(
  title: string,
  report: AgreementReport,
  includeNames: boolean,
  outputPath: string,
  saveFile: FileWriter,
): Promise<void> {
  return saveFile(outputPath, renderAgreementReport(title, report, [], includeNames));
}
