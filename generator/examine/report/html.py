"""Renders an examination as a self-contained HTML document."""

from generator.core.warnings import MessageFormatter
from generator.examine.analysis import Examination
from generator.examine.curves import compute_curves
from generator.examine.deviation import SMOOTHING_WINDOW
from generator.examine.report import text
from generator.examine.report.charts import create_curve_chart, create_score_chart
from generator.examine.report.ink import DRAWING_SIZE, draw_stroke_order, render_highlighted_ink
from generator.formats.options import describe_read_options
from generator.method.constants import MOTION_REPLAY_MAX_DISTANCE, MOTION_REPLAY_SPREAD_FRACTION
from generator.output.document import render_document


def render_examination_report(examination: Examination, format_message: MessageFormatter) -> str:
    """Return the HTML report of `examination`, with every figure as inline SVG."""
    summary, placement = examination.summary, examination.placement
    questioned, known = examination.inputs.questioned, examination.inputs.known
    samples = [questioned, *known]
    measurements = [summary["measurements"]["questioned"], *summary["measurements"]["known"]]
    max_duration_ms = max(entry["duration_ms"] for entry in measurements)
    aligned_traces = [known[index].trace for index in examination.aligned_indices]
    curves = compute_curves(questioned.trace, aligned_traces)
    title_parts = (summary["case"]["reference"], f"Examination of {questioned.name}")
    context = {
        "title": ": ".join(filter(None, title_parts)),
        "summary": summary,
        "format_message": format_message,
        "caveats": list(map(format_message, summary["warnings"])),
        "read_options": describe_read_options(summary["settings"]["reading"]),
        "matcher": examination.matcher,
        "text": text,
        "is_synthetic": any(sample.synthetic for sample in samples),
        "score_chart": placement and create_score_chart(placement.histogram, summary["score"]),
        "highlighted_ink": render_highlighted_ink(questioned.trace, examination.is_highlighted),
        "curve_charts": {name: create_curve_chart(curve) for name, curve in curves.items()},
        "samples": [
            {
                "title": f"Known {index}" if index else "Questioned",
                "name": sample.name,
                "measurements": entry,
                "strokes": draw_stroke_order(sample.trace, max_duration_ms),
            }
            for index, (sample, entry) in enumerate(zip(samples, measurements, strict=True))
        ],
        "drawing_size": DRAWING_SIZE,
        "aligned_count": len(aligned_traces),
        "smoothing_window": SMOOTHING_WINDOW,
        "replay_max_distance": MOTION_REPLAY_MAX_DISTANCE,
        "replay_spread_fraction": MOTION_REPLAY_SPREAD_FRACTION,
    }
    return render_document("examine/report.html", context, styles=["study", "examine"])
