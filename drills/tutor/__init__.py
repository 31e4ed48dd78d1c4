"""The tutor. What it decides is plain data, and only the terminal's modules read or write.

one problem    attempt (the state), turns (state and event in, state and messages out),
               prepared, replies, results, calculator, scoring
the course     history -> skills -> teaching, choosing -> drawing
the terminal   starting -> practice, exam, guessing -> session -> screen (plain or live)
the browser    drills.server.tutoring
"""
