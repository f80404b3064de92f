"""Synthetic samples for examinations, and edits of a trace."""

from tests.support.study_samples import make_single_condition_traces

*KNOWN, GENUINE, OTHER_WRITER = make_single_condition_traces(2, 1, 6)[:7]


def map_columns(trace, **functions):
    """Return `trace` with each named column mapped, value by value, by its function."""
    strokes = [
        stroke | {name: list(map(function, stroke[name])) for name, function in functions.items()}
        for stroke in trace["strokes"]
    ]
    return trace | {"strokes": strokes}


def scale_time(trace, factor):
    return map_columns(trace, t=lambda t: t * factor)


def scale_size(trace, factor):
    return map_columns(trace, x=lambda x: x * factor + 50, y=lambda y: y * factor)


def halve_sample_rate(trace):
    strokes = [
        {name: values[::2] for name, values in stroke.items()} for stroke in trace["strokes"]
    ]
    return trace | {"strokes": strokes}
