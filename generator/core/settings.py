"""The settings of the method: their types, allowed values and defaults.

The page's controls, its URL fragment, the multiverse and the command line derive from `SETTINGS`.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, cast, get_args

from generator.core.errors import InputError, create_input_error, describe_value
from generator.core.messages import WORDS
from generator.core.placeholders import format_value, render_placeholders
from generator.core.text import quote_text

Value = str | bool | float | None
Channel = Literal["direction", "speed", "lift", "pressure"]
#: The order in which channel costs are summed.
CHANNEL_ORDER: tuple[Channel, ...] = get_args(Channel)


class Settings(TypedDict):
    """A value for every setting."""

    duplicate_times: Literal["spread", "keep"]
    translation: Literal["centroid", "first", "none"]
    scale: bool
    rotation: bool
    resampling: Literal["arc", "raw"]
    points: int
    smoothing: bool
    direction: float
    speed: float
    lift: float
    pressure: float
    window: int | None
    stroke_constraint: bool


class SettingChanges(TypedDict, total=False):
    """Values for any subset of the settings."""

    duplicate_times: Literal["spread", "keep"]
    translation: Literal["centroid", "first", "none"]
    scale: bool
    rotation: bool
    resampling: Literal["arc", "raw"]
    points: int
    smoothing: bool
    direction: float
    speed: float
    lift: float
    pressure: float
    window: int | None
    stroke_constraint: bool


@dataclass(frozen=True)
class Setting:
    """The declaration of one setting."""

    name: str
    default: Value
    options: tuple[Value, ...]
    #: A closed range of integers that are allowed in addition to `options`.
    span: tuple[int, int] | None = None

    def describe_allowed_values(self, words: Mapping[str, Any] = WORDS) -> str:
        """Return a description of the allowed values, in the language of `words`."""
        templates = words["allowed_values"]
        choices = [
            format_value(option) for option in self.options if not self.span or option is None
        ]
        if self.span:
            limits = {"minimum": self.span[0], "maximum": self.span[1]}
            choices.append(render_placeholders(templates["integers"], limits))
        *others, last = choices
        values = {"others": ", ".join(others), "last": last}
        return render_placeholders(templates["choice"], values) if others else last

    def validate_value(self, value: object) -> Value:
        """Return `value` in its declared type. Raise `InputError` if it is not allowed."""
        for option in self.options:
            if value == option and isinstance(value, bool) == isinstance(option, bool):
                return option
        if self.span and isinstance(value, int | float) and not isinstance(value, bool):
            minimum, maximum = self.span
            if minimum <= value <= maximum and value == int(value):
                return int(value)
        raise create_input_error(
            "bad-setting",
            name=self.name,
            allowed=self.describe_allowed_values(),
            actual=describe_value(value),
        )

    def parse_value(self, text: str) -> Value:
        """Return the value that `text` spells. Raise `InputError` if it is not allowed."""
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
            return self.validate_value(float(text))
        options_by_text = {format_value(option): option for option in self.options}
        return self.validate_value(options_by_text.get(text, text))


_WEIGHTS = (0, 0.5, 1, 2)
MAX_POINTS = 1024

SETTINGS = {
    setting.name: setting
    for setting in (
        Setting("duplicate_times", "spread", ("spread", "keep")),
        Setting("translation", "centroid", ("centroid", "first", "none")),
        Setting("scale", True, (True, False)),
        Setting("rotation", False, (True, False)),
        Setting("resampling", "arc", ("arc", "raw")),
        Setting("points", 128, (16, 32, 64, 128, 256, 512, 1024), (16, MAX_POINTS)),
        Setting("smoothing", False, (True, False)),
        Setting("direction", 1, _WEIGHTS),
        Setting("speed", 1, _WEIGHTS),
        Setting("lift", 4, (0, 1, 4, 8)),
        Setting("pressure", 0, _WEIGHTS),
        Setting("window", None, (None, 32, 8, 4, 1, 0), (0, MAX_POINTS)),
        Setting("stroke_constraint", True, (True, False)),
    )
}
DEFAULTS = cast(Settings, {name: setting.default for name, setting in SETTINGS.items()})

#: The rows of the page's window table, widest first.
WINDOWS = (None, 8, 4, 1)

#: The alternatives on each axis of the multiverse.
#: Weights are excluded because they change the unit of the score.
MULTIVERSE: dict[str, list[SettingChanges]] = {
    "points": [
        {"resampling": "raw"},
        *(SettingChanges(resampling="arc", points=count) for count in (32, 64, 128, 256)),
    ],
    **{
        name: [cast(SettingChanges, {name: option}) for option in SETTINGS[name].options]
        for name in ("smoothing", "rotation", "scale", "duplicate_times", "stroke_constraint")
    },
    "window": [{"window": window} for window in WINDOWS],
}


def merge_settings(settings: Settings, changes: SettingChanges) -> Settings:
    """Return a copy of `settings` with `changes` applied."""
    return {**settings, **changes}


def validate_settings(changes: Mapping[str, object]) -> SettingChanges:
    """Return `changes` in their declared types. Raise `InputError` for an invalid name or value."""
    validated = {name: _get_setting(name).validate_value(value) for name, value in changes.items()}
    return cast(SettingChanges, validated)


def parse_settings(assignments: Iterable[str]) -> SettingChanges:
    """Parse `NAME=VALUE` strings. Raise `InputError` for invalid syntax, names or values."""
    changes = {}
    for assignment in assignments:
        name, separator, text = map(str.strip, assignment.partition("="))
        if not separator:
            raise InputError(f"Expected a setting as NAME=VALUE, got {quote_text(assignment)}.")
        changes[name] = _get_setting(name).parse_value(text)
    return cast(SettingChanges, changes)


def _get_setting(name: str) -> Setting:
    if name not in SETTINGS:
        raise create_input_error("unknown-setting", name=name, names=", ".join(SETTINGS))
    return SETTINGS[name]
