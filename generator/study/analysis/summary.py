"""Builds `summary.json`: a study's statistics, settings and input hash."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import version
from math import comb

import numpy as np

from generator.core.progress import ProgressFactory
from generator.corpus.diagnostics import diagnose_samples, summarize_warnings
from generator.study.analysis.hypotheses import evaluate_hypotheses
from generator.study.analysis.matcher_summary import summarize_matcher
from generator.study.analysis.statistics import BOOTSTRAP_RESAMPLES, BOOTSTRAP_SEED
from generator.study.measurement import Study
from generator.study.schema import Group, SegmentationSummary, StudySummary

_ABSENT_GROUP_REASONS: dict[Group, str] = {
    "same_writer": "Nobody wrote an item twice in one condition.",
    "across_devices": "Nobody wrote an item with one tool on two named devices.",
    "across_tools": "Nobody wrote an item with two tools on one device.",
    "across_devices_and_tools": "Nobody wrote an item again with both another device and tool.",
    "forged": "There is no forgery, or no genuine sample to hold one against.",
    "other_writer": "No two writers wrote the same item.",
}


def summarize_study(study: Study, create_progress: ProgressFactory) -> StudySummary:
    """Return the content of `summary.json`."""
    corpus, samples, options = study.corpus, study.corpus.samples, study.options
    advance = create_progress("Statistics", len(study.results))
    matcher_summaries = {}
    for result in study.results:
        matcher_summaries[result.matcher.name] = summarize_matcher(study, result)
        advance(1)
    return {
        "version": version("unrepeatable"),
        "settings": {
            "matchers": list(matcher_summaries),
            "preset": options.preset,
            "cost": options.cost,
            "segment": options.segment,
            "gap": options.gap,
            "threads": options.threads,
            "reading": json.loads(json.dumps(asdict(corpus.read_options))),
            "resamples": BOOTSTRAP_RESAMPLES,
            "seed": BOOTSTRAP_SEED,
        },
        "corpus": corpus.name,
        "sha256": corpus.sha256,
        "synthetic": any(sample.synthetic for sample in samples),
        "credits": sorted(
            {str(sample.trace["credit"]) for sample in samples if "credit" in sample.trace}
        ),
        "samples": len(samples),
        "writers": len(study.writer_names),
        "items": len({sample.item for sample in samples}),
        "pairs": study.pair_count,
        "skipped": corpus.skipped,
        "ignored": corpus.ignored,
        "superseded": len(corpus.superseded),
        "reading_notes": dict(Counter(warning.message for warning in corpus.warnings)),
        "caveats": [
            *diagnose_samples(samples),
            *_describe_exclusions(study),
            *summarize_warnings(corpus.warnings),
        ],
        "absent": {
            group: reason
            for group, reason in _ABSENT_GROUP_REASONS.items()
            if group not in study.pairs
        },
        "matchers": matcher_summaries,
        "conclusions": evaluate_hypotheses(study, matcher_summaries),
        "segmentation": _summarize_segmentation(study),
        "advice": corpus.advice,
    }


def _describe_exclusions(study: Study) -> Iterator[str]:
    """Yield a caveat for the pairs, and one for the forgeries, that could not be compared."""
    samples, pairs = study.corpus.samples, study.pairs
    repetition_counts = Counter(
        (sample.item, sample.writer) for sample in samples if not sample.forged
    )
    possible_count = sum(comb(count, 2) for count in repetition_counts.values())
    excluded_count = possible_count - sum(
        len(pairs[group]) for group in pairs.keys() - {"forged", "other_writer"}
    )
    if excluded_count:
        yield (
            f"Left out: {excluded_count:,} of {possible_count:,} pairs by one writer, where only "
            "one of the two names its device or its tool. Name them for every sample."
        )
    trials = study.results[0].trials.values()
    forgery_count = sum(sample.forged for sample in samples)
    unscored_count = forgery_count - sum(len(trial.forged) for trial in trials)
    if trials and unscored_count:
        yield (
            f"Left out of the five-reference rates: {unscored_count:,} of {forgery_count:,} "
            "forgeries, which need six genuine samples with the same device and tool."
        )


def _summarize_segmentation(study: Study) -> SegmentationSummary:
    character_counts = [len(characters) for characters in study.characters]
    whole_count = study.pair_count
    if study.options.segment:
        codes = np.array(character_counts, dtype=np.int32)
        whole_count -= sum(int(p.get_same_label_mask(codes).sum()) for p in study.pairs.values())
    return {
        "applied": study.options.segment,
        "characters": {
            str(character_count): sample_count
            for character_count, sample_count in sorted(Counter(character_counts).items())
        },
        "pairs_compared_whole": whole_count,
    }
