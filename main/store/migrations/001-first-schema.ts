export const FIRST_SCHEMA = `
CREATE TABLE classes (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;

CREATE TABLE students (
  id INTEGER PRIMARY KEY,
  name TEXT
) STRICT;

-- An id that holds for one assignment only, as Moodle's does, names that assignment.
CREATE TABLE student_ids (
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  scope TEXT NOT NULL,
  assignment_id INTEGER REFERENCES assignments ON DELETE CASCADE,
  value TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX student_ids_once ON student_ids (student_id, scope, ifnull(assignment_id, 0));
CREATE INDEX student_ids_by_value ON student_ids (value);

-- Optional labels from a roster, used only to report fairness. No model ever sees them.
CREATE TABLE student_groups (
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  kind TEXT NOT NULL,
  label TEXT NOT NULL,
  PRIMARY KEY (student_id, kind)
) STRICT;

CREATE TABLE enrolments (
  class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  PRIMARY KEY (class_id, student_id)
) STRICT;

CREATE TABLE rubrics (
  id INTEGER PRIMARY KEY
) STRICT;

CREATE TABLE rubric_versions (
  id INTEGER PRIMARY KEY,
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
  name TEXT NOT NULL,
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;

CREATE TABLE criteria (
  id INTEGER PRIMARY KEY,
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE
) STRICT;

CREATE TABLE criterion_versions (
  rubric_version_id INTEGER NOT NULL REFERENCES rubric_versions ON DELETE CASCADE,
  criterion_id INTEGER NOT NULL REFERENCES criteria ON DELETE CASCADE,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  weight REAL,
  holistic INTEGER NOT NULL,
  teacher_only INTEGER NOT NULL,
  learned TEXT CHECK (learned IS NULL OR json_valid(learned)),
  PRIMARY KEY (rubric_version_id, criterion_id)
) STRICT;

-- A level that is a range runs from min_points to points.
CREATE TABLE levels (
  rubric_version_id INTEGER NOT NULL,
  criterion_id INTEGER NOT NULL,
  points REAL NOT NULL,
  min_points REAL,
  label TEXT NOT NULL,
  description TEXT NOT NULL,
  PRIMARY KEY (rubric_version_id, criterion_id, points),
  FOREIGN KEY (rubric_version_id, criterion_id) REFERENCES criterion_versions ON DELETE CASCADE
) STRICT;

CREATE TABLE assignments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  title TEXT NOT NULL,
  genre TEXT NOT NULL,
  rubric_version_id INTEGER NOT NULL REFERENCES rubric_versions,
  sample INTEGER NOT NULL DEFAULT 0,
  removed INTEGER NOT NULL DEFAULT 0,
  archived INTEGER NOT NULL DEFAULT 0,
  grading_policy TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(grading_policy)),
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;

CREATE TABLE assignment_classes (
  assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  class_id INTEGER NOT NULL REFERENCES classes,
  PRIMARY KEY (assignment_id, class_id)
) STRICT;

CREATE TABLE assignment_texts (
  assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('prompt', 'source')),
  position INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (assignment_id, kind, position)
) STRICT;

-- A removed submission leaves its assignment, and names it in removed_from until it is erased.
CREATE TABLE submissions (
  id INTEGER PRIMARY KEY,
  assignment_id INTEGER REFERENCES assignments ON DELETE CASCADE,
  removed_from INTEGER REFERENCES assignments ON DELETE CASCADE,
  student_id INTEGER REFERENCES students ON DELETE CASCADE,
  days_late INTEGER NOT NULL DEFAULT 0,
  excused INTEGER NOT NULL DEFAULT 0,
  total_override REAL,
  CHECK ((assignment_id IS NULL) != (removed_from IS NULL))
) STRICT;
CREATE INDEX submissions_by_assignment ON submissions (assignment_id);

-- A scan has no body, and a row of a sheet has no original. The large columns come last, to keep listings quick.
-- arrival_hash covers the content and the author as the files gave it, before any correction.
CREATE TABLE versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
  file_name TEXT NOT NULL,
  content_hash TEXT NOT NULL,
  arrival_hash TEXT NOT NULL,
  words INTEGER,
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  set_aside TEXT NOT NULL CHECK (json_valid(set_aside)),
  body TEXT,
  original BLOB
) STRICT;
CREATE INDEX versions_by_submission ON versions (submission_id);
CREATE TRIGGER versions_never_change BEFORE UPDATE OF file_name, content_hash, set_aside, body, original ON versions
BEGIN SELECT RAISE(ABORT, 'A version never changes; add another.'); END;

CREATE TABLE import_problems (
  id INTEGER PRIMARY KEY,
  assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  file_name TEXT NOT NULL,
  cause TEXT NOT NULL,
  message TEXT NOT NULL,
  UNIQUE (assignment_id, file_name, message)
) STRICT;

-- What the reader found. It is a cache: a row of another reader version is read again.
CREATE TABLE readings (
  version_id INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  reader_version TEXT NOT NULL,
  spans TEXT NOT NULL CHECK (json_valid(spans)),
  profile BLOB NOT NULL
) STRICT;

-- The teacher's own highlights. They stand in for the reader's, whichever reader that is.
CREATE TABLE corrected_highlights (
  version_id INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  spans TEXT NOT NULL CHECK (json_valid(spans))
) STRICT;

-- A comment without a passage is on the whole essay.
CREATE TABLE comments (
  id INTEGER PRIMARY KEY,
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  passage_start INTEGER,
  passage_end INTEGER,
  body TEXT NOT NULL
) STRICT;
CREATE INDEX comments_by_version ON comments (version_id);

CREATE TABLE comment_bank (
  id INTEGER PRIMARY KEY,
  body TEXT NOT NULL UNIQUE
) STRICT;

-- The teacher's own wording. An essay without a row gets a draft, made anew from its scores and highlights.
CREATE TABLE feedback (
  version_id INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  body TEXT NOT NULL
) STRICT;

CREATE TABLE flags (
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  kind TEXT NOT NULL,
  passage_start INTEGER,
  passage_end INTEGER,
  other_version_id INTEGER REFERENCES versions ON DELETE CASCADE,
  PRIMARY KEY (version_id, kind)
) STRICT;

CREATE TABLE raters (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
) STRICT;
INSERT INTO raters (id, name) VALUES (1, 'Teacher');

-- The latest row for a version, criterion and rater counts. A null value takes a mark back.
CREATE TABLE marks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  criterion_id INTEGER NOT NULL REFERENCES criteria,
  rubric_version_id INTEGER NOT NULL REFERENCES rubric_versions,
  rater_id INTEGER NOT NULL REFERENCES raters,
  value REAL,
  chosen TEXT NOT NULL CHECK (chosen IN ('suggested', 'random', 'teacher', 'imported', 'resolved')),
  blind INTEGER NOT NULL,
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;
CREATE INDEX marks_by_version ON marks (version_id);
CREATE TRIGGER marks_never_change BEFORE UPDATE ON marks
BEGIN SELECT RAISE(ABORT, 'A mark never changes; add another.'); END;

-- Essays that were open beside the model's scores. No later mark on one is blind.
CREATE TABLE sightings (
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  rater_id INTEGER NOT NULL REFERENCES raters,
  PRIMARY KEY (version_id, rater_id)
) STRICT;

-- A scorer follows from its marks and its class: the assignment's versions up to last_version_id.
CREATE TABLE models (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  rubric_version_id INTEGER NOT NULL REFERENCES rubric_versions,
  reader_version TEXT NOT NULL,
  last_version_id INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;
CREATE INDEX models_by_assignment ON models (assignment_id);

CREATE TABLE model_marks (
  model_id INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
  mark_id INTEGER NOT NULL REFERENCES marks ON DELETE CASCADE,
  PRIMARY KEY (model_id, mark_id)
) STRICT, WITHOUT ROWID;

-- Where the model learned from a mark, the prediction is one made without that essay's marks.
CREATE TABLE predictions (
  model_id INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  criterion_id INTEGER NOT NULL REFERENCES criteria,
  raw REAL NOT NULL,
  score REAL NOT NULL,
  low REAL NOT NULL,
  high REAL NOT NULL,
  doubt REAL NOT NULL,
  PRIMARY KEY (model_id, version_id, criterion_id)
) STRICT, WITHOUT ROWID;

-- Approval keeps one model's predictions for an essay, whatever later models say.
CREATE TABLE approvals (
  version_id INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  model_id INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
  rater_id INTEGER NOT NULL REFERENCES raters,
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;
CREATE INDEX approvals_by_model ON approvals (model_id);
`;
