"""The parameters of a study."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from numbers import Integral, Real

from generator.core.errors import InputError
from generator.matching.matchers import (
    COSTS,
    FeatureFunction,
    Matcher,
    create_matcher,
    get_matchers,
)

MAX_GAP = 100
DEFAULT_MATCHER = "dtw"
#: The matchers of each preset. Every preset also segments.
PRESET_MATCHERS = {"paper": ("fastdtw", "sc-dtw")}
#: The columns of `pairs.csv` that precede those of the matchers.
PAIR_COLUMNS = ("item", "a", "writer_a", "b", "writer_b", "group")

MatcherArgument = str | FeatureFunction


@dataclass(frozen=True)
class StudyOptions:
    """Validated parameters of a study. `run_study` documents them."""

    matchers: tuple[Matcher, ...]
    preset: str | None
    segment: bool
    gap: float | None
    cost: str
    threads: int | None


def create_study_options(
    matchers: MatcherArgument | Iterable[MatcherArgument] | None = None,
    *,
    preset: str | None = None,
    segment: bool = False,
    gap: float | None = None,
    cost: str = COSTS[0],
    threads: int | None = None,
) -> StudyOptions:
    """Return the options for the arguments of `run_study`, or raise `InputError`."""
    if preset not in (None, *PRESET_MATCHERS):
        raise InputError(f"`preset` must be one of {', '.join(PRESET_MATCHERS)}, got {preset!r}.")
    if gap is not None and not (isinstance(gap, Real) and 0 <= gap <= MAX_GAP):
        raise InputError(
            f"`gap` must be between 0 and {MAX_GAP} (a fraction of the tallest stroke's height), "
            f"got {gap!r}."
        )
    if threads is not None and not (isinstance(threads, Integral) and threads >= 1):
        raise InputError(f"`threads` must be at least 1, got {threads!r}.")
    arguments: list[MatcherArgument] = list(PRESET_MATCHERS[preset]) if preset else []
    if isinstance(matchers, Iterable) and not isinstance(matchers, str):
        arguments += matchers
    elif matchers is not None:
        arguments.append(matchers)
    return StudyOptions(
        matchers=_resolve_matchers(arguments or [DEFAULT_MATCHER], cost),
        preset=preset,
        segment=bool(segment or preset),
        gap=None if gap is None else float(gap),
        cost=cost,
        threads=None if threads is None else int(threads),
    )


def _resolve_matchers(arguments: list[MatcherArgument], cost: str) -> tuple[Matcher, ...]:
    """Return a matcher per distinct argument. A function whose name is taken gets a suffix."""
    names = [argument for argument in arguments if isinstance(argument, str)]
    built_in = {matcher.name: matcher for matcher in get_matchers(names, cost, allow_float32=True)}
    matchers: dict[str, Matcher] = {}
    for argument in arguments:
        if isinstance(argument, str):
            matchers[argument] = built_in[argument]
            continue
        matcher = create_matcher(argument, cost)
        taken_names = {*PAIR_COLUMNS, *built_in, *matchers}
        suffixes = (f"_{number}" if number > 1 else "" for number in count(1))
        suffix = next(text for text in suffixes if matcher.name + text not in taken_names)
        name = matcher.name + suffix
        matchers[name] = replace(matcher, name=name, title=matcher.title + suffix)
    return tuple(matchers.values())
