export const HISTORY = `
-- When the row went to the trash. A class's assignments that were deleted with it have the same time as the class.
ALTER TABLE submissions ADD COLUMN removed_at TEXT;
ALTER TABLE assignments ADD COLUMN removed_at TEXT;
ALTER TABLE classes ADD COLUMN removed_at TEXT;
UPDATE submissions SET removed_at = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE removed_from IS NOT NULL;
UPDATE assignments SET removed_at = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE removed;

-- Rubric edits that are not in effect. Learned weights derive from students' essays, so they are stored separately
-- and cleared with any student.
CREATE TABLE rubric_drafts (
  assignment_id INTEGER PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
  content TEXT NOT NULL CHECK (json_valid(content)),
  learned TEXT CHECK (learned IS NULL OR json_valid(learned))
) STRICT;
CREATE TRIGGER rubric_drafts_unlearn AFTER DELETE ON students
BEGIN UPDATE rubric_drafts SET learned = NULL WHERE learned IS NOT NULL; END;
`;
