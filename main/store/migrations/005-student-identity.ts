export const STUDENT_IDENTITY = `
-- The version that counts. Null, or a version that has left the submission, selects the latest one.
ALTER TABLE submissions ADD COLUMN current_version_id INTEGER;
-- For a submission that holds one removed version: a version of the submission that it was taken from.
ALTER TABLE submissions ADD COLUMN sibling_version_id INTEGER;

-- A period or group, which distinguishes namesakes who have no ids.
ALTER TABLE students ADD COLUMN section TEXT;

-- A merged student may have several ids in one scope.
DROP INDEX student_ids_once;
CREATE UNIQUE INDEX student_ids_once ON student_ids (student_id, scope, ifnull(assignment_id, 0), value);

-- Other names of a student. former_id is the row that had the name, which a backup may still contain.
CREATE TABLE student_aliases (
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  former_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  UNIQUE (student_id, former_id, name)
) STRICT;
`;
