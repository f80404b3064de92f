"""Small synthetic corpora for tests."""

from functools import cache
from itertools import cycle

from generator.corpus.loader import Corpus
from generator.formats.trace_json import serialize_json
from generator.synthesis import generate_model_corpus


@cache
def make_model_traces(writers=3, items=1, repetitions=3):
    return generate_model_corpus(writers, items, repetitions, samples=40)


def make_single_condition_traces(writers=3, items=1, repetitions=3):
    return [
        trace
        for trace in make_model_traces(writers, items, repetitions)
        if trace["device"] == "Model tablet 1"
    ]


def make_traces_with_forgeries(repetitions=7):
    """Return the genuine traces of two writers, then three forgeries of each by a third writer."""
    traces = make_single_condition_traces(3, 1, repetitions)
    genuine, forger_traces = traces[: 2 * repetitions], cycle(traces[2 * repetitions :])
    writers = dict.fromkeys(trace["writer"] for trace in genuine)
    return genuine + [
        next(forger_traces) | {"writer": writer, "forged": True}
        for writer in writers
        for _ in range(3)
    ]


def make_trace(*strokes, **labels):
    """Return a trace with one stroke per list of (x, y), sampled every 10 ms."""
    timestamps = iter(range(0, 10**6, 10))
    columns = [
        {
            "x": [x for x, _ in points],
            "y": [y for _, y in points],
            "t": [next(timestamps) for _ in points],
        }
        for points in strokes
    ]
    return {"input": "unknown", "strokes": columns, **labels}


def strip_labels(trace):
    return {"input": "unknown", "strokes": trace["strokes"]}


def make_corpus(traces):
    """Return a corpus of `traces`, in their order and including any copies."""
    corpus = Corpus("test")
    corpus.add_traces("test", traces)
    return corpus


def save_traces(path, *traces):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(serialize_json({"traces": list(traces), "settings": {}}), encoding="utf-8")
    return path
