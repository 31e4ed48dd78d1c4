"""The stories, problems, concept questions and plans that ship with drills."""
