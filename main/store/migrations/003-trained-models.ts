export const TRAINED_MODELS = `
-- A model of scores serves every rubric with its key: the same name, criteria and scales. One of highlights has no key.
CREATE TABLE trained_models (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL CHECK (kind IN ('scores', 'highlights')),
  rubric_key TEXT NOT NULL,
  in_use INTEGER NOT NULL DEFAULT 0,
  hash TEXT NOT NULL,
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  network TEXT,
  outcome TEXT NOT NULL CHECK (json_valid(outcome)),
  criteria TEXT NOT NULL CHECK (json_valid(criteria)),
  weights BLOB
) STRICT;
CREATE UNIQUE INDEX trained_models_in_use ON trained_models (rubric_key) WHERE in_use;

-- The essays that it learned from go by their content, so that they are known in any assignment or workspace.
-- A model outlives a deleted essay, so the author and the import's stamp stay here for an erasure to find.
CREATE TABLE trained_essays (
  trained_model_id INTEGER NOT NULL REFERENCES trained_models ON DELETE CASCADE,
  content_hash TEXT NOT NULL,
  student_id INTEGER REFERENCES students ON DELETE SET NULL,
  stamp TEXT,
  PRIMARY KEY (trained_model_id, content_hash)
) STRICT, WITHOUT ROWID;
CREATE INDEX trained_essays_by_student ON trained_essays (student_id);
CREATE INDEX versions_by_content ON versions (content_hash);

-- What a trained model says of an essay, given the sources with this hash. It is a cache.
CREATE TABLE advice (
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  trained_model_id INTEGER NOT NULL REFERENCES trained_models ON DELETE CASCADE,
  source_hash TEXT NOT NULL,
  advice TEXT CHECK (advice IS NULL OR json_valid(advice)),
  PRIMARY KEY (version_id, trained_model_id)
) STRICT;
CREATE INDEX advice_by_model ON advice (trained_model_id);

ALTER TABLE models ADD COLUMN trained_model_id INTEGER REFERENCES trained_models ON DELETE SET NULL;
CREATE INDEX models_by_trained_model ON models (trained_model_id);
`;
