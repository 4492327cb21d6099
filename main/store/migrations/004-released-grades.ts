export const RELEASED_GRADES = `
-- An approval holds one criterion's score as it was shown. The model's prediction supplies its interval and its scale.
ALTER TABLE approvals RENAME TO essay_approvals;
CREATE TABLE approvals (
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  criterion_id INTEGER NOT NULL REFERENCES criteria,
  model_id INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
  rater_id INTEGER NOT NULL REFERENCES raters,
  approved_score REAL NOT NULL,
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  PRIMARY KEY (version_id, criterion_id, model_id)
) STRICT;
INSERT INTO approvals
SELECT version_id, criterion_id, model_id, rater_id, score, created_at
FROM essay_approvals JOIN predictions USING (model_id, version_id);
DROP TABLE essay_approvals;
CREATE INDEX approvals_by_model ON approvals (model_id);

-- The teacher's own total for one version. It counts while the rubric's maximum is that of rubric_version_id.
CREATE TABLE total_overrides (
  version_id INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  rubric_version_id INTEGER NOT NULL REFERENCES rubric_versions,
  total REAL NOT NULL
) STRICT;

-- submissions.total_override has no version and no scale. It goes to the last version that the teacher marked or
-- approved, else the first. Its rubric is that of the teacher's last mark on that version, else of the last mark in the
-- assignment, else the one in use when the version was imported.
WITH overridden AS (
  SELECT total_override AS total, ifnull(assignment_id, removed_from) AS assignment_id, ifnull(
    (SELECT max(id) FROM versions WHERE submission_id = submissions.id AND id IN (
      SELECT version_id FROM marks WHERE rater_id = 1 UNION SELECT version_id FROM approvals)),
    (SELECT min(id) FROM versions WHERE submission_id = submissions.id)) AS version_id
  FROM submissions WHERE total_override IS NOT NULL
)
INSERT INTO total_overrides
SELECT version_id, coalesce(
  (SELECT max(rubric_version_id) FROM marks WHERE marks.version_id = overridden.version_id AND rater_id = 1),
  (SELECT max(marks.rubric_version_id) FROM marks JOIN versions AS marked ON marked.id = marks.version_id
   JOIN submissions ON submissions.id = marked.submission_id
   WHERE submissions.assignment_id = overridden.assignment_id AND rater_id = 1),
  (SELECT max(id) FROM rubric_versions WHERE rubric_id = current_rubric.rubric_id AND created_at <= versions.created_at),
  current_rubric.id), total
FROM overridden JOIN versions ON versions.id = version_id JOIN assignments ON assignments.id = overridden.assignment_id
JOIN rubric_versions AS current_rubric ON current_rubric.id = assignments.rubric_version_id;
ALTER TABLE submissions DROP COLUMN total_override;

-- Whether the class table covers an essay's model scores, because it is picked for marking, or shows them.
CREATE TABLE score_visibility (
  version_id INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  visibility TEXT NOT NULL CHECK (visibility IN ('covered', 'shown'))
) STRICT;
`;
