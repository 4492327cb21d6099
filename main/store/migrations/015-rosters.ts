export const ROSTERS = `
-- An assignment's roster is its classes' enrolments, except for these rows. A null class_id exempts a student who
-- enrolled after the work was collected. Any other keeps a student who has since left that class.
CREATE TABLE roster_overrides (
  assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  class_id INTEGER REFERENCES classes ON DELETE CASCADE,
  PRIMARY KEY (assignment_id, student_id)
) STRICT;
CREATE INDEX roster_overrides_by_student ON roster_overrides (student_id);

-- Enrolments have no date, but student ids ascend: a student created after all of an assignment's authors came later.
INSERT OR IGNORE INTO roster_overrides
SELECT assignment_id, student_id, NULL FROM enrolments JOIN assignment_classes AS own USING (class_id)
WHERE student_id > (SELECT max(student_id) FROM submissions WHERE assignment_id = own.assignment_id)
  AND assignment_id < (SELECT max(assignment_id) FROM assignment_classes WHERE class_id = own.class_id);

-- The teacher's decision about a student without an essay. It has no effect while the student has one.
CREATE TABLE missing_work (
  assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  outcome TEXT NOT NULL CHECK (outcome IN ('zero', 'excused')),
  PRIMARY KEY (assignment_id, student_id)
) STRICT;
CREATE INDEX missing_work_by_student ON missing_work (student_id);

-- The class that the essay was imported for. It applies only if the author's class is unknown.
ALTER TABLE submissions ADD COLUMN class_id INTEGER REFERENCES classes ON DELETE SET NULL;

-- Wall-clock times without a zone, as YYYY-MM-DDTHH:mm. A class's own due date takes precedence.
ALTER TABLE assignments ADD COLUMN due_at TEXT;
ALTER TABLE assignment_classes ADD COLUMN due_at TEXT;

-- days_late counts only if the teacher entered it.
ALTER TABLE submissions ADD COLUMN has_own_days_late INTEGER NOT NULL DEFAULT 0;
UPDATE submissions SET has_own_days_late = 1 WHERE days_late > 0;

-- What the LMS's files say about when a version was submitted. Null means that they do not say. The first_ columns
-- describe the earliest attempt in the same download, which is not stored.
CREATE TABLE version_timings (
  version_id INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  submitted_at TEXT,
  is_late INTEGER,
  days_late INTEGER,
  first_submitted_at TEXT,
  first_is_late INTEGER
) STRICT;
`;
