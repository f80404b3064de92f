import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from generator import InputError
from generator.output.files import (
    validate_overwrite,
    validate_writable,
    write_files_atomically,
    write_html_page,
    write_text_atomically,
)

HTML = '<head>\n<meta charset="utf-8">\n</head>\n'


def test_write_html_page_overwrites_an_empty_file_and_its_own_output(tmp_path):
    path = tmp_path / "a.html"
    path.touch()
    write_html_page(path, HTML + "first", "build")
    write_html_page(path, HTML + "second", "build")
    assert path.read_text().endswith("second")


def test_write_html_page_requires_force_for_any_other_file(tmp_path):
    untagged_path, collect_path = tmp_path / "untagged.html", tmp_path / "collect.html"
    untagged_path.write_text(HTML)
    write_html_page(collect_path, HTML, "collect")
    for path in (untagged_path, collect_path):
        original_text = path.read_text()
        with pytest.raises(InputError, match=rf"{path.name}: .*not an output .*`force`"):
            write_html_page(path, HTML + "new", "build")
        assert path.read_text() == original_text
        write_html_page(path, HTML + "new", "build", force=True)
        assert path.read_text().endswith("new")


def test_validate_overwrite_without_a_pattern_requires_force_for_every_existing_path(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "dangling").symlink_to("absent")
    validate_overwrite(tmp_path / "absent", force=False)
    for name in ("empty", "dangling"):
        validate_overwrite(tmp_path / name, force=True)
        with pytest.raises(InputError, match=rf"{name}: The file exists\. Use `force`"):
            validate_overwrite(tmp_path / name, force=False)


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize(
    ("name", "expected_cause"),
    [
        (".", "got a directory"),
        ("file/a/b", "directory at .*file, got a file"),
        ("n" * 300, "long"),
    ],
    ids=["directory", "parent is a file", "name too long"],
)
def test_write_html_page_rejects_an_invalid_path(tmp_path, name, expected_cause, force):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=expected_cause):
        write_html_page(tmp_path / name, HTML, "build", force)
    assert list(tmp_path.iterdir()) == [tmp_path / "file"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="requires named pipes")
def test_write_text_atomically_rejects_a_named_pipe(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    with pytest.raises(InputError, match="a device or a pipe"):
        write_text_atomically(tmp_path / "fifo", "text")


def test_write_text_atomically_accepts_a_name_of_maximum_length(tmp_path):
    write_text_atomically(tmp_path / ("n" * 255), "text")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["text"]


def test_write_text_atomically_replaces_the_target_of_a_symbolic_link(tmp_path):
    link_path, target_path = tmp_path / "link", tmp_path / "target"
    target_path.write_text("old")
    link_path.symlink_to("target")
    write_text_atomically(link_path, "new")
    assert (link_path.is_symlink(), target_path.read_text()) == (True, "new")


def read_directory(directory):
    return {path.name: path.read_text() for path in directory.iterdir()}


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_write_text_atomically_keeps_the_mode_of_a_replaced_file(tmp_path, mode):
    path = tmp_path / "private"
    path.touch()
    path.chmod(mode)
    write_text_atomically(path, "new")
    assert (path.stat().st_mode & 0o777, path.read_text()) == (mode, "new")


@pytest.mark.parametrize("failing_index", range(5))
def test_write_files_atomically_changes_nothing_if_any_rename_fails(
    tmp_path, monkeypatch, failing_index
):
    for name in "ac":
        (tmp_path / name).write_text("old")
    rename_indexes, replace = iter(range(100)), Path.replace

    def replace_or_fail(source_path, destination_path):
        if next(rename_indexes) == failing_index:
            raise PermissionError(errno.EACCES, "The file is locked")
        return replace(source_path, destination_path)

    monkeypatch.setattr(Path, "replace", replace_or_fail)
    chunks_by_path = {tmp_path / name: ["n", "ew"] for name in "abc"}
    with pytest.raises(InputError, match=r"/[abc]: The file is locked"):
        write_files_atomically(chunks_by_path)
    assert read_directory(tmp_path) == {"a": "old", "c": "old"}
    write_files_atomically(chunks_by_path)
    assert read_directory(tmp_path) == dict.fromkeys("abc", "new")


def test_a_write_deletes_the_temporary_files_of_a_killed_process(tmp_path):
    script = (
        "import os, pathlib; from generator.output.files import write_files_atomically;"
        f"write_files_atomically({{pathlib.Path({str(tmp_path / 'a')!r}): map(os._exit, [9])}})"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert len(list(tmp_path.iterdir())) == 1
    write_text_atomically(tmp_path / "b", "text")
    assert read_directory(tmp_path) == {"b": "text"}


def test_a_write_keeps_the_temporary_files_of_a_write_in_progress(tmp_path):
    def generate_chunks():
        write_text_atomically(tmp_path / "inner", "inner")
        yield "outer"

    write_files_atomically({tmp_path / "outer": generate_chunks()})
    assert read_directory(tmp_path) == {"inner": "inner", "outer": "outer"}


def test_validate_writable_rejects_an_invalid_path_and_changes_no_file(tmp_path):
    (tmp_path / "a").write_text("old")
    validate_writable([tmp_path / "a", tmp_path / "b"])
    with pytest.raises(InputError, match="Expected a directory"):
        validate_writable([tmp_path / "a" / "b"])
    assert read_directory(tmp_path) == {"a": "old"}
