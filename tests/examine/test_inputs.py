from hashlib import sha256

import numpy as np
import pytest

from generator.core.errors import InputError
from generator.examine import inputs
from generator.formats.options import DEFAULT_READ_OPTIONS
from tests.support.examination import GENUINE, KNOWN, OTHER_WRITER
from tests.support.study_samples import make_trace, save_traces


def read_inputs(questioned, known, trace=None):
    return inputs.read_inputs(questioned, known, DEFAULT_READ_OPTIONS, trace)


def list_known_names(result):
    return [sample.name for sample in result.known]


def test_read_inputs_accepts_paths_traces_and_iterators(tmp_path):
    path = save_traces(tmp_path / "known.json", *KNOWN[:3])
    strokes = [{name: np.array(column) for name, column in s.items()} for s in GENUINE["strokes"]]
    result = read_inputs({"strokes": strokes}, iter([str(path), KNOWN[3], [KNOWN[4]]]))
    assert result.questioned.trace["strokes"] == GENUINE["strokes"]
    assert list_known_names(result)[2:] == ["known.json#3", "known[1]", "known[2]"]
    assert result.records == [
        {"file": str(path), "sha256": sha256(path.read_bytes()).hexdigest(), "notes": []}
    ]
    assert len(read_inputs(GENUINE, path).known) == 3


def test_read_inputs_excludes_questioned_trace_from_its_own_file(tmp_path):
    path = save_traces(tmp_path / "all.json", KNOWN[0], GENUINE, *KNOWN[1:])
    assert [name[-1] for name in list_known_names(read_inputs(path, [path], 2))] == list("13456")


@pytest.mark.parametrize("metadata", [{"label": "tracing"}, {"label": "attempt"}, {"forged": True}])
def test_read_inputs_excludes_and_names_imitation(tmp_path, metadata):
    path = save_traces(tmp_path / "saved.json", *KNOWN, OTHER_WRITER | metadata)
    result = read_inputs(GENUINE | metadata, path)
    assert len(result.known) == 5
    assert "saved.json#6" in result.warnings["imitation-excluded"]
    with pytest.raises(InputError, match=r'got 2\. Excluded .*: "known\[2\]"'):
        read_inputs(GENUINE, [*KNOWN[:2], OTHER_WRITER | metadata])


def test_read_inputs_excludes_duplicates_but_keeps_copy_of_questioned():
    result = read_inputs(KNOWN[0], KNOWN * 2)
    assert len(result.known) == 5
    assert '"known[5]", "known[6]"' in result.warnings["duplicate-excluded"]


def test_read_inputs_distinguishes_files_with_one_name(tmp_path):
    paths = [save_traces(tmp_path / str(day) / "a.json", trace) for day, trace in enumerate(KNOWN)]
    assert list_known_names(read_inputs(GENUINE, paths)) == list(map(str, paths))


def test_read_inputs_drops_pressure_of_unknown_range_beside_known_range(tmp_path):
    path = save_traces(tmp_path / "q.json", GENUINE | {"uncalibrated_pressure": True})
    result = read_inputs(path, KNOWN)
    assert "pressure" not in result.questioned.trace["strokes"][0]
    assert result.records[0]["notes"][0] in result.warnings["pressure-dropped"]


@pytest.mark.parametrize(
    ("questioned", "known", "trace", "pattern"),
    [
        ([GENUINE, GENUINE], KNOWN, None, "questioned: .* 2 traces.*`trace`"),
        (GENUINE, KNOWN, 0, "`trace` must be between 1 and 1.*got 0"),
        (GENUINE, KNOWN, "1", "got '1'"),
        (GENUINE, KNOWN[:2], None, "at least 3 known samples, got 2"),
        (GENUINE, KNOWN[:2] * 2, None, "got 2. Excluded, as exact copies"),
        (GENUINE, [*KNOWN, OTHER_WRITER], None, "at most 5 known samples, got 6"),
        (make_trace([(1, 1)]), KNOWN, None, "questioned: .*dot"),
        (GENUINE, [KNOWN[0], 7], None, r"known\[1\]: Expected a trace or a path, got int"),
        (GENUINE, ".", None, "Expected a file, got a directory"),
    ],
)
def test_read_inputs_rejects_invalid_input(monkeypatch, questioned, known, trace, pattern):
    monkeypatch.setattr(inputs, "MAX_KNOWN_SAMPLES", 5)
    with pytest.raises(InputError, match=pattern):
        read_inputs(questioned, known, trace)
