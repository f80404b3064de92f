"""Step 7: the probe, which has the path of A and a constant speed in each stroke."""

from dataclasses import replace

from generator.core.settings import Settings
from generator.method.channels import Channels
from generator.method.prepare import PreparedTrace, extract_channels
from generator.method.resampling import resample_strokes


def create_probe(a: PreparedTrace, settings: Settings) -> Channels:
    """Return the channels of the probe for trace `a`."""
    # With arc-length resampling these equal the points of A, so only speed can differ.
    points = resample_strokes(a.captured, a.channels.points.counts)
    stroke_indices = points.stroke_indices
    start_times = points.t[points.bounds[:-1]][stroke_indices]
    durations = points.t[points.bounds[1:] - 1][stroke_indices] - start_times
    uniform_times = start_times + durations * points.index_in_stroke / (
        points.counts[stroke_indices] - 1
    )
    return extract_channels(replace(points, t=uniform_times), a.frame, settings)
