"""The three measures of `bank check` for copying and guessing, against their limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, pstdev

from drills.generation import giveaways
from drills.generation.giveaways import Asked

FEWEST = 20  # students; with fewer, a question's figures are mostly luck
FIXED = 0.75  # a right option that more students than this have in common
MOST_FIXED = 0.05  # of the choices
MOST_BY_MESSAGE = 0.10  # of a plan's points
MOST_BY_RULE = 0.05  # over chance, on all the choices that a rule applies to
TELLING_RULE = 0.25  # over chance, on one question


@dataclass(frozen=True)
class Measured:
    text: str
    is_over: bool  # its limit, by more than luck explains
    details: list[str]  # the questions that add most to it


def measures(questions: Sequence[Asked], plans: Mapping[str, Sequence[Asked]]) -> list[Measured]:
    """Of all the questions that were drawn, and of each sheet's."""
    choices = [each for each in questions if each.is_choice and len(each.parts) >= FEWEST]
    found = [_by_message(plans)] if plans else []
    return [_fixed(choices), *found, _by_rule(choices)] if choices else found


def _fixed(choices: Sequence[Asked]) -> Measured:
    shares = {question.name: giveaways.commonest_share(question) for question in choices}
    fixed = {name: share for name, share in shares.items() if share > FIXED}
    return Measured(
        f"Choices with one right option for over {FIXED:.0%} of students: {len(fixed)} of "
        f"{len(shares)}, {len(fixed) / len(shares):.0%} (limit {MOST_FIXED:.0%}).",
        len(fixed) > MOST_FIXED * len(shares),
        [f"{name}: the same for {share:.0%}" for name, share in fixed.items()],
    )


def _by_message(plans: Mapping[str, Sequence[Asked]]) -> Measured:
    shares = {name: giveaways.message_share(questions) for name, questions in plans.items()}
    worst = max(shares, key=shares.__getitem__)
    details = []
    for name, share in shares.items():
        if share > MOST_BY_MESSAGE:
            most = sorted(plans[name], key=giveaways.message_points, reverse=True)[:4]
            details.append(f"{name}: {share:.0%}, most from {'; '.join(it.name for it in most)}")
    return Measured(
        f"Points above chance that one shared message earns: {max(shares[worst], 0):.0%} in "
        f"{worst} (limit {MOST_BY_MESSAGE:.0%}).",
        bool(details),
        details,
    )


def _by_rule(choices: Sequence[Asked]) -> Measured:
    gains = giveaways.rule_gains(choices)
    best = max(gains, key=lambda rule: fmean(gains[rule]))
    details = [
        f"{question.name}: {rule} gains {100 * fmean(own):.0f} points"
        for question in choices
        for rule, own in giveaways.rule_gains([question]).items()
        if _is_over(own, TELLING_RULE)
    ]
    return Measured(
        f"Gain over chance of the best rule of thumb, {best}: {100 * fmean(gains[best]):.1f} "
        f"points (limit {100 * MOST_BY_RULE:.0f}).",
        any(_is_over(own, MOST_BY_RULE) for own in gains.values()),
        details,
    )


def _is_over(gains: Sequence[float], limit: float) -> bool:
    """By two standard errors."""
    return len(gains) >= FEWEST and fmean(gains) - 2 * pstdev(gains) / sqrt(len(gains)) > limit
