"""The files beside a host's configuration."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from generator.core.errors import InputError
from generator.core.messages import load_messages
from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.site.host.assets import embed_asset, resolve_asset_path
from generator.site.host.config import CONFIG_NAME, load_config
from generator.site.host.markup import rewrite_markup
from generator.site.host.messages import merge_messages
from generator.site.host.source_file import SourceFile, TomlFile
from generator.site.host.stylesheet import rewrite_stylesheet

STOCK_CONTENT_DIRECTORY = SITE_SOURCE_DIRECTORY / "content"
MESSAGES_NAME = "messages.toml"
#: The host's own text, which replaces no stock file.
ADDITION_NAMES = ("intro.md", "outro.md")
#: Other files, such as images and the backups of editors, may be in `content/` unused.
_TEXT_SUFFIX = re.compile(r"\.(css|html?|json|markdown|md|toml|txt|ya?ml)", re.IGNORECASE)


@dataclass(frozen=True)
class HostFiles:
    """What a host's files add to the stock page, or replace in it."""

    css: str = ""
    #: The stock messages, with the host's replacements.
    messages: Mapping[str, Any] = field(default_factory=load_messages)
    #: Keyed by POSIX path relative to `content/`.
    markdown: Mapping[str, SourceFile] = field(default_factory=dict)


def list_stock_markdown() -> list[str]:
    """Return the paths, relative to `content/`, of the Markdown files that a host may replace."""
    paths = STOCK_CONTENT_DIRECTORY.rglob("*.md")
    return sorted(path.relative_to(STOCK_CONTENT_DIRECTORY).as_posix() for path in paths)


def load_host_files(directory: Path | None) -> HostFiles:
    """Read `style.css` and `content/` in `directory`. Each is optional, as is `directory`.

    Raises:
        InputError: A file is invalid, or a text file in `content/` would have no effect.
    """
    if directory is None:
        return HostFiles()
    valid_names = [*ADDITION_NAMES, MESSAGES_NAME, *list_stock_markdown()]
    paths = _find_content_paths(directory)
    for name, path in paths.items():
        if name not in valid_names:
            (nearest_name,) = get_close_matches(name, valid_names, n=1, cutoff=0)
            raise InputError(
                f"{path}: This file replaces nothing. "
                f"The nearest valid name is content/{nearest_name}."
            )
    css, messages = "", load_messages()
    if (style_path := directory / "style.css").exists():
        embed_url = partial(embed_asset, directory=directory)
        css = rewrite_stylesheet(SourceFile.read_path(style_path), embed_url)
    if MESSAGES_NAME in paths:
        messages = merge_messages(messages, TomlFile.read_path(paths.pop(MESSAGES_NAME)))
    markdown = {name: SourceFile.read_path(path) for name, path in paths.items()}
    return HostFiles(css, messages, markdown)


def list_input_paths(config_path: Path | None) -> list[Path]:
    """Return the files and directories that a build would read, including missing ones.

    An invalid file contributes the paths that precede its first error.
    """
    config_path = config_path or Path(CONFIG_NAME)
    directory = config_path.parent
    paths = [config_path]
    if not config_path.exists():
        return paths
    paths += [directory / "style.css", directory / "content"]

    def record_url(url: str, directory: Path) -> str:
        paths.extend(filter(None, [resolve_asset_path(url, directory)]))
        return url

    with suppress(InputError):
        paths += load_config(config_path).pair
    with suppress(InputError):
        stylesheet = SourceFile.read_path(directory / "style.css")
        rewrite_stylesheet(stylesheet, partial(record_url, directory=directory))
    for path in _find_content_paths(directory).values():
        with suppress(InputError):
            file = SourceFile.read_path(path)
            html = MarkdownIt().render(file.text)
            rewrite_markup(html, file, partial(record_url, directory=path.parent))
    return paths


def _find_content_paths(directory: Path) -> dict[str, Path]:
    content_directory = directory / "content"
    paths = {
        path.relative_to(content_directory).as_posix(): path
        for path in sorted(content_directory.rglob("*"))
        if _TEXT_SUFFIX.fullmatch(path.suffix)
    }
    return {name: path for name, path in paths.items() if not re.search(r"(^|/)\.", name)}
