"""Carried answers on the example data: x̄ = 5.8333, ȳ = 25.3333, sy/sx = 3.0116, SSy = 497.33."""

import pytest

FOLLOWS = ("follow_through", "follow_through")


@pytest.mark.parametrize(
    "answers",
    [
        {"r": "-0.60", "r2": "0.36"},
        {"r": "-0.60", "slope": "-1.81"},
        {"r": "-0.60", "slope": "-1.81", "intercept": "35.89"},
        {"r": "-0.60", "slope": "-1.81", "intercept": "35.89", "residual@3": "-4.84"},
        {"r": "-0.60", "t_slope": "-1.50"},
        {"r": "-0.60", "r2": "0.36", "ss_resid": "318.29", "rse": "8.92", "se_slope": "1.20"},
        {"slope": "-1.20", "intercept": "50.00", "predict@4": "45.20"},  # two wrong answers
        {"slope": "-0.28", "intercept": "26.96"},  # from the unrounded −0.2788
        {"t_slope": "-1.50", "p_slope": "0.21"},
        {"se_slope": "1.50", "slope_ci": "[-6.69, 1.64]"},
        {"equation": "y = 30 - 2x", "residuals": "8, 15, 2, 9, -1, 9"},
        {"residuals": "8, 15, 2, 9, -1, 9", "ss_resid": "456"},
        # Through quantities that were not asked.
        {"ss_x": "80.00", "intercept": "35.44"},
        {"slope": "-1.20", "predict@4": "27.53"},
        {"ss_resid": "400.00", "t_slope": "-1.87"},
        {"r": "-0.60", "rse": "8.92"},
        {"r": "-0.60", "slope": "", "intercept": "35.87"},
        {"t_slope": "-3.79", "f": "14.34"},
        {"f": "2.25", "p_slope": "0.21"},
        {"slope": "-2.53", "intercept": "39.00", "ss_resid": "312.44"},
    ],
    ids=str,
)
def test_a_correctly_carried_answer_is_credited(marked, answers):
    own = marked(answers)
    assert (own.verdict, own.reason, own.credit) == (*FOLLOWS, 1)


@pytest.mark.parametrize(
    "answers",
    [
        {"r": "0", "slope": "0"},
        {"r": "0", "r2": "0"},
        {"r": "0", "t_slope": "0"},
        {"r": "0.001", "t_slope": "0.00"},
        {"r": "1", "r2": "1"},
        {"r": "1", "ss_resid": "0"},
        {"r": "1.2", "r2": "1.44"},
        {"r": "1.2", "slope": "3.61"},
        {"sp": "0", "slope": "0"},
        {"slope": "0", "intercept": "25.33"},
        {"ss_x": "-50", "slope": "2.77"},
        {"ss_resid": "0", "rse": "0"},
        {"residuals": "0, 0, 0, 0, 0, 0", "ss_resid": "0"},
        {"r": "0.01", "r2": "0", "t_slope": "0"},
        {"r": "-0.60", "r2": "0.43"},  # only by way of a slope that was not asked for
        {"r": "-0.60", "r2": "0.20"},  # does not follow
        {"r2": "0.36", "ss_x": "80.00"},  # nothing leads back
    ],
    ids=str,
)
def test_zeros_and_impossible_values_carry_nothing(marked, answers):
    own = marked(answers)
    assert (own.verdict, own.credit) == ("wrong", 0)


def test_the_key_is_correct_after_a_wrong_answer(marked):
    own = marked({"r": "-0.60", "slope": "-2.53"})
    assert (own.verdict, own.reason) == ("correct", "correct")


def test_a_second_slip_is_named_from_the_students_own_figures(marked):
    own = marked({"slope": "-1.20", "intercept": "18.33"})  # ȳ + b·x̄
    assert (own.verdict, own.reason) == ("wrong", "intercept_sign")
