"""The plots of a user's own data: the fit in the raw variables, then the checks on it."""

from collections.abc import Mapping, Sequence

from drills.documents.blocks import Section
from drills.errors import listed
from drills.exercise import Variable
from drills.formulas import Facts
from drills.formulas.course.multiple import columns
from drills.formulas.model import Model
from drills.importers import DataFile
from drills.plots import Figure, figures
from drills.plots.catalogue import described
from drills.plots.model_lines import Lines, drawn
from drills.plots.sample import Samples
from drills.rounding import trimmed

CHECKS = ("residual-plot", "qq", "histogram", "influence")
MOST_GROUP_LINES = 6


def plots_section(facts: Facts, table: DataFile) -> Section:
    ids, names = [*columns(len(table.x)), "y"], [*table.x_names, table.y_name]
    data = {id: facts[id] for id in [*ids, "row_numbers"]}
    variables = {id: Variable(name) for id, name in zip(ids, names, strict=True)}
    kinds = [*(["band"] if len(ids) == 2 else ["matrix"] if _is_plain(table) else []), *CHECKS]
    level = facts["level"].item()
    return "Plots", [
        *_in_raw_variables(facts, table),
        *(figures(kind, data, [variables], level=level)[0] for kind in kinds),
    ]


def _is_plain(table: DataFile) -> bool:
    return table.design.model.is_plain


def _in_raw_variables(facts: Facts, table: DataFile) -> list[Figure]:
    """Against the first numeric variable that bends or interacts, or else the first numeric one."""
    model, raw = table.design.model, list(table.variables.values())
    back = not facts.graph.quantities["predict_back@"].requires
    numeric = [place for place, variable in enumerate(model.variables) if not variable.levels]
    labels = [column.label or name for name, column in table.variables.items()]
    if model.is_plain and not back:
        return []
    if not numeric:
        return _by_group(table, labels[0]) if len(raw) == 1 and len(table.x) > 1 else []
    focal = max(numeric, key=lambda place: len(_columns_with(model, place)))
    other = _second_variable(model, focal)
    roles = {focal: "x"}
    data = {"x": raw[focal].values, "y": table.outcome.values if back else table.y}
    y_label = table.outcome.label if back else table.y_name
    variables = {"x": Variable(labels[focal]), "y": Variable(y_label)}
    groups = model.variables[other].levels if other is not None else ()
    if other is not None:
        roles[other] = "group" if groups else "x2"
        data[roles[other]] = raw[other].values + (1 if groups else 0)
        variables["x2"] = Variable(labels[other])
    held = {
        place: 0.0 if column.groups else float(column.values.mean())
        for place, column in enumerate(raw)
        if place not in roles
    }
    name = "the model's predictions" + (", transformed back" if back else "")
    lines = Lines(facts, [roles.get(place, "") for place in range(len(raw))], held, back, name)
    samples = Samples({id: own[None] for id, own in data.items()}, [variables], [groups], 0.95)
    return described(samples, drawn(samples, lines, _on_held(model, held, labels)))


def _columns_with(model: Model, place: int) -> list[set[int]]:
    """The variables of each column that this variable is in."""
    used = [{at - 1 for factor in column for at in factor.variables} for column in model.columns]
    return [own for own in used if place in own]


def _second_variable(model: Model, focal: int) -> int | None:
    """One that is in a product with it, or else one of groups."""
    sharing = sorted(set().union(*_columns_with(model, focal)) - {focal})
    grouping = [place for place, variable in enumerate(model.variables) if variable.levels]
    few = (p for p in [*sharing, *grouping] if len(model.variables[p].levels) <= MOST_GROUP_LINES)
    return next(few, None)


def _on_held(model: Model, held: Mapping[int, float], labels: Sequence[str]) -> str:
    clauses = [
        f"{labels[place]} at {next(iter(model.variables[place].levels), '') or trimmed(value, 2)}"
        for place, value in held.items()
    ]
    return f"The predictions hold {listed(clauses)}." if clauses else ""


def _by_group(table: DataFile, label: str) -> list[Figure]:
    [column] = table.variables.values()
    data = {"x": column.values + 1, "y": table.y}
    variables = {
        "x": Variable(label, 0, tuple(column.groups.values())),
        "y": Variable(table.y_name),
    }
    return figures("scatter", data, [variables])
