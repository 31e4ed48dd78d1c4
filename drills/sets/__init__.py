"""Drawing each student's exercises, keeping them in a set, and grading the set."""
