import type { StudentRecord } from '../../main/domain/students/student-record.ts';

/** The props of each dialog that corrects who wrote an essay. */
export interface CorrectionProps {
  essayId: number;
  record: StudentRecord;
  ondone: () => Promise<void>;
  onclose: () => void;
}
