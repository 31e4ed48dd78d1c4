"""Reading the instructor's files: data, rosters and answers, through one table reader."""

from drills.intake.answers import read_answers
from drills.intake.batch import Answers, Notice
from drills.intake.data import DataFile, read_data
from drills.intake.numbers import read_number
from drills.intake.people import Identity, Students, UnmatchedError
from drills.intake.roster import Roster, read_roster
from drills.intake.table import Row, Table, read_table, unguarded

__all__ = [
    "Answers",
    "DataFile",
    "Identity",
    "Notice",
    "Roster",
    "Row",
    "Students",
    "Table",
    "UnmatchedError",
    "read_answers",
    "read_data",
    "read_number",
    "read_roster",
    "read_table",
    "unguarded",
]
