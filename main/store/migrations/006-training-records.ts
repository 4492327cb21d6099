export const TRAINING_RECORDS = `
-- The model that an assignment chose. It applies while the assignment's rubric has this key; highlights have the key ''.
CREATE TABLE assignment_models (
  assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  rubric_key TEXT NOT NULL,
  trained_model_id INTEGER NOT NULL REFERENCES trained_models ON DELETE CASCADE,
  PRIMARY KEY (assignment_id, rubric_key)
) STRICT, WITHOUT ROWID;
CREATE INDEX assignment_models_by_model ON assignment_models (trained_model_id);

-- A model in use served every assignment with its key. lower() folds only ASCII, so any other name is taken to match
-- here, and the exact key is compared when the model is loaded.
INSERT INTO assignment_models
SELECT assignments.id, rubric_key, trained_models.id
FROM assignments JOIN rubric_versions ON rubric_versions.id = rubric_version_id, trained_models
WHERE in_use AND CASE WHEN NOT json_valid(rubric_key) THEN kind = 'highlights' ELSE
  (lower(rubric_versions.name) = rubric_key ->> 0 OR rubric_versions.name GLOB '*[^ -~]*')
  AND json_array_length(rubric_key, '$[1]') =
    (SELECT count(*) FROM criterion_versions WHERE rubric_version_id = rubric_versions.id)
  AND NOT EXISTS (
    SELECT 1 FROM json_each(rubric_key, '$[1]') AS scale WHERE NOT EXISTS (
      SELECT 1 FROM criterion_versions AS criterion JOIN levels USING (rubric_version_id, criterion_id)
      WHERE criterion.rubric_version_id = rubric_versions.id
        AND (lower(criterion.name) = scale.value ->> 0 OR criterion.name GLOB '*[^ -~]*')
      GROUP BY criterion_id
      HAVING min(ifnull(min_points, points)) = scale.value ->> 1 AND max(points) = scale.value ->> 2))
END;
DROP INDEX trained_models_in_use;
ALTER TABLE trained_models DROP COLUMN in_use;

-- A text may have several authors, and each needs a row for an erasure to find. New rows hold a text key in content_hash.
CREATE TABLE trained_essays_new (
  trained_model_id INTEGER NOT NULL REFERENCES trained_models ON DELETE CASCADE,
  content_hash TEXT NOT NULL,
  student_id INTEGER REFERENCES students ON DELETE SET NULL,
  stamp TEXT
) STRICT;
INSERT INTO trained_essays_new SELECT trained_model_id, content_hash, student_id, stamp FROM trained_essays;
DROP TABLE trained_essays;
ALTER TABLE trained_essays_new RENAME TO trained_essays;
CREATE UNIQUE INDEX trained_essays_once ON trained_essays (trained_model_id, content_hash, ifnull(stamp, ''));
CREATE INDEX trained_essays_by_student ON trained_essays (student_id);

-- A rubric's weights outlive the class that taught them, and name it by the assignment's creation time: its origin.
-- These rows link a deleted version's stamp and author to that origin, for an erasure to find. They hold no name or text.
CREATE TABLE deleted_versions (
  stamp TEXT NOT NULL,
  origin TEXT NOT NULL,
  student_id INTEGER REFERENCES students ON DELETE SET NULL
) STRICT;
CREATE INDEX deleted_versions_by_student ON deleted_versions (student_id);

CREATE TRIGGER record_deleted_submission BEFORE DELETE ON submissions BEGIN
  INSERT INTO deleted_versions
  SELECT versions.id || ' ' || versions.created_at, assignments.created_at,
    (SELECT id FROM students WHERE id = OLD.student_id)
  FROM versions, assignments
  WHERE submission_id = OLD.id AND assignments.id = ifnull(OLD.assignment_id, OLD.removed_from);
END;
-- A cascade deletes the submissions after their assignment, too late for the trigger above.
CREATE TRIGGER record_deleted_assignment BEFORE DELETE ON assignments BEGIN
  INSERT INTO deleted_versions
  SELECT versions.id || ' ' || versions.created_at, OLD.created_at, student_id
  FROM submissions JOIN versions ON submission_id = submissions.id WHERE assignment_id = OLD.id OR removed_from = OLD.id;
END;

-- A prior without a training record no longer applies to a well-marked class, so those scorers must be refitted.
UPDATE models SET fingerprint = '' WHERE id IN (SELECT model_id FROM model_marks)
  AND rubric_version_id IN (SELECT rubric_version_id FROM criterion_versions WHERE learned IS NOT NULL);
`;
