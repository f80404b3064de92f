"""Inputs for the tests of the motion score in both languages."""

import numpy as np

from tests.support.traces import DOT, make_scribble, make_straight_line


def map_columns(trace, names, transform):
    """Return `trace` with `transform` applied to an array of each column in `names`."""
    strokes = [
        stroke | {name: transform(np.array(stroke[name])).tolist() for name in names}
        for stroke in trace["strokes"]
    ]
    return trace | {"strokes": strokes}


DEGENERATE_TRACES = {
    "one timestamp": map_columns(make_scribble(), "t", np.zeros_like),
    "reversed timestamps": map_columns(make_scribble(), "t", np.negative),
    "huge intervals": map_columns(make_scribble(), "t", lambda t: t * 1e12),
    "huge coordinates": map_columns(make_scribble(1), "xy", lambda values: values * 1e12),
    "tiny coordinates": map_columns(make_scribble(1), "xy", lambda values: values * 1e-90),
    "two samples": make_straight_line(10, samples=2),
    "sample limit": make_straight_line(80_000, samples=20_000),
    "dots and a dash": {"strokes": DOT["strokes"] * 9 + make_straight_line(5, 2)["strokes"]},
    "movement between ticks": {
        "strokes": [{"x": [0, 0, 9, 0, 0], "y": [0] * 5, "t": [0, 2, 4, 6, 400]}]
    },
}

_TRACE = make_scribble()
#: References, the questioned trace, and part of the error message.
INVALID_ARGUMENTS = [
    (_TRACE, _TRACE, '"references" to be a list of traces, got an object'),
    (None, _TRACE, '"references" to be a list of traces, got no value'),
    ([_TRACE], _TRACE, "at least 2 references, got 1"),
    ([_TRACE, _TRACE], [_TRACE], '"questioned" to be one trace, got a list'),
    ([_TRACE, {}], _TRACE, "Trace 2 has no strokes"),
    ([_TRACE, _TRACE], DOT, "Trace 3 is only dots"),
]
