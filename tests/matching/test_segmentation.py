import numpy as np
import pytest

from generator.corpus.loader import load_corpus
from generator.matching.segmentation import segment_characters
from tests.support.corpora import get_corpus_path
from tests.support.study_samples import make_model_traces, make_trace

STEM, DOT, FAR_STEM = [(0, 0), (0, 10)], [(0.5, -6)], [(30, 0), (30, 10)]


def count_strokes_per_character(*strokes, **options):
    characters = segment_characters(make_trace(*strokes), **options)
    return [len(character["strokes"]) for character in characters]


def test_segment_characters_groups_delayed_dot_with_its_stem():
    assert count_strokes_per_character(STEM, FAR_STEM, DOT) == [2, 1]


def test_segment_characters_orders_by_first_stroke():
    assert count_strokes_per_character(FAR_STEM, STEM, DOT) == [1, 2]


def test_segment_characters_splits_vertical_writing():
    assert count_strokes_per_character(
        *([(y, x) for x, y in stroke] for stroke in (STEM, FAR_STEM, DOT))
    ) == [2, 1]


def test_segment_characters_merges_strokes_spanned_by_long_stroke():
    assert count_strokes_per_character([(-1, 2), (31, 2)], STEM, FAR_STEM) == [3]


@pytest.mark.parametrize(("gap", "expected"), [(2.9, [1, 1]), (3.1, [2])])
def test_segment_characters_scales_gap_by_tallest_stroke(gap, expected):
    assert count_strokes_per_character(STEM, FAR_STEM, gap=gap) == expected


def make_box_strokes(widths, gaps, heights=50):
    """Return one diagonal stroke per width, each followed by its gap."""
    lefts = np.cumsum([0, *np.add(widths, gaps)])[:-1]
    return [
        [(left, 0), (left + width, height)]
        for left, width, height in np.broadcast(lefts, widths, heights)
    ]


@pytest.mark.parametrize(
    ("strokes", "expected"),
    [
        (make_box_strokes([30] * 6, [3, 4, 5, 4, 3, 0]), [1] * 6),
        (make_box_strokes([30] * 5, [14, 22, 18, 26, 0], [50, 150, 50, 50, 50]), [1] * 5),
        (make_box_strokes([15, 25] * 3, [8, 40, 7, 35, 8, 0]), [2, 2, 2]),
        (make_box_strokes([30] * 6, [10, 60, 9, 60, 11, 0]), [1] * 6),
        (make_box_strokes([30, 30], [4, 0]), [2]),
        (make_box_strokes([30, 30], [8, 0]), [1, 1]),
        (make_box_strokes([400, 30], [20, 0]), [1, 1]),
        ([STEM, DOT], [2]),
        ([STEM, FAR_STEM, [(20, 10), (20.5, 10)]], [1, 2]),
        ([[(0, 0)], [(0, 0)]], [2]),
        ([[(0, 0)]], [1]),
    ],
    ids=[
        "narrow spacing",
        "one tall character",
        "two-part characters",
        "words",
        "one character with a gap",
        "two characters",
        "cursive word and initial",
        "letter i",
        "stray dot",
        "coincident points",
        "one point",
    ],
)
def test_segment_characters_derives_gap_from_spacing(strokes, expected):
    assert count_strokes_per_character(*strokes) == expected


def test_segment_characters_splits_every_synthetic_character():
    traces = make_model_traces(items=4)
    assert all(len(segment_characters(trace)) == len(trace["strokes"]) for trace in traces)


@pytest.fixture(scope="module")
def digit_lines():
    corpus = load_corpus(get_corpus_path("digit-strings.zip"))
    return [segment_characters(sample.trace) for sample in corpus.samples]


def compose_line(characters, scales, gaps, axis):
    """Return a trace of the scaled `characters`, separated by `gaps` along `axis`."""
    strokes, position = [], 0
    for character, scale, gap in zip(characters, scales, gaps, strict=True):
        arrays = [scale * np.column_stack((s["x"], s["y"])) for s in character["strokes"]]
        points = np.concatenate(arrays)
        offset = np.eye(2)[axis] * position - points.min(axis=0)
        strokes += [array + offset for array in arrays]
        position += np.ptp(points[:, axis]) + gap
    return make_trace(*strokes)


def test_segment_characters_finds_ten_digits_in_every_digit_string(digit_lines):
    assert [len(characters) for characters in digit_lines] == [10] * 60


def test_segment_characters_keeps_single_digits_whole(digit_lines):
    digits = [digit for characters in digit_lines for digit in characters]
    assert sum(len(segment_characters(digit)) > 1 for digit in digits) <= len(digits) / 100


@pytest.mark.parametrize(
    ("scale_range", "gap_range", "axis"),
    [
        ((0.6, 1.7), (14, 30), 0),
        ((1, 1), (9, 20), 0),
        ((1, 1), (40, 90), 0),
        ((1, 1), (14, 30), 1),
    ],
    ids=["rescaled", "narrow", "wide", "column"],
)
def test_segment_characters_splits_95_percent_of_respaced_digit_strings(
    digit_lines, scale_range, gap_range, axis
):
    rng = np.random.default_rng(0)
    lines = [
        compose_line(digits, rng.uniform(*scale_range, 10), rng.uniform(*gap_range, 10), axis)
        for digits in digit_lines
    ]
    assert sum(len(segment_characters(line)) == 10 for line in lines) >= 57
