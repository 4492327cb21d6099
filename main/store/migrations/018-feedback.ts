export const FEEDBACK = `
-- The teacher's comment for everyone at a level. Unlike the level, it changes without a new version of the rubric.
CREATE TABLE level_comments (
  rubric_version_id INTEGER NOT NULL,
  criterion_id INTEGER NOT NULL,
  points REAL NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (rubric_version_id, criterion_id, points),
  FOREIGN KEY (rubric_version_id, criterion_id, points) REFERENCES levels ON DELETE CASCADE
) STRICT;

-- The scores that an edited text was written beside. A text that is already stored is taken to fit the scores that
-- the teacher has given, approved or seen.
ALTER TABLE feedback ADD COLUMN scores TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(scores));
UPDATE feedback SET scores = (
  SELECT json_group_object(CAST(criterion.criterion_id AS TEXT), coalesce(
    (SELECT value FROM marks WHERE version_id = versions.id AND criterion_id = criterion.criterion_id AND rater_id = 1
     ORDER BY id DESC LIMIT 1),
    (SELECT approved_score FROM approvals WHERE version_id = versions.id AND criterion_id = criterion.criterion_id),
    (SELECT score FROM predictions JOIN sightings USING (version_id)
     WHERE version_id = versions.id AND criterion_id = criterion.criterion_id AND rater_id = 1
       AND model_id = (SELECT max(id) FROM models WHERE assignment_id = assignments.id))))
  FROM versions JOIN submissions ON submissions.id = submission_id
  JOIN assignments ON assignments.id = ifnull(assignment_id, removed_from)
  JOIN criterion_versions AS criterion USING (rubric_version_id)
  WHERE versions.id = feedback.version_id);
`;
