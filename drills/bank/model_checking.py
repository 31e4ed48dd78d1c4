"""The faults of a problem's named variables that show before any data is drawn."""

import re
from collections.abc import Collection

from drills.bank.placeholders import WORDS
from drills.bank.problems import Loaded
from drills.bank.schema import Data, Story, WorkedPick
from drills.bank.variables import is_among_values, measures_of, named_variables
from drills.errors import DrillsError, check_among, did_you_mean
from drills.files import as_text
from drills.formulas.arithmetic import CONDITIONS, OPERATORS
from drills.formulas.expression import names_in, operation, parse, subexpressions
from drills.formulas.functions import AUTHORS_FUNCTIONS
from drills.formulas.graph import graph_for
from drills.simulation.built import ERRORS, OWN_FUNCTIONS


def check_variables(problem: Loaded) -> None:
    spec, data = problem.spec, problem.spec.data or Data()
    is_named = data.build or data.missing or any(story.variables for story in problem.stories)
    if not spec.models:
        if is_named:
            raise problem.fault("models", 'name a model, such as full = "y ~ a + b".')
        return
    with problem.at("story"):
        for story in problem.stories:
            _check_story(story, problem)
    with problem.at("data"):
        if problem.is_built and (data.lesson or data.predictors > 1 or data.sign):
            raise DrillsError("with `build` or named variables, drop lesson, predictors and sign.")
        if data.file and (data.build or len(problem.stories) > 1):
            raise DrillsError("rows from a file have one story, and nothing to build.")
    ids = list(problem.variables)
    with problem.at("data.missing"):
        check_among(data.missing, ids, "variable")
        if sum(data.missing.values()) > 0.5:
            raise DrillsError("at most half of the rows can lack a value.")
    with problem.at("data.build"):
        check_among(data.build, ids, "variable")
        picks = [
            name
            for name, pick in spec.pick.items()
            if not (is_among_values(pick) or isinstance(pick, WorkedPick))
        ]
        known = [*(id for id in ids if id not in data.build), *picks, *problem.is_case, *ERRORS]
        if data.r or all(story.r for story in problem.stories):
            known.append("r")
        for id, formula in data.build.items():
            _check_formula(formula, known)
            known.append(id)


def _check_story(story: Story, problem: Loaded) -> None:
    data, variables = problem.spec.data or Data(), named_variables(story)
    for id, variable in problem.variables.items():
        if id not in variables or len(variables[id].levels) != len(variable.levels):
            raise DrillsError(f"every story needs a variable '{id}', with as many levels.")
    columns = [variable.column.lower() for variable in variables.values()]
    if len(set(columns)) < len(columns):
        raise DrillsError(
            f"two variables are called {max(columns, key=columns.count)}. Give one a `column`."
        )
    for id in story.variables:
        taken = id in (*WORDS, *ERRORS, *problem.spec.pick, *problem.is_case, "row_numbers")
        if (taken or graph_for(1).get(id) or graph_for(2).get(id)) and not re.fullmatch(
            r"x\d*|y", id
        ):
            raise DrillsError(f"the id '{id}' is taken. Give that variable another.")
    for measure in measures_of(story).values():
        if not (data.file or measure.margins or (measure.mean and measure.sd)):
            raise DrillsError(f"'{measure.name}' needs a mean and an sd, or levels and margins.")
        for level in measure.levels if story.variables else ():
            if as_text(level) != level or level != level.strip() or level == "NA":
                raise DrillsError(
                    f"software would misread the level '{level}'. Start it with a word."
                )
        if measure.log and not (measure.mean and measure.mean[0] > 0):
            raise DrillsError(f"'{measure.name}' is on a log scale, so its mean must be above 0.")


def _check_formula(formula: str, known: Collection[str]) -> None:
    arguments = AUTHORS_FUNCTIONS | OWN_FUNCTIONS
    for name, operands in map(operation, subexpressions(parse(formula))):
        if name in ("symbol", "number", *OPERATORS, *CONDITIONS):
            continue
        check_among([name], arguments, "function")
        if len(operands) != arguments[name]:
            raise DrillsError(f"{name} takes {arguments[name]} argument(s).")
    for name in names_in(formula):
        if name not in known:
            raise DrillsError(
                f"'{name}' is no pick, case, error or variable built before this one."
                f"{did_you_mean(name, known)}"
            )
