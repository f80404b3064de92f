"""Steps 1 to 6 in order: from the samples of a trace to its channels."""

from dataclasses import dataclass

from generator.core.settings import Settings
from generator.method.channels import Channels, compute_channels
from generator.method.resampling import resample_by_arc_length, select_raw_samples
from generator.method.smoothing import smooth_coordinates
from generator.method.space import Frame, apply_transform, compute_frame
from generator.method.timestamps import make_timestamps_monotonic, spread_duplicate_timestamps
from generator.method.trace_arrays import TraceArrays


@dataclass(frozen=True)
class PreparedTrace:
    #: The samples after step 1.
    captured: TraceArrays
    frame: Frame
    channels: Channels


def prepare_trace(trace: TraceArrays, settings: Settings) -> PreparedTrace:
    """Run steps 1 to 6."""
    return prepare_normalized_trace(normalize_timestamps(trace, settings), settings)


def normalize_timestamps(trace: TraceArrays, settings: Settings) -> TraceArrays:
    """Run step 1."""
    trace = make_timestamps_monotonic(trace)
    return spread_duplicate_timestamps(trace) if settings["duplicate_times"] == "spread" else trace


def prepare_normalized_trace(captured: TraceArrays, settings: Settings) -> PreparedTrace:
    """Run steps 2 to 6 on `captured`, the output of step 1."""
    frame = compute_frame(captured, settings)
    is_raw = settings["resampling"] == "raw"
    points = (
        select_raw_samples(captured)
        if is_raw
        else resample_by_arc_length(captured, settings["points"])
    )
    return PreparedTrace(captured, frame, extract_channels(points, frame, settings))


def extract_channels(points: TraceArrays, frame: Frame, settings: Settings) -> Channels:
    """Run steps 4 to 6 on resampled `points`."""
    transformed = apply_transform(points, frame)
    if settings["smoothing"]:
        transformed = smooth_coordinates(transformed)
    return compute_channels(transformed, frame.diagonal / frame.divisor)
