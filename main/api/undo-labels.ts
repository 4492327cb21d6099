// A method is undoable if it has an entry here: everything that one call writes through `services.store` is one step.
import type { StepDescription } from '../app/history/history.ts';

/** A `StepDescription.label`, or a function from the method's input to a label or a description. */
export type UndoLabel<Input> = string | ((input: Input) => string | StepDescription);

type AssignmentInput = { id: number };
type EssayInput = { essayId: number };
type AnswersInput = { criterionId: number; essayIds: number[]; value?: number | null; comment?: string };
type TextInput = { body: string | null };

/** Emptying a field is a step of its own, so that undo returns the whole text. */
const describeTyping = (label: string, mergeKey: string, body: string | null): StepDescription =>
  body ? { label, mergeKey } : { label };

const describeMark = ({ value }: { value: number | null }): string =>
  value === null ? 'taking back a mark' : `the mark of ${value}`;

const describeRubricChange = ({ id }: AssignmentInput): StepDescription => ({
  label: 'the change to the rubric',
  absorbedKey: `rubric ${id}`,
});

export const UNDO_LABELS = {
  createAssignment: 'creating the assignment',
  createFinal: 'creating the final',
  redirectImportToFinal: 'creating the final',
  linkDraft: ({ draftId }: { draftId: number | null }) =>
    draftId === null ? 'unlinking the draft' : 'linking the draft',
  startNewYear: 'starting the new year',
  openSample: 'adding the sample class',
  editAssignment: ({ id }: AssignmentInput) => ({ label: 'the change to the details', mergeKey: `details ${id}` }),
  renameAssignment: 'renaming the assignment',
  renameClass: ({ from }: { from: string }) => `renaming “${from}”`,
  archiveAssignment: ({ archived }: { archived: boolean }) => `${archived ? 'archiving' : 'restoring'} the assignment`,
  archiveClass: ({ name, archived }: { name: string; archived: boolean }) =>
    `${archived ? 'archiving' : 'restoring'} “${name}”`,
  removeAssignment: 'deleting the assignment',
  removeClass: ({ name }: { name: string }) => `deleting “${name}”`,
  removeEssay: 'removing the essay',
  restoreFromTrash: ({ kind }: { kind: string }) => `restoring the ${kind}`,

  saveRubricDraft: ({ id }: AssignmentInput) => ({ label: 'the edit to the rubric', mergeKey: `rubric ${id}` }),
  discardRubricDraft: 'discarding your rubric changes',
  applyWordingDraft: describeRubricChange,
  changeRubric: describeRubricChange,
  setBestEnd: 'the choice of the best mark',
  changePolicy: 'the change to the grading rules',

  confirmImport: 'the import',
  importMarks: 'the import of marks',
  importPastEssays: 'the import of past essays',
  dismissProblems: 'dismissing the problems',
  renameStudent: 'the change of name',
  reassignEssay: 'giving the essay to another student',
  mergeStudents: 'merging the two students',
  splitStudent: 'splitting the student in two',
  makeVersionCurrent: 'the change of version',
  removeVersion: 'removing the version',

  addAssignmentClass: ({ name }: { name: string }) => `adding “${name}”`,
  removeAssignmentClass: 'taking the class off the assignment',
  setDueDate: ({ id, classId }: AssignmentInput & { classId?: number }) => ({
    label: 'the change to the due date',
    mergeKey: `due date ${id} ${classId}`,
  }),
  addStudents: 'adding to the roster',
  editStudent: 'the change to the roster',
  dropLeaver: 'the change to the roster',
  moveStudents: 'the move to another class',
  withdrawStudent: 'removing the student from the class',
  setMissingOutcome: ({ outcome }: { outcome: string | null }) =>
    outcome === 'zero' ? 'the zero' : outcome ? 'excusing missing work' : 'taking back a zero or an excusal',
  setDaysLate: 'the change to lateness',

  saveMark: describeMark,
  saveAdjustment: ({ essayId }: EssayInput) => ({
    label: 'the change to lateness or overrides',
    mergeKey: `adjustment ${essayId}`,
  }),
  markAnswers: ({ value, comment = '', criterionId, essayIds }: AnswersInput) =>
    value === undefined
      ? describeTyping('the change to the comment', `answer comment ${criterionId} ${essayIds[0]}`, comment)
      : describeMark({ value }),
  separateAnswers: ({ isSeparated }: { isSeparated: boolean }) =>
    isSeparated ? 'moving the answer out of its group' : 'moving the answer back',
  approveAnswers: 'the approval',
  approveCriterion: 'the approval',
  approveEssay: 'the approval',
  approveInBulk: 'the bulk approval',
  withdrawApproval: 'withdrawing the approval',
  correctCheck: 'the change to a check',
  correctHighlights: ({ spans }: { spans: unknown }) =>
    spans === null ? 'going back to the model’s highlights' : 'the change to a highlight',

  editFeedback: ({ essayId, body }: EssayInput & TextInput) =>
    describeTyping('the change to the feedback', `feedback ${essayId}`, body),
  saveEssayComment: ({ essayId, body }: EssayInput & TextInput) =>
    describeTyping('the change to the comment', `essay comment ${essayId}`, body),
  addComment: 'adding a comment',
  acceptSuggestedComment: 'accepting a suggested comment',
  dismissSuggestedComment: 'dismissing a suggested comment',
  editComment: ({ commentId, body }: { commentId: number } & TextInput) =>
    body === null ? 'deleting a comment' : describeTyping('the change to a comment', `comment ${commentId}`, body),
  setCommentInBank: ({ isInBank }: { isInBank: boolean }) =>
    isInBank ? 'saving a comment for reuse' : 'deleting a saved comment',

  saveColleagueMark: 'your colleague’s mark',
  importColleagueMarks: 'the import of your colleague’s marks',
  resolveDisagreement: 'resolving the disagreement',
  importGroups: 'the import of groups',
  deleteGroups: 'deleting the groups',
  activateModel: 'the change of model',
};

export function describeStep(undoLabel: UndoLabel<unknown>, input: unknown): StepDescription {
  const description = typeof undoLabel === 'string' ? undoLabel : undoLabel(input);
  return typeof description === 'string' ? { label: description } : description;
}
