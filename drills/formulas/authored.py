"""An author's quantities, as the graph declares them beside the course's."""

import re
from collections.abc import Sequence
from dataclasses import replace

from drills.exercise import OwnFormula
from drills.formulas.quantity import Quantity, usual

_SIZE = re.compile(r"abs\(\s*(\w+)\s*\)")


def is_borrowed(own: OwnFormula) -> bool:
    """Whether it only stands for a figure of another scope, such as r2[both]."""
    return "[" in own.formula


def quantity_of(own: OwnFormula, course: Sequence[Quantity]) -> Quantity:
    """abs(slope) has the slope's own routes and slips, without their signs."""
    if not own.formula or is_borrowed(own):  # the facts know it, as they know a pick
        return Quantity(own.id, own.name, own.symbol, is_exact=not own.formula)
    quantity = Quantity(own.id, own.name, own.symbol, "", usual(own.formula))
    size = _SIZE.fullmatch(own.formula)
    signed = next((each for each in course if size and each.id == size[1]), None)
    if signed is None:
        return quantity
    routes = (
        replace(route, formula=f"abs({route.formula})", use="accepted")
        for route in signed.routes
        if route.use in ("textbook", "accepted")
    )
    slips = (
        replace(
            slip,
            formulas=f"abs({slip.formulas.replace(' | ', ') | abs(')})",
            harmless_at_times=True,
        )
        for slip in signed.slips
    )
    return replace(
        quantity, routes=(*quantity.routes, *routes), slips=tuple(slips), scale=signed.scale
    )
