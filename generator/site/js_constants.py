"""The Python constants that the page's scripts import from `core/constants.js`."""

from collections.abc import Mapping
from dataclasses import asdict
from types import ModuleType
from typing import Any

from generator.core import settings, trace
from generator.core.messages import WORDS
from generator.method import constants
from generator.method.score import RELAXATIONS


def collect_js_constants(messages: Mapping[str, Any] = WORDS) -> dict[str, Any]:
    """Return the JSON-serializable exports of `core/constants.js`, by name."""
    return {
        **get_module_constants(constants),
        **get_module_constants(trace),
        "SETTINGS": {
            name: asdict(setting) | {"allowed": setting.describe_allowed_values(messages)}
            for name, setting in settings.SETTINGS.items()
        },
        "DEFAULTS": settings.DEFAULTS,
        "WINDOWS": settings.WINDOWS,
        "MULTIVERSE": settings.MULTIVERSE,
        "RELAXATIONS": RELAXATIONS,
    }


def get_module_constants(module: ModuleType) -> dict[str, Any]:
    """Return the upper-case globals of `module`, by name."""
    return {name: value for name, value in vars(module).items() if name.isupper()}
