export const CLASS_HISTORY = `
-- The class that the author was in when the essay was added, if they have moved since. Its due date still applies.
ALTER TABLE submissions ADD COLUMN due_class_id INTEGER REFERENCES classes ON DELETE SET NULL;

-- The rows deleted from assignment_classes, so that a class returns from the trash with its assignments and due dates.
CREATE TABLE removed_assignment_classes (
  assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
  due_at TEXT,
  removed_at TEXT NOT NULL,
  PRIMARY KEY (assignment_id, class_id)
) STRICT;
`;
