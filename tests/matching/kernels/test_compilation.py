import errno

import pytest
from numba.core.caching import IndexDataCacheFile

from generator.matching.kernels.compilation import compile_kernel


@pytest.mark.parametrize(
    ("method_name", "error_number"), [("save", errno.ENOSPC), ("load", errno.EACCES)]
)
def test_compile_kernel_runs_despite_a_cache_error(monkeypatch, method_name, error_number):
    calls = []

    def raise_io_error(*arguments):
        calls.append(arguments)
        raise OSError(error_number, "Cache error")

    def add_one(value):
        return value + 1

    # Saving is disabled in both cases, so that every run of this test is a cache miss.
    monkeypatch.setattr(IndexDataCacheFile, "save", lambda *_: None)
    monkeypatch.setattr(IndexDataCacheFile, method_name, raise_io_error)
    assert (compile_kernel(add_one)(1), len(calls)) == (2, 1)
