"""Sizes past which input is refused. docs/performance.md lists them for users."""

STUDENTS = 100_000
DATA_ROWS = 5_000_000
TABLE_BYTES = 500_000_000  # a text file, or a workbook once unpacked
VARIABLES = 50
ANSWER_CHARACTERS = 200  # of one number
BANK_FILE_BYTES = 1_000_000
PROBLEM_ROWS = 500  # of one student's data
PROBLEMS = 200  # in one set
FORMULA_CHARACTERS = 300
