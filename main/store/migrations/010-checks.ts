export const CHECKS = `
-- Null checks are proposed from the criterion's wording.
ALTER TABLE criterion_versions ADD COLUMN checks TEXT CHECK (checks IS NULL OR json_valid(checks));
ALTER TABLE criterion_versions ADD COLUMN key_points TEXT CHECK (key_points IS NULL OR json_valid(key_points));

-- The reader's probability of each span type. Null in readings from release 0.1.0.
ALTER TABLE readings ADD COLUMN presence TEXT CHECK (presence IS NULL OR json_valid(presence));

-- A cache. input_hash covers everything but the essay that the finding was made from.
CREATE TABLE findings (
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  measure_key TEXT NOT NULL,
  input_hash TEXT NOT NULL,
  finding TEXT NOT NULL CHECK (json_valid(finding)),
  PRIMARY KEY (version_id, measure_key)
) STRICT;

-- The teacher's own result for a check: a count, or 1 for met and 0 for not met.
CREATE TABLE check_corrections (
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  measure_key TEXT NOT NULL,
  value REAL NOT NULL,
  PRIMARY KEY (version_id, measure_key)
) STRICT;
`;
