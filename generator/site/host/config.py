"""The site configuration: `unrepeatable.toml`, and the validation of its values."""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from generator.core.errors import InputError
from generator.core.settings import SETTINGS, SettingChanges, Value
from generator.core.text import quote_text
from generator.site.host.source_file import TomlFile, describe_unknown_name
from generator.site.sections import SECTIONS

CONFIG_NAME = "unrepeatable.toml"


@dataclass(frozen=True)
class SiteConfig:
    """The keys of `unrepeatable.toml`, which `docs/hosting.md` describes."""

    title: str | None = None
    author: str | None = None
    date: datetime.date | None = None
    description: str | None = None
    language: str = "en"
    url: str | None = None
    image: str | None = None
    pair: tuple[Path, ...] = ()
    sections: tuple[str, ...] = SECTIONS
    settings: SettingChanges = field(default_factory=SettingChanges)
    #: The directory of the file, with the host's `style.css` and `content/`. None without a file.
    directory: Path | None = None


def load_config(path: Path | None = None) -> SiteConfig:
    """Return the configuration at `path`.

    Without `path`, it is that of the working directory if there is one, and otherwise the default.

    Raises:
        InputError: The file is unreadable, or has an invalid key or value.
    """
    if path is None and not Path(CONFIG_NAME).exists():
        return SiteConfig()
    file = TomlFile.read_path(path or Path(CONFIG_NAME))
    values: dict[str, Any] = {"directory": file.path.parent}
    for key, value in file.parse_table().items():
        with file.locate_errors([key]):
            values[key] = validate_config_value(key, value)
    for name in values.get("sections", ()):
        with file.locate_errors(["sections"], name):
            validate_section(name)
    for name, value in values.get("settings", {}).items():
        with file.locate_errors(["settings", name]):
            values["settings"][name] = _validate_setting(name, value)
    values["pair"] = tuple(file.path.parent / name for name in values.get("pair", ()))
    return SiteConfig(**values)


def validate_config_value(key: str, value: object, label: str = "") -> Any:
    """Return `value` in the type of `key`. Raise `InputError`, naming `label`, if it is invalid."""
    if key not in _VALUE_RULES:
        if key in SETTINGS:
            raise InputError(f"The key {key} belongs under [settings].")
        raise InputError(describe_unknown_name("key", key, _VALUE_RULES))
    expected, is_valid = _VALUE_RULES[key]
    if not is_valid(value):
        actual = quote_text(value) if isinstance(value, str) else value
        raise InputError(f"{label or key} must be {expected}, got {actual}.")
    return tuple(value) if isinstance(value, list) else value


def validate_section(name: str) -> None:
    """Raise `InputError` unless `name` is a section anchor."""
    if name not in SECTIONS:
        raise InputError(describe_unknown_name("section", name, SECTIONS))


def validate_setting_name(name: str) -> None:
    """Raise `InputError` unless `name` is a setting."""
    if name in _VALUE_RULES:
        raise InputError(f"The key {name} is not a setting, and belongs above [settings].")
    if name not in SETTINGS:
        raise InputError(describe_unknown_name("setting", name, SETTINGS))


def _validate_setting(name: str, value: object) -> Value:
    validate_setting_name(name)
    # TOML has no null, so "none" is a string.
    setting = SETTINGS[name]
    return setting.parse_value(value) if isinstance(value, str) else setting.validate_value(value)


def _match_text(pattern: str) -> Callable[[object], bool]:
    return lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value, re.DOTALL))


def _is_name_list(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(map(_match_text(r"[^\0]+"), value))


_TEXT_RULE = ("a string", _match_text(".*"))
_URL_RULE = ("an absolute https:// or http:// URL", _match_text(r"https?://[^\s/]+\S*"))
#: For each key, a description of its valid values and a test for them.
_VALUE_RULES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "title": ("a string that is not blank", _match_text(r"\s*\S.*")),
    "author": _TEXT_RULE,
    "date": ("a date without quotes, as in 2027-01-06", lambda value: type(value) is datetime.date),
    "description": _TEXT_RULE,
    "language": (
        'a language tag, as in "es" or "pt-BR"',
        _match_text("[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*"),
    ),
    "url": _URL_RULE,
    "image": _URL_RULE,
    "pair": (
        'a list of one or two file names, as in ["marks.json"]',
        lambda value: _is_name_list(value) and len(value) <= 2,
    ),
    "sections": ('a list of section anchors, as in ["draw", "alignment"]', _is_name_list),
    "settings": ("a table", lambda value: isinstance(value, dict)),
}
