export const SCALE_DIRECTION = `
-- The end of the scale that the teacher chose as best. Null leaves it to the levels' wording.
ALTER TABLE criterion_versions ADD COLUMN best TEXT CHECK (best IN ('highest', 'lowest'));

-- A falling curve already gives low totals the high percentages. Reversing the totals too would invert its grades.
UPDATE criterion_versions SET best = 'highest' WHERE rubric_version_id IN (
  SELECT rubric_version_id FROM assignments,
    json_each(grading_policy, '$.curve') AS lower, json_each(grading_policy, '$.curve') AS upper
  WHERE lower.value ->> 'share' < upper.value ->> 'share' AND lower.value ->> 'percent' > upper.value ->> 'percent');
`;
