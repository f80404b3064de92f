"""Renders `report.html` from a study and its summary."""

import json
from statistics import mode

import numpy as np
from markupsafe import Markup

from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.core.warnings import MessageFormatter
from generator.formats.options import describe_read_options
from generator.output.document import render_document
from generator.study.analysis.hypotheses import HYPOTHESES
from generator.study.measurement import MatcherResult, Study
from generator.study.pairs import GROUP_TITLES
from generator.study.report.choices import describe_choices
from generator.study.report.ink import render_alignment, render_segmentation
from generator.study.report.plots import plot_distributions, plot_error_rates, plot_z_scoring
from generator.study.schema import StudySummary

_PUBLISHED_RESULTS_PATH = SITE_SOURCE_DIRECTORY / "data" / "published.json"
_ERROR_PLOT_GROUPS = ("same_writer", "forged", "other_writer")


def render_study_report(
    study: Study, summary: StudySummary, format_message: MessageFormatter
) -> str:
    """Return a self-contained HTML document: tables from `summary`, figures from `study`."""
    context = {
        "title": f"Handwriting stability in {summary['corpus']}",
        "summary": summary,
        "format_message": format_message,
        "caveats": list(map(format_message, summary["caveats"])),
        "read_options": describe_read_options(summary["settings"]["reading"]),
        "published": json.loads(_PUBLISHED_RESULTS_PATH.read_text(encoding="utf-8")),
        "group_titles": GROUP_TITLES,
        "present_groups": {
            group: title for group, title in GROUP_TITLES.items() if group not in summary["absent"]
        },
        "hypotheses": HYPOTHESES,
        "matchers": {result.matcher.name: result.matcher for result in study.results},
        "plots": {result.matcher.name: _render_plots(result) for result in study.results},
        "segmentation_example": _create_segmentation_example(study),
        "alignment_example": _create_alignment_example(study),
        "choices": describe_choices(study.options),
    }
    return render_document("study/report.html", context, styles=["study"])


def _render_plots(result: MatcherResult) -> dict[str, Markup]:
    title = result.matcher.title
    distances = {group: result.groups[group].values for group in result.groups}
    plots = {"distributions": plot_distributions(distances, f"{title}: each group's distances")}
    error_groups = {group: distances[group] for group in distances if group in _ERROR_PLOT_GROUPS}
    if "same_writer" in error_groups and len(error_groups) > 1:
        plots["error_rates"] = plot_error_rates(error_groups, f"{title}: errors at each threshold")
    return plots


def _create_segmentation_example(study: Study) -> dict[str, object]:
    """Use the first sample with the modal character count, preferring counts above 1."""
    character_counts = [len(characters) for characters in study.characters]
    modal_count = mode([count for count in character_counts if count > 1] or character_counts)
    index = character_counts.index(modal_count)
    return {
        "name": study.corpus.samples[index].name,
        "character_count": modal_count,
        "svg": render_segmentation(study.characters[index]),
    }


def _create_alignment_example(study: Study) -> dict[str, object]:
    """Use the pair with the median distance in the first non-empty group."""
    group, distances = next(iter(study.results[0].groups.items()))
    pairs = distances.pairs
    median_row = np.argsort(distances.values, kind="stable")[len(distances) // 2]
    first_index, second_index = pairs.first[median_row], pairs.second[median_row]
    first, second = study.corpus.samples[first_index], study.corpus.samples[second_index]
    first_segments, second_segments = study.characters[first_index], study.characters[second_index]
    if not study.options.segment or len(first_segments) != len(second_segments):
        first_segments, second_segments = [first.trace], [second.trace]
    return {
        "first_name": first.name,
        "second_name": second.name,
        "group_title": GROUP_TITLES[group],
        "distance": distances.values[median_row],
        "is_segmented": len(first_segments) > 1,
        "z_score_plots": plot_z_scoring(first_segments[0], second_segments[0]),
        "svg": render_alignment(first_segments, second_segments),
    }
