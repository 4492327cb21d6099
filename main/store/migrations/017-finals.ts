export const FINALS = `
-- The assignment whose essays this one's essays revise.
CREATE TABLE finals (
  assignment_id INTEGER PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
  draft_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE CHECK (draft_id != assignment_id)
) STRICT;
CREATE INDEX finals_by_draft ON finals (draft_id);

-- The assignment was copied from the previous year.
ALTER TABLE assignments ADD COLUMN is_carried_over INTEGER NOT NULL DEFAULT 0;
-- Archives, for this class only, the assignments that it shares with a class that is not archived.
ALTER TABLE classes ADD COLUMN is_archived INTEGER NOT NULL DEFAULT 0;
`;
