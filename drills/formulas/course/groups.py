"""Groups as predictors: their means, the gaps between them, and the coefficients that these give.

Without a model's terms, every column must be an indicator.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from drills.formulas.course.multiple import columns, slope_ids
from drills.formulas.model import Model
from drills.formulas.quantity import Quantity, Route, Slip, accepted, listing, usual


def _plain_groups(model: Model | None) -> list[int]:
    """The columns of the first text variable, if it is in no product."""
    if model is None:
        return []
    places = [place for place, own in enumerate(model.variables, 1) if own.levels]
    using = [
        j
        for j, factors in enumerate(model.columns, 1)
        if any(places[:1] == list(factor.variables) for factor in factors)
    ]
    return using if all(len(model.columns[j - 1]) == 1 for j in using) else []


def group_means(k: int, model: Model | None) -> list[Quantity]:
    """group_mean0 is the reference group's. Any other predictors are held at their means."""
    b, xs = slope_ids(k), columns(k)
    found = _plain_groups(model)
    dummies = found or list(range(1, k + 1))
    held = [f"{b[j - 1]} * mean_{xs[j - 1]}" for j in range(1, k + 1) if j not in dummies]
    squares = " + ".join(f"abs({x} - {x}^2)" for x in xs)
    names = [f"group {number}" for number in range(len(dummies) + 1)]
    if model and found:
        names = list(model.variables[model.columns[found[0] - 1][0].variables[0] - 1].levels)
    mean = "Adjusted mean" if held else "Mean"
    reference = Quantity(
        "group_mean0",
        f"{mean} of the reference group ({names[0]})",
        "M_0",
        "Every dummy variable is 0 in the reference group, so their coefficients drop out."
        + (" The other predictors are held at their means." if held else ""),
        usual(" + ".join(["intercept", *held])),
        (
            Slip(
                "overall_mean",
                "Gave everyone's mean, not the group's",
                "mean_y",
                "{mean_y} is the mean of all the cases, whatever their group.",
                final=True,
            ),
        ),
        scale="sd_y",
        requires="" if found else f"max({squares}) == 0 and max({' + '.join(xs)}) <= 1",
        undefined="this needs a column of groups that is in no product, or only 0/1 indicators",
        names="reference mean",
    )
    slopes = [b[j - 1] for j in dummies]
    means = [
        reference,
        *(
            replace(
                reference,
                id=f"group_mean{number}",
                name=f"{mean} of {names[number]}",
                symbol=f"M_{number}",
                purpose="A group's coefficient is how far it lies above the reference group.",
                routes=usual(f"group_mean0 + {slope}"),
                slips=_group_slips(slope, slopes),
                names="",
            )
            for number, slope in enumerate(slopes, 1)
        ),
    ]
    together = listing("group_means", f"{mean}s, reference first", "M", [own.id for own in means])
    pairs = permutations(range(len(means)), 2) if len(found) > 1 else ()
    gaps = [_gap(one, other, names, slopes) for one, other in pairs if other]
    return [*means, replace(together, requires=reference.requires), *gaps]


def _group_slips(slope: str, slopes: Sequence[str]) -> tuple[Slip, ...]:
    slips = (
        Slip(
            "difference_for_mean",
            "Gave the gap between the groups, not the group's mean",
            slope,
            f"{{{slope}}} is the difference from the reference group. "
            "Add it to that group's mean, {group_mean0}.",
            final=True,
        ),
        Slip(
            "difference_subtracted",
            "Subtracted the coefficient instead of adding it",
            f"group_mean0 - {slope}",
            f"Add the coefficient with its own sign: {{group_mean0}} + {{{slope}}}.",
        ),
        Slip(
            "reference_mean_given",
            "Gave the reference group's mean, not this group's",
            "group_mean0",
            f"{{group_mean0}} is the reference group's mean. Add this group's {{{slope}}}.",
            final=True,
        ),
    )
    if len(slopes) == 1:
        return slips
    feedback = f"A case is in one group only. Add just this group's coefficient, {{{slope}}}."
    others = " | ".join(f"group_mean0 + {other}" for other in slopes if other != slope)
    return (
        *slips,
        Slip("other_group", "Used another group's coefficient", others, feedback, final=True),
        Slip(
            "all_groups_added",
            "Added every group's coefficient",
            " + ".join(["group_mean0", *slopes]),
            feedback,
        ),
    )


