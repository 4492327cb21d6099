/** Without these, deleting one student or essay reads the whole of each table that refers to it. */
export const CASCADE_INDEXES = `
CREATE INDEX student_ids_by_assignment ON student_ids (assignment_id) WHERE assignment_id IS NOT NULL;
CREATE INDEX enrolments_by_student ON enrolments (student_id);
CREATE INDEX assignment_classes_by_class ON assignment_classes (class_id);
CREATE INDEX submissions_by_student ON submissions (student_id);
CREATE INDEX submissions_by_removed_from ON submissions (removed_from) WHERE removed_from IS NOT NULL;
CREATE INDEX flags_by_other_version ON flags (other_version_id) WHERE other_version_id IS NOT NULL;
CREATE INDEX model_marks_by_mark ON model_marks (mark_id);
CREATE INDEX predictions_by_version ON predictions (version_id);
`;
