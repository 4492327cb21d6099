export const SUGGESTION_DECISIONS = `
-- The suggested comments that the teacher accepted or dismissed. A key names a kind of comment, and holds no text.
CREATE TABLE suggestion_decisions (
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  suggestion_key TEXT NOT NULL,
  passage_start INTEGER NOT NULL,
  passage_end INTEGER NOT NULL,
  is_accepted INTEGER NOT NULL,
  PRIMARY KEY (version_id, suggestion_key)
) STRICT;
`;
