/** The input from which a command without --title made an assignment. A path may hold a name, so it is hashed. */
export const ASSIGNMENT_INPUTS = `
CREATE TABLE assignment_inputs (
  assignment_id INTEGER PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
  path_hash TEXT NOT NULL
) STRICT;
`;
