"""Builders of small traces for the tests of single steps."""

from generator.core.settings import DEFAULTS
from generator.method.prepare import prepare_trace
from generator.method.trace_arrays import create_trace_arrays


def make_stroke(x, y=None, t=None, **columns):
    """Return a stroke. By default it is horizontal and sampled every 10 ms."""
    return {"x": x, "y": y or [0] * len(x), "t": t or [10 * i for i in range(len(x))], **columns}


def make_trace(*strokes, input_type="pen"):
    return {"input": input_type, "strokes": list(strokes)}


def make_arrays(*strokes):
    return create_trace_arrays(make_trace(*strokes))


def prepare_strokes(*strokes, **settings):
    """Run steps 1 to 6, by default without resampling, translation or scaling."""
    identity_settings = {"resampling": "raw", "translation": "none", "scale": False}
    return prepare_trace(make_arrays(*strokes), DEFAULTS | identity_settings | settings)


def make_line_from_steps(*step_lengths, **columns):
    """Return a horizontal line with one 10 ms step for each of `step_lengths`."""
    return make_trace(
        make_stroke([sum(step_lengths[:i]) for i in range(len(step_lengths) + 1)], **columns)
    )
