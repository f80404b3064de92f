import shutil
from contextlib import closing
from threading import Timer

import pytest

from generator.site.preview.watcher import watch_for_changes

# A missed change blocks the test until this timeout.
pytestmark = pytest.mark.timeout(30)


def replace_file(path):
    temporary_path = path.with_name(".replacement")
    temporary_path.write_text("new")
    temporary_path.replace(path)


def assert_each_change_is_reported(input_paths, source_directories, *change_functions):
    with closing(watch_for_changes(lambda: input_paths, source_directories)) as changes:
        next(changes)
        for make_change in change_functions:
            make_change()
            assert next(changes, "stopped") is None


def test_watch_for_changes_follows_a_replaced_or_recreated_input(tmp_path):
    path = tmp_path / "directory/a.json"
    path.parent.mkdir()
    path.touch()
    assert_each_change_is_reported(
        [path],
        [],
        lambda: replace_file(path),
        lambda: replace_file(path),
        lambda: shutil.rmtree(path.parent),
        path.parent.mkdir,
        path.touch,
    )


def test_watch_for_changes_follows_a_symbolic_link(tmp_path):
    link_path, target_path = tmp_path / "link.json", tmp_path / "directory/a.json"
    target_path.parent.mkdir()
    target_path.touch()
    link_path.symlink_to(target_path)
    assert_each_change_is_reported(
        [link_path], [], lambda: replace_file(target_path), lambda: replace_file(link_path)
    )


def test_watch_for_changes_follows_a_new_source_directory(tmp_path):
    directory = tmp_path / "directory"
    assert_each_change_is_reported([], [tmp_path], directory.mkdir, (directory / "a.js").touch)


def test_watch_for_changes_ignores_unrelated_and_temporary_files(tmp_path):
    input_path, source_directory = tmp_path / "a.json", tmp_path / "source"
    (source_directory / "__pycache__").mkdir(parents=True)
    with closing(watch_for_changes(lambda: [input_path], [source_directory])) as changes:
        next(changes)
        for name in ("b.json", "source/.a.swp", "source/a.js~", "source/__pycache__/a.pyc"):
            (tmp_path / name).touch()
        Timer(1, input_path.touch).start()
        next(changes)
        assert input_path.exists()


def test_watch_for_changes_follows_an_input_directory_that_is_created_later(tmp_path):
    directory = tmp_path / "content"
    assert_each_change_is_reported(
        [directory], [], directory.mkdir, (directory / "essay").mkdir, (directory / "essay/a").touch
    )
