"""The report's list of implementation choices that the paper does not specify."""

from generator.matching.segmentation import AUTOMATIC_GAP_NOTE
from generator.method.constants import TIME_FLOOR_MS
from generator.study.analysis.statistics import BOOTSTRAP_RESAMPLES, SIGNIFICANCE_LEVEL
from generator.study.options import StudyOptions


def describe_choices(options: StudyOptions) -> dict[str, str]:
    """Return the description of each choice by title, with the values in `options`."""
    gap_note = AUTOMATIC_GAP_NOTE
    if options.gap is not None:
        gap_note = (
            f"A sample is split along its longer axis at gaps wider than {options.gap:g} of its "
            "tallest stroke. The paper gives no threshold."
        )
    return {
        "Squared or not": (
            f"The local cost of exact DTW and FastDTW is {options.cost}. The paper prints "
            "a squared cost, but its table fits the Euclidean one."
        ),
        "Exact or approximate": "Exact DTW is the default. FastDTW is there to follow the paper.",
        "The gap between characters": gap_note,
        "Unequal numbers of characters": (
            "Two samples that split differently are compared whole. That gives distances of "
            "another size, so read the groups with care where it is common."
        ),
        "Averaging": "Each character counts the same in a pair's distance, whatever its length.",
        "The origin": (
            "hypot(x, y) is measured from the mean of the character's points, or of the sample's "
            "if it is compared whole."
        ),
        "Not centred": (
            "The control for centring measures a character's x and y from the mean of its whole "
            "sample, and changes nothing else. It uses only pairs that were compared by character. "
            "SC-DTW is not tested, because its histograms do not depend on the origin."
        ),
        "One variable a contrast": (
            "The tests of tool and of device use only the channels that both sides measured, and "
            "only pairs whose other labels occur on both sides. Each combination of those labels "
            "counts equally in a writer's mean."
        ),
        "A constant feature": "Its z-score is 0. Absent pressure is constant.",
        "Steps that take no time": (
            "Duplicate times are spread evenly, as on the page, and no step counts as shorter "
            f"than {TIME_FLOOR_MS:g} ms."
        ),
        "Pen lifts": "The jump to the next stroke is a step like any other, with its own time.",
        "The last point": "It repeats the differences of the point before it.",
        "Angles": (
            "Where the pen does not move, its heading and centripetal acceleration are 0. "
            "Theta lies within ±90°, as arctan gives it, and its differences are not unwrapped."
        ),
        "The groups": (
            "“Same writer” pairs share a device and a tool. “Different writers” are pairs from "
            "any conditions. A forgery meets only genuine samples of the writer imitated. Two "
            "samples by one writer are left out if only one names its device or its tool."
        ),
        "Pairs are not independent": (
            "Each sample is in many pairs, so tests are on each writer's mean, over all items, and "
            f"{1 - SIGNIFICANCE_LEVEL:.0%} intervals come from {BOOTSTRAP_RESAMPLES:,} seeded "
            "resamplings of the writers. With few writers those run narrow. Means against other "
            "writers still share pairs."
        ),
        "Tests": (
            f"Two-sided, at {SIGNIFICANCE_LEVEL:.0%}, with no correction for making several. "
            "Levene's test, about the median, chooses between Student's and Welch's t for unpaired "
            "sides."
        ),
        "Error rates": (
            "The equal error rate is the mean of the two rates where they come closest, and the "
            "overlap is their least sum. Thresholds are set on the same data that they sort."
        ),
    }
