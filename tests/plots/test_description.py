"""Every shipped question about a plot, answered from the plot's words alone."""

import re
from html import unescape
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest

import drills
from drills.bank import problem_files, shipped_problem
from drills.documents import sheets
from drills.exercise import Variable
from drills.generation.exercises import draw_exercises
from drills.plots import PLOTS, Figure
from drills.plots.description import alt_text, described
from drills.plots.page import in_words

STUDENTS = 20
# The r that a student who knows the course would guess for each shape.
GUESSES = {
    "tilts neither way": 0,
    "very broad oval": 0.25,
    "one and a half times": 0.42,
    "twice as long": 0.62,
    "three times as long": 0.8,
    "four or more times": 0.9,
    "very narrow strip": 0.97,
    "single straight row": 1,
}


def number(text):
    return float(text.replace("−", "-"))


def guess(words):
    """Of the first shape that the words name."""
    shape = re.search("|".join(GUESSES) + "|$", words)[0]
    tilt = re.search("lower left|upper left|$", words)[0]
    return GUESSES.get(shape, np.nan) * (-1 if tilt == "upper left" else 1)


def right(part):
    return next(option for option in part.options if option.correct)


def nearest(part, r):
    return min(part.options, key=lambda option: abs(number(option.text) - r))


def matches(words, parts):
    return all(
        nearest(part, guess(said)) == right(part) for part, said in zip(parts, words, strict=False)
    )


def says(**clues):
    """The first part's right option is the first whose clue is in the words."""

    def read(words, parts):
        found = (id for id, clue in clues.items() if re.search(clue, words[0]))
        return next(found) == right(parts[0]).id

    return read


ARCH, SAG = "climbs and then drops|climbs steeply", "drops and then climbs|gently, then steeply"
RISES, FALLS = "from lower left", "from upper left"
FORMS = says(
    peak="climbs and then drops",
    dip="drops and then climbs",
    levelling="steeply at first",
    steepening="then steeply",
    rising=RISES,
    falling=FALLS,
)


def plot_that(words, clue):
    [place] = [place for place, said in enumerate(words, 1) if re.search(clue, said)]
    return str(place)


QUARTET = {
    "plain": "^(?!.*(apart|track)).*oval",
    "curve": "thin track",
    "outlier": "single straight row.*apart",
    "lever": "one upright stack.*apart",
}


def fresh_quartet(words, parts):
    return all(plot_that(words, QUARTET[right(part).id]) == part.text[-2] for part in parts)


def anscombe(words, parts):
    found = [f"Plot {plot_that(words, QUARTET[kind])}" for kind in ("plain", "outlier", "lever")]
    return found == [right(part).text for part in parts]


def four_plots(words, parts):
    r = np.array([guess(said) for said in words])
    found = [f"Plot {place + 1}" for place in (r.argmax(), r.argmin(), abs(r).argmin())]
    return found == [right(part).text for part in parts]


def matrix(words, parts):
    r = dict(zip(("x-x2", "x-y", "x2-y"), map(guess, words), strict=True))
    weakest, weaker, stronger = sorted(r, key=lambda pair: abs(r[pair]))
    which = "both" if r[weaker] * r[stronger] > 0 else "stronger"
    signs = f"{which}-{'positive' if r[stronger] > 0 else 'negative'}"
    return [weakest, signs] == [right(part).id for part in parts]


def skews(words, parts):
    found = re.search(r"from (\S+) to (\S+) across, and is highest at (\S+)\. ", words[0])
    low, high, peak = map(number, found.groups())
    shape = ("right", "symmetric", "left")[np.digitize((peak - low) / (high - low), (0.36, 0.64))]
    return shape == right(parts[0]).id


def higher_group(words, parts):
    silence, music = map(number, re.findall(r"is level at (\S+) up", words[0]))
    return ("low", "same", "high")[np.digitize(music - silence, (-2, 2))] == right(parts[0]).id


def band_widths(words):
    measures = re.search(r"band measures (.*?) across", words[0])[1].split(", ")
    return [number(measure.split()[0]) for measure in measures]


def waist(words, _):
    widths = band_widths(words)
    return min(widths[1:-1]) < min(widths[0], widths[-1])


def band(words, parts):
    if "narrowest" in parts[0].text:
        return waist(words, parts)
    widths = band_widths(words)
    return ("lowest" if widths[0] > widths[-1] else "highest") == right(parts[0]).id


def change(before, after):
    """A word for how the size of r differs between two shapes."""
    return ("weaker", "same", "stronger")[np.digitize(abs(after) - abs(before), (-0.1, 0.1))]


def kept(words, parts):
    """Shapes come in bands, so a change may not show. But none shows the wrong way round."""
    some, whole = (guess(words[0].split(name)[1]) for name in ("Kept:", "All together:"))
    return {change(whole, some), right(parts[0]).id} != {"weaker", "stronger"}


def outlier(words, parts):
    others_tilt = abs(guess(words[0])) > 0.5
    return others_tilt == (right(parts[0]).id != "weaker")


