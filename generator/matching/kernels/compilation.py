"""Decorators that compile and cache the kernels with Numba."""

# Numba's cache API has no annotations.
# mypy: allow-untyped-calls

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

_SIMD_CHECKSUM = zlib.crc32(Path(__file__).with_name("simd.py").read_bytes())


class _OptionalCache(FunctionCache):
    """A kernel cache that treats an I/O error, such as a full disk, as a cache miss."""

    def _guard_against_spurious_io_errors(self) -> Any:
        return suppress(OSError)


def compile_kernel(function: Function) -> Function:
    """Compile `function` as a cached entry point that releases the GIL."""
    # Numba invalidates its cache only when the kernel's own file changes. The cache key includes
    # the qualified name, so this suffix also invalidates it when simd.py changes.
    function.__qualname__ += f"_{_SIMD_CHECKSUM:x}"
    dispatcher: Any = njit(nogil=True, error_model="numpy")(function)
    # Raised if no cache directory is writable. Each process then compiles the kernel again.
    with suppress(RuntimeError):
        dispatcher._cache = _OptionalCache(function)
    return cast(Function, dispatcher)


def compile_inline(function: Function) -> Function:
    """Compile `function` for inlining. Define it in its kernel's file, for cache invalidation."""
    # It is never called from Python, and vector arguments cannot be unboxed.
    wrapper_options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, njit(forceinline=True, error_model="numpy", **wrapper_options)(function))
