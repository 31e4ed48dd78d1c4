"""The faults of a problem that show before any data is drawn: names that mean nothing."""

import re
from collections.abc import Sequence

from drills import limits
from drills.answers.asks import COMPOSITES
from drills.bank.model_checking import check_variables
from drills.bank.own_quantities import is_taken
from drills.bank.placeholders import WORDS, Either, Symbol, Value, Word, pieces, story_words
from drills.bank.problems import Loaded
from drills.bank.schema import Data, OptionSpec, PartSpec, Steps, Story, WorkedPick
from drills.bank.sentences import check_sentence, sentence_of
from drills.bank.variables import variable_word
from drills.errors import DrillsError, check_among, did_you_mean
from drills.exercise import DATA_FILE
from drills.formulas.arithmetic import CONDITIONS
from drills.formulas.expression import names_in, operation, parse, subexpressions
from drills.formulas.functions import AUTHORS_FUNCTIONS
from drills.formulas.graph import Graph, graph_for, is_literal
from drills.formulas.scopes import design_of, split_scope
from drills.plots import PLOTS
from drills.simulation import LESSONS
from drills.software import FIGURES, GAP

TABLES = (
    DATA_FILE,
    "table",
    "given",
    "anova",
    "coefficients",
    *FIGURES,
    "correlations",
    "crosstab",
)
RANGE_ENDS = ("y_lowest", "y_highest")  # of the story's y, for conditions
_OPERATIONS = ("symbol", "number", "neg", *"+-*/^", *CONDITIONS)


def check_names(problem: Loaded) -> None:
    """Raise the first fault, naming its field."""
    for case in problem.cases:
        _check_case(case)


def _check_case(problem: Loaded) -> None:
    for place, part in enumerate(problem.spec.part, 1):
        if part.sentence:
            with problem.at(f"part[{place}].sentence"):
                check_sentence(part)
    spec, check = problem.spec, _Checker(problem)
    with problem.at("part"):
        ids = [part.id for part in spec.part]
        if len(set(ids)) < len(ids):
            raise DrillsError(f"two parts have the id '{max(ids, key=ids.count)}'.")
    if bool(problem.stories) != bool(spec.data):
        raise problem.fault("stories", "a story and a [data] table go together.")
    check_variables(problem)
    with problem.at("story"):
        for story in problem.stories:
            check.story(story)
    check.data_fields()
    for name in problem.is_case:
        if name in spec.pick or name in WORDS or any(graph.get(name) for graph in check.graphs):
            raise problem.fault("case", f"the id '{name}' is taken. Give that case another.")
    for name, pick in spec.pick.items():
        with problem.at(f"pick.{name}"):
            check.pick(name, pick)
    with problem.at("names"):
        check_among(list(spec.names), list(spec.pick), "pick")
    with problem.at("text"):
        check.text(spec.text or "")
    with problem.at("require"):
        for condition in spec.require:
            check.formula(condition)
    with problem.at("tolerate"):
        check.slip_codes(spec.tolerate)
    for place, part in enumerate(spec.part, 1):
        check.part_fields(part, f"part[{place}]")


