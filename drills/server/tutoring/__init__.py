"""The tutor in a browser. What it decides is drills.tutor's; this keeps it between requests.

learners (whose progress, and where) -> places (what is in hand) -> practice (how that moves on)
graded (what may not be shown yet) -> practice, lessons
"""
