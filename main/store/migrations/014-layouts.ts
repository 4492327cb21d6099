export const LAYOUTS = `
-- The index in versions.set_aside of the part that the passage's offsets refer to. Null for the body.
ALTER TABLE comments ADD COLUMN part_index INTEGER;

-- A cache of each version's formatting, derived from its original file. It holds offsets and no text.
CREATE TABLE layouts (
  version_id INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  layout_version INTEGER NOT NULL,
  headings TEXT NOT NULL CHECK (json_valid(headings)),
  blocks TEXT NOT NULL CHECK (json_valid(blocks))
) STRICT;
`;