class _Checker:
    def __init__(self, problem: Loaded) -> None:
        self.problem, self.spec = problem, problem.spec
        self.data = problem.spec.data or Data()
        # Either one-sided graph has the further ids and slips of both.
        side = 1 if problem.spec.pick.get("alternative") else 0
        self.graphs: list[Graph] = [graph_for(k, problem.formulas, side) for k in (1, 2)]
        for model in problem.models.values():
            coded = design_of(model, problem.variables)
            self.graphs.append(graph_for(len(coded.x), (*problem.formulas, coded.model), side))

    def pick(self, name: str, pick: str | list[float] | float | Steps | WorkedPick) -> None:
        if re.fullmatch(r"[xy]|x[1-9]\d*|at\d*", name) or name in WORDS:
            raise DrillsError("that name is taken. Try x0 or row.")
        if isinstance(pick, str) and not self.spec.data:
            raise DrillsError(f"'{pick}' needs data to pick from.")
        if isinstance(pick, str) and "_" in pick:
            check_among([pick.partition("_")[2]], ["x2", "y", *self.problem.variables], "variable")
        if isinstance(pick, WorkedPick):
            self.formula(pick.formula, conditions=False)
        if isinstance(pick, str | Steps | WorkedPick) or not (quantity := self.graphs[0].get(name)):
            return
        values = pick if isinstance(pick, list) else [pick]
        if not all(quantity.low <= value <= quantity.high for value in values):
            raise DrillsError(f"{name} must be from {quantity.low:g} to {quantity.high:g}.")

    def slip_codes(self, codes: list[str]) -> None:
        quantities = (quantity for graph in self.graphs for quantity in graph.quantities.values())
        valid = {slip.code for quantity in quantities for slip in quantity.slips}
        check_among(codes, [*valid, "sign", "decimal_point"], "slip")

    def story(self, story: Story) -> None:
        if not self.problem.is_built:
            self.pair(story)
        if any(
            isinstance(each, Word) and "story" in each.name
            for each in pieces(story.text + story.text2)
        ):
            raise DrillsError("a story cannot hold {story}.")
        self.text(story.text + story.text2, story)

    def pair(self, story: Story) -> None:
        needs_x2 = self.data.predictors == 2 or self.data.lesson == "confounder" or self.data.x2
        if needs_x2 and not (story.x2 and (self.data.file or (story.r_x_x2 and story.r_x2_y))):
            raise DrillsError("a second predictor needs x2, r_x_x2 and r_x2_y in every story.")
        for measure in filter(None, (story.x, story.y, story.x2)):
            if self.data.file and measure.levels:
                raise DrillsError("levels are for simulated data. A file's own codes are shown.")
            if not (self.data.file or measure.margins or (measure.mean and measure.sd)):
                raise DrillsError(
                    f"'{measure.name}' needs a mean and an sd, or levels and margins."
                )
        if not (self.data.file or story.r or self.data.r):
            raise DrillsError("r is missing: give a range such as [0.5, 0.8].")

    def data_fields(self) -> None:
        data, at = self.data, self.problem.at
        with at("data.lesson"):
            check_among([data.lesson] if data.lesson else [], list(LESSONS), "lesson")
            if data.lesson and data.file:
                raise DrillsError("a lesson is simulated, so it cannot come from a file.")
        with at("data.given"):
            for name in data.given:
                if split_scope(name)[0] not in FIGURES:
                    self.name(name.removeprefix(GAP))
                elif name not in (data.show or ()):
                    raise DrillsError(f"'{name}' must be in `show` too.")
        for field, shown in (("show", data.show), ("solution_show", data.solution_show)):
            with at(f"data.{field}"):
                for name, scope in map(split_scope, shown or []):
                    check_among([name], [*TABLES, *PLOTS], "table or plot")
                    check_among([scope] if scope else [], list(self.spec.models), "model")
                if data.given and {DATA_FILE, "table", "crosstab"} & set(shown or []):
                    raise DrillsError(
                        "keys come from the given figures alone, so the rows cannot be shown too."
                    )

    def part_fields(self, part: PartSpec, where: str) -> None:
        at = self.problem.at
        for field in ("text", "hint", "explanation", "model_answer"):
            with at(f"{where}.{field}"):
                self.text(getattr(part, field))
        if part.ask:
            with at(f"{where}.ask"):
                self.name(part.ask, composite=not part.kind)
        if part.formula:
            with at(f"{where}.formula"):
                self.own_formula(part)
        with at(f"{where}.sentence"):
            self.sentence(part)
        self.options(part.options, f"{where}.options")
        for name, words in part.gaps.items():
            self.options(words, f"{where}.gaps.{name}")
        for place, criterion in enumerate(part.rubric, 1):
            with at(f"{where}.rubric[{place}]"):
                self.text(criterion.text)
        for place, variant in enumerate(part.variant, 1):
            with at(f"{where}.variant[{place}]"):
                for text in (
                    variant.text,
                    variant.hint,
                    variant.explanation,
                    *variant.why.values(),
                ):
                    self.text(text)
                if variant.when:
                    self.formula(variant.when)

    def options(self, options: list[OptionSpec], where: str) -> None:
        for place, option in enumerate(options, 1):
            with self.problem.at(f"{where}[{place}]"):
                self.text(f"{option.text} {option.why}")
                if isinstance(option.correct, str):
                    self.formula(option.correct)

    def sentence(self, part: PartSpec) -> None:
        texts, gaps = sentence_of(part)
        for name in part.gaps:
            if name not in (sources := [gap.source for gap in gaps]):
                raise DrillsError(f"it has no gap [{name}].{did_you_mean(name, sources)}")
        for text in texts:
            self.text(text)
        for gap in gaps:
            if not gap.is_words:
                self.formula(gap.source, conditions=False)

    def own_formula(self, part: PartSpec) -> None:
        if is_taken(part.id, self.spec, self.problem.graphs):
            raise DrillsError(f"the id '{part.id}' is taken. Give this part another.")
        self.formula(part.formula, conditions=False)
        if not (used := names_in(part.formula)):
            raise DrillsError("a part's formula must use some quantity.")
        for other in self.spec.part[self.spec.part.index(part) :]:
            if other.formula and other.id in (split_scope(name)[0] for name in used):
                which = "this part itself" if other is part else "a later part"
                raise DrillsError(f"'{other.id}' is {which}. A formula can use only earlier parts.")

    def name(self, name: str, *, composite: bool = False, others: Sequence[str] = ()) -> None:
        id, scope = split_scope(name)
        base, _, point = id.partition("@")
        picks = list(self.spec.pick)
        if scope and self.spec.models:
            check_among([scope], list(self.spec.models), "model")
        elif scope:
            check_among([scope], ["1", "2", "3", "4", "x2", "both", *picks], "scope")
        if point:
            check_among(
                [value for value in point.split(",") if not is_literal(value)], picks, "pick"
            )
        most = self.data.predictors + (self.data.lesson == "confounder")
        if point.count(",") >= (len(self.problem.variables) if self.spec.models else most):
            raise DrillsError(f"'{id}' has more values than there are predictors.")
        by_row = any(quantity and quantity.by_row for quantity in (g.get(id) for g in self.graphs))
        if by_row and self.problem.has_gaps and self.spec.pick.get(point) != "row":
            raise DrillsError(f'row {point} may lack a value. Pick one with row = "row".')
        is_quantity = any(graph.get(id) for graph in self.graphs)
        if not (is_quantity or id in picks or (composite and base in COMPOSITES)):
            offered = [
                name
                for name, (_, asks) in COMPOSITES.items()
                if composite and any(graph.get(asks[0]) for graph in self.graphs)
            ]
            raise DrillsError(self.unknown(id, [*others, *offered]))

    def unknown(self, id: str, others: list[str]) -> str:
        """Why an id means nothing. `others` are the further names that could stand in its place."""
        base, at, point = id.partition("@")
        known = {each for graph in self.graphs for each in graph.quantities if "__" not in each}
        if not at and f"{base}@" in known:
            return f"'{id}' needs a pick or a number after an @, as in {id}@3."
        if at and base in (*known, *self.spec.pick):
            return f"'{base}' takes no @."
        for part in self.spec.part:
            if part.id == id:
                instead = (
                    f"Write {part.ask}, which it asks for." if part.ask else "It has no value."
                )
                return f"'{id}' is a part without a formula, not a quantity. {instead}"
        if at:
            names = [*(each[:-1] for each in known if each.endswith("@")), "x", "y", *others]
            hint = did_you_mean(base, names).replace("'?", f"@{point}'?")
        else:
            hint = did_you_mean(
                id, [*(each.rstrip("@") for each in known), *self.spec.pick, *others]
            )
        return f"there is no quantity '{id[:60]}'.{hint}"

    def formula(self, formula: str, *, conditions: bool = True, words: Sequence[str] = ()) -> None:
        if len(formula) > limits.FORMULA_CHARACTERS:
            raise DrillsError("that formula is too long.")
        for name, operands in map(operation, subexpressions(parse(formula))):
            if name in CONDITIONS and not conditions:
                raise DrillsError("a part's formula gives a number, not a comparison.")
            if name not in _OPERATIONS:
                check_among([name], list(AUTHORS_FUNCTIONS), "function")
                if len(operands) != AUTHORS_FUNCTIONS[name]:
                    raise DrillsError(f"{name} takes {AUTHORS_FUNCTIONS[name]} argument(s).")
        for name in names_in(formula):
            if not (conditions and name in (*self.problem.is_case, *RANGE_ENDS)):
                self.name(name, others=[*words, *(self.problem.is_case if conditions else ())])

    def text(self, text: str, story: Story | None = None) -> None:
        stories = [story] if story else self.problem.stories
        if re.search(r"\$[^$]*[\x08\x0c\t\r][a-z][^$]*\$", text):
            raise DrillsError(
                "\"...\" turns \\bar, \\frac or \\rho into a code. Quote this with '...'."
            )
        for piece in pieces(text):
            match piece:
                case Value(name) if stories and all(variable_word(own, name) for own in stories):
                    pass
                case Value(formula) | Either(formula):
                    self.formula(formula, words=WORDS)
                case Symbol(id):
                    self.name(id)
                case Word(name) if name.startswith(("x", "y", "case")):
                    if not stories or not all(name in story_words(each) for each in stories):
                        raise DrillsError(f"{{{name}}} is not in every story of this problem.")