def _gap(one: int, other: int, names: Sequence[str], slopes: Sequence[str]) -> Quantity:
    """group2_vs1 is group 2's mean minus group 1's: its coefficient, were group 1 the reference."""
    own, new = slopes[one - 1], slopes[other - 1]
    wanted = f"{names[one]} minus {names[other]}"
    slips = [
        Slip(
            "difference_reversed",
            "Subtracted the groups the wrong way round",
            f"group_mean{other} - group_mean{one}",
            f"The reference group is the one that is taken away: {wanted}.",
            covers=("sign",),
            final=True,
        ),
        _mean_for_difference(f"group_mean{one}", f"group_mean{other}"),
    ]
    if one:
        slips += [
            Slip(
                "old_reference_kept",
                "Kept the old reference group",
                own,
                f"{{{own}}} compares {names[one]} with {names[0]}. Here you need {wanted}.",
                final=True,
            ),
            Slip(
                "coefficients_added",
                "Added the two coefficients",
                f"{own} + {new}",
                f"Both are measured from {names[0]}, so the gap between them is their difference.",
            ),
        ]
    return Quantity(
        f"group{one}_vs{other}",
        f"Coefficient of {names[one]}, with {names[other]} as the reference",
        f"b_{names[one]}" if re.fullmatch("[A-Za-z]+", names[one]) else f"b_{one}{other}",
        f"A coefficient is a difference between two means: {wanted}. "
        + (
            f"Each old coefficient is measured from {names[0]}, so take one from the other."
            if one
            else "That is the old comparison the other way round, so only its sign changes."
        ),
        (
            Route("usual", f"{own} - {new}" if one else f"-{new}"),
            Route("group-means", f"group_mean{one} - group_mean{other}"),
        ),
        tuple(slips),
    )


def _mean_for_difference(own: str, reference: str) -> Slip:
    return Slip(
        "mean_for_difference",
        "Gave the group's mean, not the gap between the groups",
        own,
        f"{{{own}}} is the group's own mean. Take the reference group's {{{reference}}} from it.",
        final=True,
    )


def from_group_means(quantities: Sequence[Quantity], model: Model) -> list[Quantity]:
    """If groups are the only predictor, b₀ = M₀ and b₁ = M₁ − M₀: the route 'group-means'."""
    k = len(model.columns)
    if len(_plain_groups(model)) < k or k >= len(model.variables[0].levels):
        return list(quantities)
    means = ["mean_0", "mean_1"] if k == 1 else [f"group_mean{j}" for j in range(k + 1)]
    by_id = {quantity.id: quantity for quantity in quantities}
    by_id["intercept"] = _intercept(by_id["intercept"], means)
    for slope, own in zip(slope_ids(k), means[1:], strict=True):
        by_id[slope] = _coefficient(by_id[slope], own, means)
    return list(by_id.values())


def _intercept(intercept: Quantity, means: Sequence[str]) -> Quantity:
    reference, *others = means
    advice = f"The intercept is the mean of the reference group, {{{reference}}}."
    slips = (
        Slip(
            "overall_mean",
            "Gave everyone's mean, not the group's",
            f"mean_y | ({' + '.join(means)}) / {len(means)}",
            f"That is an average over all the groups. {advice}",
            final=True,
        ),
        Slip(
            "other_reference",
            "Another reference group",
            " | ".join(others),
            f"That is another group's mean. {advice}",
            final=True,
        ),
    )
    return replace(
        intercept,
        purpose="The prediction where every dummy variable is 0: the reference group's mean.",
        routes=(*intercept.routes, Route("group-means", reference)),
        slips=(*slips, *intercept.slips),
    )


def _coefficient(slope: Quantity, own: str, means: Sequence[str]) -> Quantity:
    reference = means[0]
    advice = f"Take the reference group's mean from this group's: {{{own}}} − {{{reference}}}."
    slips = [
        Slip(
            "difference_reversed",
            "Subtracted the groups the wrong way round",
            f"{reference} - {own}",
            advice,
            covers=("sign",),
            final=True,
        ),
        _mean_for_difference(own, reference),
    ]
    if others := [f"{own} - {other}" for other in means[1:] if other != own]:
        feedback = f"That compares it with another group. {advice}"
        slips.append(
            Slip("other_reference", "Another reference group", " | ".join(others), feedback, True)
        )
    return replace(
        slope,
        purpose="How far this group's mean lies above the reference group's. Below is negative.",
        routes=(
            *slope.routes,
            Route("group-means", f"{own} - {reference}"),
            *accepted(from_intercept=f"{own} - intercept"),
        ),
        slips=(*slips, *slope.slips),
    )
