// The result types of use cases that the renderer names. It imports types from `api` and `domain` only.
export type { AgreementView } from '../app/agreement/agreement.ts';
export type { ClassView } from '../app/assignments/class-view.ts';
export type { GradebookPreview } from '../app/export/gradebook.ts';
export type { DraftComparison, DraftResults } from '../app/insight/draft-comparison.ts';
export type { AnswerGroupView, QuestionView } from '../app/marking/answers.ts';
export type { EssayView } from '../app/marking/essay.ts';
export type { ScoreExplanation } from '../app/marking/model-scores.ts';
export type { TrainableRubric } from '../app/training/models.ts';
export type { TrainingRun } from '../app/training/trainer.ts';
