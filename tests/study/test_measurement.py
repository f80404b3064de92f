from dataclasses import replace

import numpy as np
import pytest
from dtw import dtw

from generator.matching.channels import OPTIONAL_CHANNELS, remove_channels
from generator.matching.features import extract_paper_features, extract_uncentred_features
from generator.matching.segmentation import segment_characters
from generator.matching.tuned import compute_tuned_scores
from generator.study.measurement import measure_corpus
from generator.study.options import create_study_options
from generator.study.pairs import create_pairs
from generator.study.trials import create_verification_cases
from tests.support.study_samples import (
    make_corpus,
    make_model_traces,
    make_single_condition_traces,
    make_traces_with_forgeries,
)


def compute_oracle_distance(a, b, cost="euclidean"):
    return align_series(extract_paper_features(a), extract_paper_features(b), cost)


def align_series(a, b, cost="euclidean"):
    total = dtw(a, b, dist_method=cost, step_pattern="symmetric1").distance
    return total / np.sqrt(len(a) * len(b))


def count_pairs_by_group(traces):
    pairs = create_pairs(make_corpus(traces).samples)
    return {group: len(pairs[group]) for group in pairs}


def get_trace_pairs(traces, pairs):
    return [(traces[a], traces[b]) for a, b in zip(pairs.first, pairs.second, strict=True)]


def test_create_pairs_groups_pairs_within_each_item():
    # Each writer has 2 repetitions in 5 conditions. Of 10 pairs of conditions, 4 share
    # the tool and 2 the device.
    traces = sorted(
        make_model_traces(writers=2, items=2, repetitions=2), key=lambda trace: trace["item"]
    )
    assert count_pairs_by_group(traces) == {
        "same_writer": 2 * 2 * 5,
        "across_devices": 2 * 2 * 4 * 4,
        "across_tools": 2 * 2 * 2 * 4,
        "across_devices_and_tools": 2 * 2 * 4 * 4,
        "other_writer": 2 * 10 * 10,
    }


def test_create_pairs_pairs_forgery_only_with_imitated_writer():
    assert count_pairs_by_group(make_traces_with_forgeries()) == {
        "same_writer": 42,
        "forged": 42,
        "other_writer": 49,
    }


def test_create_pairs_excludes_pair_with_one_unnamed_device():
    named, other, _ = make_single_condition_traces(writers=1)
    assert count_pairs_by_group([named, other, other | {"device": ""}]) == {"same_writer": 1}


@pytest.mark.parametrize(
    ("cost", "oracle_cost"), [("euclidean", "euclidean"), ("squared", "sqeuclidean")]
)
def test_measure_corpus_matches_dtw_python(cost, oracle_cost):
    traces = [
        trace | {"item": "first"} for trace in make_single_condition_traces()
    ] + make_traces_with_forgeries(3)
    study = measure_corpus(make_corpus(traces), create_study_options(cost=cost))
    (result,) = study.results
    assert list(result.groups) == ["same_writer", "forged", "other_writer"]
    for distances in result.groups.values():
        trace_pairs = get_trace_pairs(traces, distances.pairs)
        expected = [compute_oracle_distance(a, b, oracle_cost) for a, b in trace_pairs]
        assert distances.values == pytest.approx(expected)


@pytest.mark.slow
def test_measure_corpus_compares_characters_only_for_equal_counts():
    # Enough samples for several tiles of whole-trace alignments.
    traces = make_single_condition_traces(writers=1, repetitions=36)
    for index in (3, 20):
        traces[index] = traces[index] | {"strokes": traces[index]["strokes"][:1]}
    characters = list(map(segment_characters, traces))
    study = measure_corpus(make_corpus(traces), create_study_options(segment=True))
    distances = study.results[0].groups["same_writer"]
    expected = [
        np.mean(list(map(compute_oracle_distance, characters[i], characters[j])))
        if len(characters[i]) == len(characters[j])
        else compute_oracle_distance(traces[i], traces[j])
        for i, j in zip(distances.pairs.first, distances.pairs.second, strict=True)
    ]
    assert distances.values == pytest.approx(expected)


def test_measure_corpus_measures_centring_only_for_pairs_compared_by_character():
    a, b, c = make_single_condition_traces(writers=1)
    corpus = make_corpus([a, c | {"strokes": c["strokes"][:1]}, b])
    (result,) = measure_corpus(corpus, create_study_options(segment=True)).results
    centred, uncentred = result.centring
    series = [extract_uncentred_features(segment_characters(trace)) for trace in (a, b)]
    assert centred.values == pytest.approx([result.groups["same_writer"].values[1]])
    assert uncentred.values == pytest.approx([np.mean(list(map(align_series, *series)))])


@pytest.mark.parametrize(
    ("name", "session_size", "expected_references", "first_test_index"),
    [
        ("U1S{}.TXT", 30, [0, 2, 4, 6, 8], 10),
        ("USER01/SIGN_GEN_USER1_USER1_{}.csv", 15, [0, 1, 2, 3, 4], 15),
        ("{}.json", 7, [0, 1, 2, 3, 4], 7),
    ],
)
def test_create_verification_cases_tests_later_sessions(
    name, session_size, expected_references, first_test_index
):
    sample = make_corpus(make_single_condition_traces()).samples[0]
    samples = [
        replace(sample, name=name.format(index + 1), trace={"session": index // session_size})
        for index in range(30)
    ]
    (case,) = create_verification_cases([*samples, replace(sample, forged=True)])
    expected = [expected_references, list(range(first_test_index, 30)), [30]]
    assert [indices.tolist() for indices in case] == expected


def test_measure_corpus_scores_each_sample_from_references_alone():
    traces = make_traces_with_forgeries()
    references, forgeries = traces[:5], traces[14:17]
    exact, tuned = measure_corpus(
        make_corpus(traces), create_study_options(("dtw", "tuned"))
    ).results
    reference_mean = np.mean(
        [
            compute_oracle_distance(a, b)
            for index, a in enumerate(references)
            for b in references[:index]
        ]
    )
    distances = [compute_oracle_distance(traces[6], reference) for reference in references]
    assert exact.trials[0].genuine[1] == pytest.approx(
        (min(distances) + np.mean(distances)) / reference_mean**0.5
    )
    assert tuned.trials[0].forged == pytest.approx(compute_tuned_scores(references, forgeries))


def test_tuned_measures_every_group_on_the_same_channels():
    traces = make_traces_with_forgeries(3)
    bare_traces = [remove_channels(trace, OPTIONAL_CHANNELS) for trace in traces]
    actual, expected = (
        measure_corpus(make_corpus(corpus_traces), create_study_options("tuned")).results[0].groups
        for corpus_traces in ([bare_traces[0], *traces[1:]], bare_traces)
    )
    assert actual["forged"].values == pytest.approx(expected["forged"].values)


def test_measure_corpus_advances_each_progress_bar_to_its_total():
    remaining_counts = {}

    def create_progress(title, total):
        remaining_counts[title] = total
        return lambda count: remaining_counts.update({title: remaining_counts[title] - count})

    measure_corpus(
        make_corpus(make_traces_with_forgeries()),
        create_study_options(segment=True),
        create_progress,
    )
    assert list(remaining_counts.values()) == [0, 0, 0, 0]
