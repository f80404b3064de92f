"""Checks for the optional dependencies in the `study` extra."""

from importlib.util import find_spec

from generator.core.errors import InputError


def require_extra(*modules: str) -> None:
    """Raise `InputError` with an install command unless all `modules` are installed."""
    if missing := [module for module in modules if find_spec(module) is None]:
        # Lists the packages, not the extra: the project is not on PyPI.
        raise InputError(
            f"Missing {' and '.join(missing)} from the [study] extra. Run: "
            "pip install numba matplotlib"
        )
