export const FLAG_KEYS = `
-- The key of the inputs from which the version's flags were computed, whether or not it has any.
CREATE TABLE flag_keys (
  version_id INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  input_hash TEXT NOT NULL
) STRICT;
`;
