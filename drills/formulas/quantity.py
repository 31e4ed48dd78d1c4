"""What is declared about a statistic: its symbol, its routes and its slips."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

Use = Literal[
    "textbook",  # shown in steps, and taken by honest students
    "identity",  # true, but taken only where the figures at hand call for it
    "rearranged",  # never declared: a textbook route or an identity, solved for an input
    "fragile",  # strays, so it is accepted only as a last step, with no further rounding
    "precise",  # gives the value without cancellation; never shown
    "accepted",  # a printed table's value, or the same formula in another order; never shown
]
Form = Literal[
    "number",
    "count",  # a whole number
    "coefficient",  # cannot pass 1 in size: no leading zero in APA style, at least two decimals
    "p",
    "column",  # a value for each row
    "list",  # a value for each coefficient
]
NEVER = "0 > 1"  # a condition that no data meets


@dataclass(frozen=True)
class Route:
    name: str
    formula: str
    use: Use = "textbook"
    only_if: str = ""  # a condition on the data, without which the route does not hold
    note: str = ""
    notes: tuple[tuple[str, str], ...] = ()  # (condition, note): the first that holds is shown
    cost: int = 0  # a plan takes the routes that cost least; a textbook's cost nothing


@dataclass(frozen=True)
class Slip:
    """A wrong way to a quantity. One code on several quantities is also tried on all at once.

    In the feedback, {slope} is that quantity's value and {#slope} its symbol.
    """

    code: str
    title: str
    formulas: str  # one, or several with " | " between. A column stands for any of its rows.
    feedback: str
    final: bool = False  # a misreading of the question, which nobody carries into a later step
    harmless_at_times: bool = False  # gives the right value on some data, as |r| does
    vague: bool = False  # fits many answers by chance: named only on a close fit
    in_output: bool = False  # a misreading of software's output, so only where there is some
    moves_point: bool = False  # by a power of ten, as a miscopied figure may do too
    covers: tuple[str, ...] = ()  # the codes of other slips that say the same less well


@dataclass(frozen=True)
class Quantity:
    """A node of the graph. An id that ends in @ takes a point, which formulas call `at`."""

    id: str
    name: str  # may hold {at}
    symbol: str  # "SS_x"; may hold another's, as in "SE({slope})"
    purpose: str = ""
    routes: tuple[Route, ...] = ()  # the usual one first
    slips: tuple[Slip, ...] = ()
    form: Form = "number"
    low: float = -inf
    high: float = inf
    either_sign: bool = False  # may be written with ±, as a critical value is
    quiet: bool = False  # too plain for a step of its own
    undefined: str = ""  # why it has no value, when its inputs have
    requires: str = ""  # a condition on the data, without which it has no value
    # The formula of a test's figure when the test is one-sided. In a p-value's, {tail} is upper or
    # lower; in a critical value's, {sign} is nothing or a minus.
    one_sided: str = ""
    point: str = "x_0"  # the symbol of `at`; with commas, those of `at`, `at2`...
    # For each value of the point that stands for a group, the groups' names, counted from 0.
    point_levels: tuple[tuple[str, ...], ...] = ()
    scale: str = ""  # an id or a number: the size against which rounding counts as large
    is_difference: bool = False  # of two larger figures, so it has no more decimals than they need
    is_exact: bool = False  # chosen, or read from a table, so nobody rounds it
    by_row: bool = False  # its point is a row of the data
    setting: bool = False  # chosen, not measured: it is exact, and may be given beside data
    default: float | None = None
    # What students' notes call it, with commas between. Case, spaces and underscores do not
    # matter. "p with kendall" is a name only where kendall is asked for or given too.
    names: str = ""

    @property
    def is_sign(self) -> bool:
        return self.form == "count" and self.low == -1 and not self.setting

    @property
    def point_size(self) -> int:
        """How many values follow the @."""
        return self.point.count(",") + 1


def renaming(quantity: Quantity, names: Mapping[str, str]) -> Quantity:
    """The quantity, with other names in its formulas and in its feedback's placeholders."""

    def renamed(text: str, pattern: str = r"\w+") -> str:
        return re.sub(pattern, lambda name: names.get(name[0], name[0]), text)

    return replace(
        quantity,
        routes=tuple(replace(route, formula=renamed(route.formula)) for route in quantity.routes),
        slips=tuple(
            replace(
                slip,
                formulas=renamed(slip.formulas),
                feedback=renamed(slip.feedback, r"\w+(?=\})"),
            )
            for slip in quantity.slips
        ),
    )


def usual(formula: str, note: str = "") -> tuple[Route]:
    """The routes of a quantity that has only one."""
    return (Route("usual", formula, note=note),)


def identities(*formulas: str) -> tuple[Route, ...]:
    """Facts that no other route states, in any arrangement."""
    return tuple(Route("identity", formula, "identity", cost=1) for formula in formulas)


def accepted(**formulas: str) -> tuple[Route, ...]:
    """By name, other forms of a formula that students meet, and that round differently."""
    return tuple(Route(name, formula, "accepted") for name, formula in formulas.items())


def precise(formula: str) -> Route:
    return Route("precise", formula, "precise")


def listing(id: str, name: str, symbol: str, entries: Sequence[str]) -> Quantity:
    routes = usual(f"list({', '.join(entries)})")
    return Quantity(id, name, symbol, "The results above, side by side.", routes, form="list")


def without(quantities: Sequence[Quantity], ids: Set[str]) -> list[Quantity]:
    """For an author whose own formulas take these ids: nothing else may use them."""
    names = {quantity.id.rstrip("@") for quantity in quantities} & ids
    if not names:
        return list(quantities)

    def is_free(text: str) -> bool:
        return names.isdisjoint(re.findall(r"\w+", text))

    return [
        replace(
            quantity,
            routes=tuple(route for route in quantity.routes if is_free(route.formula)),
            slips=tuple(slip for slip in quantity.slips if is_free(slip.formulas)),
        )
        for quantity in quantities
        if is_free(quantity.id)
    ]
