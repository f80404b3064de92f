"""Small synthetic traces with easily derived scores, for the page's self-test and ledger."""

import math
from collections.abc import Sequence

from generator.core.trace import Stroke, Trace

FRAME_MS = 1000 / 60


def _create_trace(*strokes: Stroke) -> Trace:
    return {"input": "mouse", "synthetic": True, "strokes": list(strokes)}


def _create_horizontal_stroke(x: Sequence[float], t: Sequence[float]) -> Stroke:
    return {"x": list(x), "y": [0] * len(x), "t": list(t)}


def _create_loop_stroke(
    times: Sequence[float], decimals: int = 0, duration: float = 1500
) -> Stroke:
    """Return two loops drawn at varying speed, sampled at `times`."""
    fractions = [t / duration + 0.04 * math.sin(4 * math.pi * t / duration) for t in times]
    return {
        "x": [round(300 * s + 60 * math.sin(4 * math.pi * s), decimals or None) for s in fractions],
        "y": [round(70 * math.cos(4 * math.pi * s), decimals or None) for s in fractions],
        "t": [round(t, 1) for t in times],
    }


def create_fixture_traces() -> dict[str, Trace]:
    """Return the fixture traces by name."""
    loop = _create_loop_stroke(range(0, 1501, 100))
    loop["pressure"] = [(3 + k % 5) / 10 for k in range(len(loop["x"]))]
    moved: Stroke = {
        "x": [3 * x + 500 for x in loop["x"]],
        "y": [3 * y - 200 for y in loop["y"]],
        "t": loop["t"],
    }
    return {
        "loop": {**_create_trace(loop), "input": "pen"},
        "moved": _create_trace(moved),
        "steady": _create_trace(_create_horizontal_stroke([0, 270, 300], [0, 900, 1000])),
        "late": _create_trace(_create_horizontal_stroke([0, 270, 300], [0, 900, 1003])),
        "slow": _create_trace(_create_horizontal_stroke([0, 300], [0, 2000])),
        "backward": _create_trace(_create_horizontal_stroke([300, 0], [0, 1000])),
        "tilted": _create_trace({"x": [0, 240], "y": [0, 70], "t": [0, 1000]}),
        "hesitant": _create_trace(_create_horizontal_stroke([0, 30, 150], [0, 300, 600])),
        "even": _create_trace(_create_horizontal_stroke([0, 150], [0, 750])),
        "long-short": _create_trace(
            _create_horizontal_stroke([0, 90], [0, 300]),
            _create_horizontal_stroke([100, 110], [500, 600]),
        ),
        "short-long": _create_trace(
            _create_horizontal_stroke([0, 10], [0, 100]),
            _create_horizontal_stroke([20, 110], [300, 600]),
        ),
        "dashes": _create_trace(
            *(
                _create_horizontal_stroke([20 * k, 20 * k + 9], [99 * k, 99 * k + 50])
                for k in range(10)
            )
        ),
        "frames": _create_trace(_create_loop_stroke([k * FRAME_MS for k in range(90)])),
        "frames-later": _create_trace(
            _create_loop_stroke([(k + 0.4) * FRAME_MS for k in range(90)])
        ),
    }


def create_coarse_clock_pair() -> tuple[Trace, Trace]:
    """Return one 240 Hz trace with exact timestamps, and with timestamps floored to 60 Hz."""
    fine = _create_loop_stroke([k * FRAME_MS / 4 for k in range(360)], decimals=2)
    return _create_trace(fine), _create_trace(
        {**fine, "t": [k // 4 * FRAME_MS for k in range(360)]}
    )
