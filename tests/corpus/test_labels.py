"""Labels from files and manifests, `collect` sessions, and clashing repetitions."""

import pytest

from generator import InputError, load_corpus
from tests.support.study_samples import make_single_condition_traces, save_traces

A, B, C = make_single_condition_traces()[:3]


def write_svc2004_files(directory, *names):
    for number, name in enumerate(names):
        (directory / name).write_text(f"3\n0 0 0 0\n5 {number} 10 1\n9 7 20 1\n")


def save_session(path, session, saved_at, *traces):
    save_traces(path, *(trace | {"session": session, "saved_at": saved_at} for trace in traces))


def get_sample_names(corpus):
    return [sample.name for sample in corpus.samples]


def test_manifest_row_overrides_file_name_except_in_empty_cells(tmp_path):
    write_svc2004_files(tmp_path, "U1S1.TXT", "U1S21.TXT", "U1S22.TXT")
    rows = "file,writer,item,forged\nU1S1.TXT,Kim,,\nU1S21.TXT,Lee,name,no\nU1S22.TXT,Lee,,"
    (tmp_path / "manifest.csv").write_text(rows)
    corpus = load_corpus(tmp_path)
    assert {
        sample.name: (sample.writer, sample.item, sample.forged) for sample in corpus.samples
    } == {
        "U1S1.TXT": ("Kim", "signature", False),
        "U1S21.TXT": ("Lee", "name", False),
        "U1S22.TXT": ("Lee", "signature", True),
    }
    assert str(corpus.warnings[1]).endswith("states: writer, item, forged.")


def test_repetitions_of_writers_that_a_manifest_merges_do_not_clash(tmp_path):
    write_svc2004_files(tmp_path, "U1S1.TXT", "U2S1.TXT")
    (tmp_path / "manifest.csv").write_text("file,writer,item\nU1S1.TXT,Kim,\nU2S1.TXT,Kim,")
    assert len(load_corpus(tmp_path).samples) == 2


def test_only_latest_save_of_a_session_counts(tmp_path):
    redone = C | {"repetition": B["repetition"]}
    # As text, the first time would sort last.
    save_session(tmp_path / "z.json", "s", "2026-03-01T12:00:00+05:00", A, B)
    save_session(tmp_path / "a-1-of-2.json", "s", "2026-03-01T09:00:00.000Z", A)
    save_session(tmp_path / "a-2-of-2.json", "s", "2026-03-01T09:00:00.000Z", redone)
    save_session(tmp_path / "a-2-of-2 (1).json", "s", "2026-03-01T09:00:00.000Z", redone)
    corpus = load_corpus(tmp_path)
    assert get_sample_names(corpus) == ["a-1-of-2.json", "a-2-of-2.json"]
    assert (corpus.skipped, corpus.warnings, len(corpus.superseded)) == ([], [], 3)


def test_two_sessions_are_two_sets_in_chronological_order(tmp_path):
    save_session(tmp_path / "a.json", "a", "2026-03-08T09:00:00Z", C | {"repetition": 1})
    save_session(tmp_path / "b.json", "b", "2026-03-01T09:00:00Z", A, B)
    assert get_sample_names(load_corpus(tmp_path)) == ["b.json#1", "b.json#2", "a.json"]


@pytest.mark.parametrize("sessions", [({}, {}), ({}, {"session": "s"}), ({"session": "s"},) * 2])
def test_different_samples_with_equal_labels_are_an_error(tmp_path, sessions):
    save_traces(tmp_path / "a.json", A | sessions[0])
    save_traces(tmp_path / "b.json", B | {"repetition": A["repetition"]} | sessions[1])
    with pytest.raises(InputError, match=r'a\.json and b\.json .* repetition "1"'):
        load_corpus(tmp_path)


@pytest.mark.parametrize(
    "label", [{"writer": "w"}, {"item": "i"}, {"device": "d"}, {"input": "touch"}, {"forged": True}]
)
def test_equal_repetitions_do_not_clash_if_another_label_differs(tmp_path, label):
    path = save_traces(tmp_path / "a.json", A, B | {"repetition": A["repetition"]} | label)
    assert len(load_corpus(path).samples) == 2


def test_samples_without_repetition_do_not_clash(tmp_path):
    path = save_traces(tmp_path / "a.json", A | {"repetition": ""}, B | {"repetition": ""})
    assert len(load_corpus(path).samples) == 2


def test_labels_that_differ_in_leading_zeros_are_not_interleaved(tmp_path):
    traces = (t | {"item": item} for t, item in zip((A, B, C), ("1", "01", "1"), strict=True))
    corpus = load_corpus(save_traces(tmp_path / "a.json", *traces))
    assert [sample.item for sample in corpus.samples] == ["01", "1", "1"]


def test_labels_that_look_identical_are_equal(tmp_path):
    traces = A | {"writer": "Zo\u00eb Lee"}, B | {"writer": "Zoe\u0308\xa0Lee "}
    corpus = load_corpus(save_traces(tmp_path / "a.json", *traces))
    assert {sample.writer for sample in corpus.samples} == {"Zo\u00eb Lee"}
