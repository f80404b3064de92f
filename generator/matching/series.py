"""Validation of series: arrays of shape (points, features)."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from generator.core.arrays import FloatArray, IntArray
from generator.core.errors import InputError

#: Far below the magnitude at which a sum of squares overflows float64.
MAX_MAGNITUDE = 1e100


def validate_series(values: ArrayLike, name: str) -> FloatArray:
    """Return `values` as a float64 series, or raise an `InputError` that calls it `name`."""
    array = _convert_to_matrix(values, name).astype(np.float64)
    _validate_magnitudes(array, name)
    return array


def concatenate_series(series: Iterable[ArrayLike]) -> tuple[FloatArray, IntArray]:
    """Validate `series`. Return all points as one float64 array, and each series' [start, end)."""
    if not isinstance(series, Iterable):
        raise InputError(
            f"`series` must be a list of (points, features) arrays, got {type(series).__name__}."
        )
    arrays = [
        _convert_to_matrix(values, f"`series[{index}]`") for index, values in enumerate(series)
    ]
    if not arrays:
        return np.empty((0, 1)), np.empty((0, 2), np.intp)
    feature_count = arrays[0].shape[1]
    spans = []
    point_count = 0
    for index, array in enumerate(arrays):
        if array.shape[1] != feature_count:
            raise InputError(
                f"`series[{index}]` must have {feature_count} features like `series[0]`, "
                f"got {array.shape[1]}."
            )
        spans.append((point_count, point_count + len(array)))
        point_count += len(array)
    points = np.concatenate(arrays, out=np.empty((point_count, feature_count)))
    if not _is_in_range(points):
        for index, (start, end) in enumerate(spans):
            _validate_magnitudes(points[start:end], f"`series[{index}]`")
    return points, np.array(spans, dtype=np.intp)


def _convert_to_matrix(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        # `np.asarray` discards a mask, including those of a list of masked rows.
        array = np.asarray(values) if type(values) is np.ndarray else np.ma.asarray(values)
    except ValueError:
        raise InputError(f"{name} has rows of different lengths.") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must contain real numbers, got dtype {array.dtype.name}.")
    if not array.size:
        raise InputError(f"{name} must not be empty, got shape {array.shape}.")
    if array.ndim != 2:
        raise InputError(f"{name} must have shape (points, features), got {array.shape}.")
    if isinstance(array, np.ma.MaskedArray) and np.ma.is_masked(array):
        raise InputError(
            f"{name} must have no masked values, got {array.mask.sum()}. Remove the "
            "masked points with numpy.ma.compress_rows, or fill them."
        )
    return np.asarray(array)


def _is_in_range(array: FloatArray) -> bool:
    # NaN propagates through min and max, and fails the comparison.
    return bool(-MAX_MAGNITUDE <= array.min() <= array.max() <= MAX_MAGNITUDE)


def _validate_magnitudes(array: FloatArray, name: str) -> None:
    if not _is_in_range(array):
        value = array[~(np.abs(array) <= MAX_MAGNITUDE)][0]
        raise InputError(
            f"{name} must contain finite values of magnitude at most {MAX_MAGNITUDE:g}, "
            f"got {value}."
        )