READERS = {
    "match-plots-to-r": matches,
    "compare-four-plots": four_plots,
    "fresh-quartet": fresh_quartet,
    "anscombes-quartet": anscombe,
    "read-a-scatterplot-matrix": matrix,
    "read-densities": skews,
    "two-groups-compared": higher_group,
    "read-a-confidence-band": band,
    "confidence-band": waist,
    "extreme-groups": kept,
    "read-a-residual-plot": says(
        outlier="apart", curve=ARCH, fan="times as thick", nothing="similar thickness"
    ),
    "residual-check": says(arch=ARCH, sag=SAG, fan="times as thick", even="similar thickness"),
    "diagnose-and-transform": says(levelling=ARCH, steepening=SAG, straight="strip"),
    "judge-r-from-a-plot": says(positive=RISES, negative=FALLS, zero=f"neither way|{ARCH}"),
    "read-a-rank-plot": FORMS,
    "describe-the-form": FORMS,
    "read-a-scatterplot": says(curved=ARCH, positive=RISES, negative=FALLS, none="neither way"),
    "combined-groups": says(
        none="^[^.]*(neither way|very broad)", positive=f"^[^.]*{RISES}", negative=FALLS
    ),
    "restricted-range": lambda words, parts: matches(words, parts[:1]),
    "handle-an-outlier": outlier,
}
NOT_READ = {"two-predictions", "small-samples"}  # their questions need at most the range of x
# These have words and tables too, but no scripted reader has tried them.
NOT_READ |= {
    *("judge-a-qq-plot", "read-a-residual-histogram", "read-an-influence-plot"),
    *("match-a-model-to-a-plot", "read-an-interaction-plot"),
}


def sittings(problem, students=STUDENTS):
    drawn = draw_exercises(shipped_problem(problem), [str(i) for i in range(students)], 7)
    for sheet in sheets([variant.exercise for variant in drawn]):
        figure = next(block for block in sheet.exhibits if isinstance(block, Figure))
        yield figure, sheet.exercise.parts


@pytest.mark.parametrize("problem", READERS)
def test_the_words_answer_the_question_without_the_courses_terms(problem):
    for figure, parts in sittings(problem):
        words = described(figure).glance
        assert READERS[problem](words, parts), words
        terms = r"\br\b|correlat|positive|negative|outlier|scedastic|skew|curv|linear|narrowest"
        assert not re.search(terms, " ".join(words))


def test_every_problem_that_has_only_a_plot_is_sat():
    data = {id: shipped_problem(id).spec.data for id in problem_files()}
    shown = {id: set(spec.show or ()) for id, spec in data.items() if spec}
    only_plots = {id for id, names in shown.items() if names and names <= PLOTS.keys()}
    assert only_plots == {*READERS, *NOT_READ}


def test_a_table_is_in_order_of_x_and_as_coarse_as_the_axes(describe):
    figure = describe("scatter", x=[9.87, 0.12, 5.55], y=[31.4, 15.9, 62.7])  # ticks by 2 and 10
    (table,) = described(figure).tables
    assert table.headings == ("Study time (hours)", "Score (points)")
    assert table.rows == [("0.2", "16"), ("5.6", "63"), ("9.8", "31")]


def test_a_long_table_keeps_its_ends_and_says_that_it_is_a_part(describe):
    (table,) = described(describe("scatter", x=range(1001), y=range(1001))).tables
    assert (len(table.rows), table.rows[0], table.rows[-1]) == (200, ("0", "0"), ("1000", "1000"))
    assert "200 of the 1,001" in table.caption


def test_the_overlap_is_read_to_a_tenth(describe):
    assert "60% of each circle" in alt_text(describe("overlap", x=range(5), y=[2, 4, 5, 4, 5]))


@pytest.mark.parametrize("name", PLOTS)
def test_every_plot_has_a_table_and_its_labels_stay_text(describe, name):
    label = "</td><script>a & b"
    named = {"x": Variable(label, 0, (label, "No")), "y": Variable(label)}
    figure = describe(name, named, [label] * 2, x=[0, 1, 1, 0, 1, 0], y=[1, 5, 3, 2, 8, 2])
    root = ElementTree.fromstring(in_words(described(figure)))
    assert root.find(".//td") is not None and root.find(".//script") is None


def test_moodle_and_canvas_get_a_short_alt_text_and_then_the_whole(tmp_path):
    drills.generate("match-plots-to-r", tmp_path, variants=1, seed=1, formats="moodle,canvas")
    with ZipFile(tmp_path / "instructor/canvas.zip") as package:
        canvas = b"".join(package.read(it) for it in package.namelist() if it.endswith(".xml"))
    for xml in (canvas, (tmp_path / "instructor/moodle.xml").read_bytes()):
        question = unescape(xml.decode())
        alt = re.search(r'<img [^>]*alt="([^"]*)"', question)[1]
        assert "Plot 1: 40 points form" in alt and len(alt) <= 120
        assert "Plot 4: 40 points form" in question and "Plot 4: Points</caption>" in question
        assert "<button" not in question
