import struct
import tracemalloc
import unicodedata
import zipfile

import pytest

import generator
from generator import InputError, run_study
from tests.support.study_samples import (
    make_single_condition_traces,
    make_trace,
    save_traces,
    strip_labels,
)

A, B, C = make_single_condition_traces()[:3]


@pytest.fixture
def load_corpus(tmp_path):
    return lambda path=tmp_path, **options: generator.load_corpus(
        path, output_directory=tmp_path / "out", **options
    )


def get_sample_names(corpus):
    return [sample.name for sample in corpus.samples]


def get_skip_reasons(corpus):
    return {entry["file"]: entry["reason"] for entry in corpus.skipped}


def create_zip(directory, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(directory.rglob("*"), reverse=True):
            archive.write(file, file.relative_to(directory))
    return path


def test_load_corpus_sorts_traces_of_one_file_by_repetition(tmp_path, load_corpus):
    corpus = load_corpus(
        save_traces(tmp_path / "all.json", B | {"repetition": 10}, A | {"repetition": 2})
    )
    assert get_sample_names(corpus) == ["all.json#2", "all.json#1"]
    first = corpus.samples[0]
    assert (first.writer, first.device, first.tool) == (A["writer"], A["device"], "stylus")


def test_load_corpus_gives_same_result_for_directory_and_zip(tmp_path, load_corpus):
    for name in ("s/a.json", "__MACOSX/s/a.json", "s/._a.json", ".git/b.json", "photo.png"):
        save_traces(tmp_path / "in" / name, A)
    directory, archive = (
        load_corpus(tmp_path / "in"),
        load_corpus(create_zip(tmp_path / "in", tmp_path / "in.zip")),
    )
    for corpus in (directory, archive):
        assert (get_sample_names(corpus), corpus.skipped, corpus.ignored) == (
            ["s/a.json"],
            [],
            ["photo.png"],
        )
    assert directory.sha256 == archive.sha256
    save_traces(tmp_path / "in/s/a.json", B)
    assert load_corpus(tmp_path / "in").sha256 != directory.sha256


def test_load_corpus_excludes_study_results(tmp_path, load_corpus):
    save_traces(tmp_path / "a.json", A, B)
    run_study(load_corpus()).write(tmp_path / "earlier")
    with (tmp_path / "earlier/pairs.csv").open("a") as file:
        file.write("0\n" * 2_000_000)
    save_traces(tmp_path / "out/b.json", C)
    corpus = load_corpus()
    assert (len(corpus.samples), corpus.skipped, corpus.ignored) == (2, [], [])


def test_load_corpus_reads_trace_files_that_are_named_like_results(tmp_path, load_corpus):
    names = ["pairs.csv", "samples.csv", "summary.json"]
    for name, trace in zip(names, (A, B, C), strict=True):
        save_traces(tmp_path / name, trace)
    assert get_sample_names(load_corpus()) == names


def test_load_corpus_matches_accented_names_in_zip_from_macos(tmp_path, load_corpus):
    name, path = unicodedata.normalize("NFD", "Zoë.json").encode(), tmp_path / "in.zip"
    placeholder = "_" * len(name)
    with zipfile.ZipFile(path, "w") as archive:
        archive.write(save_traces(tmp_path / "a.json", strip_labels(A)), placeholder)
        archive.writestr("manifest.csv", "file,writer,item\nZoë.json,w,i")
    # Replacing an ASCII name leaves the UTF-8 flag unset, as macOS does.
    path.write_bytes(path.read_bytes().replace(placeholder.encode(), name))
    assert get_sample_names(load_corpus(path)) == [name.decode()]


def test_load_corpus_applies_columns_and_sample_rate(tmp_path, load_corpus):
    (tmp_path / "a.dat").write_text("0 0\n4 1\n9 5\n")
    (tmp_path / "manifest.csv").write_text("file,writer,item\na.dat,w,i")
    (sample,) = load_corpus(columns="x,y", sample_rate=200).samples
    assert sample.trace["strokes"] == [{"x": [0, 4, 9], "y": [0, 1, 5], "t": [0, 5, 10]}]


def test_load_corpus_skips_unusable_files_and_reads_the_rest(tmp_path, load_corpus):
    save_traces(
        tmp_path / "good.json", A, make_trace([(1, 1)], writer="w", item="i"), strip_labels(B)
    )
    (tmp_path / "cut.json").write_text("{")
    (tmp_path / "gone.json").symlink_to("nowhere")
    corpus = load_corpus()
    assert get_sample_names(corpus) == ["good.json#1"]
    expected_messages = {
        "cut.json": "JSON",
        "gone.json": "No such",
        "good.json#2": "dots",
        "good.json#3": "writer",
    }
    assert get_skip_reasons(corpus).keys() == expected_messages.keys()
    assert all(
        expected_message in get_skip_reasons(corpus)[file]
        for file, expected_message in expected_messages.items()
    )


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
@pytest.mark.parametrize("declared_size", [30_000_000, 100])
def test_load_corpus_never_decompresses_oversized_zip_member(
    tmp_path, load_corpus, method, declared_size
):
    path = tmp_path / "in.zip"
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr("huge.json", b" " * 30_000_000)
    path.write_bytes(
        path.read_bytes().replace(*(struct.pack("<I", n) for n in (30_000_000, declared_size)))
    )
    tracemalloc.start()
    skipped = get_skip_reasons(load_corpus(path))
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert list(skipped) == ["huge.json"]
    assert peak_bytes < 10_000_000


def test_load_corpus_applies_manifest_in_subdirectory(tmp_path, load_corpus):
    save_traces(tmp_path / "top/deep/A.json", strip_labels(A))
    save_traces(tmp_path / "top/b.json", strip_labels(B) | {"writer": "own"})
    rows = "file,writer,item,tool,forged\na.json,w,i,Pen,yes\nb.json,w,i,touch,\nlost.json,w,i,,"
    (tmp_path / "top/Manifest.csv").write_text(rows)
    corpus = load_corpus()
    labels = [(s.writer, s.item, s.tool, s.forged) for s in corpus.samples]
    assert sorted(labels) == [("w", "i", "finger", False), ("w", "i", "stylus", True)]
    assert list(get_skip_reasons(corpus)) == ["top/lost.json"]


@pytest.mark.parametrize(("input_option", "expected_tool"), [(None, "stylus"), ("mouse", "mouse")])
def test_load_corpus_prefers_manifest_tool_to_option_and_inference(
    tmp_path, load_corpus, input_option, expected_tool
):
    for k in range(3):
        (tmp_path / f"{k}.csv").write_text(f"x,y,t (ms),p\n0,0,0,.2\n1,{k},9,.5\n5,2,20,.7\n")
    save_traces(tmp_path / "3.json", strip_labels(A) | {"input": "pen"})
    rows = "file,writer,item,tool\n0.csv,w,i,Finger\n1.csv,w,i,thumb\n2.csv,w,i,\n3.json,w,i,finger"
    (tmp_path / "manifest.csv").write_text(rows)
    tools = [sample.tool for sample in load_corpus(input=input_option).samples]
    assert tools == ["finger", "thumb", expected_tool, "finger"]


def test_load_corpus_skips_exact_copies(tmp_path, load_corpus):
    save_traces(tmp_path / "s.json", A, B)
    save_traces(tmp_path / "s (1).json", A, B | {"writer": "x"}, C)
    corpus = load_corpus()
    assert get_sample_names(corpus) == ["s.json#1", "s.json#2", "s (1).json#3"]
    assert get_skip_reasons(corpus)["s (1).json#1"] == "It is an exact copy of s.json#1."
    assert "labels differ (writer)" in get_skip_reasons(corpus)["s (1).json#2"]


def test_load_corpus_does_not_match_ambiguous_base_name(tmp_path, load_corpus):
    save_traces(tmp_path / "one/a.json", strip_labels(A))
    save_traces(tmp_path / "two/a.json", strip_labels(B))
    (tmp_path / "manifest.csv").write_text("file,writer,item\na.json,w,i")
    assert load_corpus().unlabelled == ["one/a.json", "two/a.json"]


@pytest.mark.parametrize(
    ("name", "expected_message"), [("in.zip", "not a zip"), ("absent", "No such file")]
)
def test_load_corpus_error_names_unopenable_path(tmp_path, load_corpus, name, expected_message):
    (tmp_path / "in.zip").write_text("text")
    with pytest.raises(InputError, match=f"{name}: .*{expected_message}"):
        load_corpus(tmp_path / name)
