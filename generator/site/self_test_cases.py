"""The page's self-test cases, as data for `js/self-test/cases.js`.

Each expected value is derived analytically or computed in Python, never by the code under test.
`content/messages/check.toml` holds each case's title and derivation.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from generator.core.placeholders import get_by_path, render_placeholders
from generator.core.settings import WINDOWS, SettingChanges
from generator.core.trace import MAX_BYTES, MAX_SAMPLES, MAX_STROKES
from generator.method.compare import compare
from generator.method.motion import compare_to_references
from generator.method.report import Report
from generator.precompute import list_forced_zero_weights
from generator.synthesis.fixtures import create_fixture_traces

WEIGHTED_PATH, SHAPE_PATH = "scores.weighted.b", "scores.shape.b"


@dataclass(frozen=True)
class Assertion:
    #: A key of the messages in `check_labels`.
    label: str
    #: The dotted path of the actual value in the result.
    path: str
    expected: Any
    operator: Literal["equals", "above", "includes"] = "equals"


@dataclass(frozen=True)
class SelfTestCase:
    #: A key of the messages in `check_cases`.
    name: str
    assertions: Sequence[Assertion]
    #: Fixture names. For the kind `motion`, the questioned trace and then the references.
    trace_names: Sequence[str] = ()
    #: Cost matrices, settings or file sizes, depending on `kind`. Each must meet every assertion.
    inputs: Sequence[Any] = ({},)
    kind: Literal["warp", "compare", "motion", "read"] = "compare"


def create_self_test_cases(
    example_report: Report, messages: Mapping[str, Any]
) -> list[SelfTestCase]:
    """Return all cases in display order. The last checks the example against `example_report`.

    `messages` are the page's, in whose words a file is expected to be refused.
    """
    return [
        *_create_matrix_cases(),
        *_create_score_cases(),
        *_create_finding_cases(),
        *_create_motion_cases(),
        *_create_no_path_cases(),
        *_create_guard_cases(),
        *_create_limit_cases(messages),
        _create_example_case(example_report),
    ]


def _enumerate_path_costs(costs: list[list[int]], i: int, j: int) -> Iterator[int]:
    """Yield the cost of every warping path from (0, 0) to (`i`, `j`), by brute force."""
    if i == j == 0:
        yield costs[0][0]
    elif i >= 0 and j >= 0:
        for predecessor in ((i - 1, j - 1), (i - 1, j), (i, j - 1)):
            yield from (cost + costs[i][j] for cost in _enumerate_path_costs(costs, *predecessor))


def _create_matrix_cases() -> Iterator[SelfTestCase]:
    yield SelfTestCase(
        "hand-matrix",
        [
            Assertion("cost", "cost", 8),
            Assertion("path", "path", [[0, 0], [0, 1], [1, 2], [2, 2], [3, 3]]),
        ],
        inputs=[[[1, 2, 9, 9], [9, 9, 1, 9], [9, 9, 3, 9], [9, 9, 9, 1]]],
        kind="warp",
    )
    diagonal = Assertion("path", "path", [[0, 0], [1, 1], [2, 2]])
    yield SelfTestCase("ties", [diagonal], inputs=[[[0] * 3] * 3], kind="warp")
    costs = [[(5 * i * i + 3 * j * j + 7 * i * j + 4) % 11 for j in range(6)] for i in range(5)]
    min_cost = Assertion("cost", "cost", min(_enumerate_path_costs(costs, 4, 5)))
    yield SelfTestCase("brute-force", [min_cost], inputs=[costs], kind="warp")


def _create_shape_assertion(expected: float) -> Assertion:
    return Assertion("shape", f"{SHAPE_PATH}.score", expected)


def _create_weighted_assertion(expected: float | None) -> Assertion:
    return Assertion("weighted", f"{WEIGHTED_PATH}.score", expected)


def _create_finding_assertion(code: str) -> Assertion:
    return Assertion("finding", "finding.code", code)


def _create_score_cases() -> Iterator[SelfTestCase]:
    zero_assertions = [_create_shape_assertion(0), _create_weighted_assertion(0)]
    yield SelfTestCase("itself", zero_assertions, ["loop", "loop"])
    yield SelfTestCase("moved-and-scaled", zero_assertions, ["loop", "moved"])
    yield SelfTestCase(
        "reversed",
        [_create_shape_assertion(4), _create_finding_assertion("different-marks")],
        ["steady", "backward"],
    )
    yield SelfTestCase(
        "standardisation",
        [Assertion("divisor", "spreads.speed.divisor", 75), _create_weighted_assertion(4)],
        ["steady", "slow"],
        [{"scale": False}],
    )
    yield SelfTestCase(
        "resampling",
        [_create_weighted_assertion(13)],
        ["hesitant", "even"],
        [{"scale": False, "points": 16, "window": 0}],
    )
    yield SelfTestCase(
        "two-per-stroke",
        [Assertion("points", "traces.a.allocated", 20)],
        ["dashes", "dashes"],
        [{"points": 16}],
    )
    yield SelfTestCase(
        "probe",
        [
            Assertion("probe_shape", "scores.shape.probe.score", 0),
            Assertion("probe_weighted", "scores.weighted.probe.score", 0, "above"),
        ],
        ["hesitant", "even"],
        [{"window": window} for window in WINDOWS],
    )


def _create_finding_cases() -> Iterator[SelfTestCase]:
    yield SelfTestCase(
        "sampled-twice", [_create_finding_assertion("both-close")], ["frames", "frames-later"]
    )
    yield SelfTestCase(
        "shape-differs",
        [_create_shape_assertion(0.08), _create_finding_assertion("shape-differs")],
        ["steady", "tilted"],
    )
    # A moves at 100 for 4 points and at 400 for 12. B moves at 150.
    pace_percent = (4 * 200 * 50 / 250 + 12 * 200 * 250 / 550) / 16
    yield SelfTestCase(
        "pace-gap",
        [Assertion("pace", "finding.pace_percent", pace_percent)],
        ["hesitant", "slow"],
        [{"scale": False, "points": 16}],
    )


def _create_motion_cases() -> Iterator[SelfTestCase]:
    names = ["long-short", "loop", "frames", "hesitant"]
    fixtures = create_fixture_traces()
    questioned, *references = (fixtures[name] for name in names)
    score = compare_to_references(references, questioned)["score"]
    assertions = [Assertion("motion", "score", score), Assertion("replay", "is_replay", False)]
    yield SelfTestCase("motion", assertions, names, kind="motion")
    is_replay = Assertion("replay", "is_replay", True)
    yield SelfTestCase("replay", [is_replay], ["moved", "loop", "frames"], kind="motion")


def _create_no_path_cases() -> Iterator[SelfTestCase]:
    fixtures = create_fixture_traces()
    variants: list[tuple[str, str, SettingChanges, SettingChanges]] = [
        ("strokes", "loop", {}, {"stroke_constraint": False}),
        ("window", "short-long", {"window": 1}, {"window": None}),
    ]
    for reason, b_name, settings, relaxation in variants:
        names = ["long-short", b_name]
        no_path = [
            Assertion("no_path", f"{WEIGHTED_PATH}.no_path", reason),
            _create_weighted_assertion(None),
        ]
        yield SelfTestCase(f"no-path-{reason}", no_path, names, [settings])
        scores = compare(fixtures["long-short"], fixtures[b_name], None, **relaxation)["scores"]
        relaxed = [
            Assertion(row, f"scores.{row}.b.relaxed.score", get_by_path(scores, f"{row}.b.score"))
            for row in ("shape", "weighted")
        ]
        yield SelfTestCase(f"relaxed-{reason}", relaxed, names, [settings])


def _create_guard_cases() -> Iterator[SelfTestCase]:
    yield SelfTestCase(
        "forced-zeros",
        [Assertion("cautions", "scores.weighted.probe.cautions", "identical", "includes")],
        ["loop", "loop"],
        [weights | {"points": 16} for weights in list_forced_zero_weights()],
    )
    yield SelfTestCase(
        "epsilon",
        [Assertion("cautions", f"{WEIGHTED_PATH}.cautions", "speed-epsilon", "includes")],
        ["steady", "late"],
    )
    yield SelfTestCase(
        "pressure-guard",
        [Assertion("weight", "settings.pressure", 0)],
        ["loop", "moved"],
        [{"pressure": 2}],
    )
    yield SelfTestCase(
        "weight-guard",
        [Assertion("weight", "settings.direction", 1)],
        ["loop", "moved"],
        [{"direction": 0, "speed": 0}],
    )


def _create_limit_cases(messages: Mapping[str, Any]) -> Iterator[SelfTestCase]:
    def format_error(code: str, **values: int) -> str:
        return render_placeholders(messages["errors"][code], values, messages)

    strokes, samples, size = MAX_STROKES + 1, MAX_SAMPLES + 1, MAX_BYTES + 1
    for unit, file_size, error in (
        (
            "byte",
            {"strokes": 1, "samples": 2, "bytes": size},
            format_error("too-large", size=size, limit=MAX_BYTES),
        ),
        (
            "sample",
            {"strokes": 1, "samples": samples},
            format_error("too-many-samples", trace=1, count=samples, limit=MAX_SAMPLES),
        ),
        (
            "stroke",
            {"strokes": strokes, "samples": strokes},
            format_error("too-many-strokes", trace=1, count=strokes, limit=MAX_STROKES),
        ),
    ):
        assertions = [Assertion("refusal", "outcome", error)]
        yield SelfTestCase(f"{unit}-limit", assertions, inputs=[file_size], kind="read")


def _create_example_case(report: Report) -> SelfTestCase:
    paths = {
        "shape": f"{SHAPE_PATH}.score",
        "weighted": f"{WEIGHTED_PATH}.score",
        "path_length": f"{WEIGHTED_PATH}.path_length",
        "probe_shape": "scores.shape.probe.score",
        "probe_weighted": "scores.weighted.probe.score",
        "pace": "finding.pace_percent",
    }
    assertions = [
        Assertion(label, path, get_by_path(report, path)) for label, path in paths.items()
    ]
    return SelfTestCase("example", assertions, ["A", "B"], [report["settings"]])
