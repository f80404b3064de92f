"""The essay's conditional sentences that are true of a set of traces, by the Python reference."""

import generator
from generator.core.messages import load_messages
from generator.core.placeholders import format_value, render_placeholders
from generator.core.reference_data import compute_percent_below, get_reference_corpus
from generator.core.settings import DEFAULTS

MESSAGES = load_messages()
UNTIMED_CODES = ("timing-unscored", "few-points")

# The race, lockstep, sweep and threshold captions describe their own figure's geometry, and the
# numbers and cautions in tables are scores. Other tests compare those with Python.
GET_CONDITIONAL_SENTENCES = """() => {
  const essay = ":is(#draw, #timing, #forgery, #probe, #alignment, #corpus, #ending)";
  const excluded = `table, button, .scored, .relaxed, .weights, .source, .pad-frame,
    .settings-notice, [data-figure=race], [data-figure=lockstep], [data-figure=blindness],
    [data-figure=thresholds], [data-figure=lookalikes]`;
  const getOwnText = ({ childNodes }) =>
    [...childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "")).join("");
  return [...document.querySelectorAll(`${essay} :is([data-say], span[data-when])`)]
    .filter((element) => element.checkVisibility() && !element.closest(excluded))
    .map((element) => getOwnText(element).replace(/\\s+/g, " ").trim())
    .filter(Boolean);
}"""


def rank_value(histogram, value):
    """Return the rank of `value`, and the percentages of repeats above and forgers below."""
    repeats, forgers = (compute_percent_below(histogram, g, value) for g in ("repeat", "forger"))
    rank = "close" if repeats < 80 else "between" if forgers < 25 else "wide"
    return rank, *(format_value(max(share, 0.1), "percent") for share in (100 - repeats, forgers))


def list_true_fragments(a, b, repeats, tracing, attempt, settings):
    """Return a distinctive fragment of each conditional sentence that may be shown."""
    report = generator.compare(a, b, tracing, **settings)
    claims = [
        *iterate_finding_claims(report),
        *iterate_score_claims(report, settings),
        *iterate_tracing_claims(report, a, tracing, settings),
        *iterate_motion_claims([a, b, *repeats], tracing, attempt, settings),
    ]
    return [render_placeholders(text, report) for text, is_true in claims if is_true]


def iterate_finding_claims(report):
    finding, settings = report["finding"], report["settings"]
    lead, input_type = finding["lead"], report["traces"]["a"]["input"]
    histogram = get_reference_corpus(input_type)["pace"]
    rank, above, below = rank_value(histogram, finding["pace_percent"])
    rank = rank if lead == "timing-differs" else None
    share = compute_percent_below(histogram, "repeat", finding["pace_percent"])
    repeats_below = format_value(max(share, 0.1), "percent")
    is_other_shape = lead in ("shape-differs", "different-marks")
    stroke_counts = [report["traces"][side]["strokes"] for side in "ab"]
    yield from {
        MESSAGES["findings"][lead]: True,
        MESSAGES["ruler_notes"][input_type]: True,
        f"{repeats_below}% of real repeats do as well, and {below}% of skilled": rank == "close",
        "The rhythm nearly comes back": rank == "close",
        "wide for a repeat, yet closer than most": rank == "between",
        "came back only loosely": rank == "between",
        f"gap: {above}% of real repeats differ so much": rank == "wide",
        "the rhythm did not come back": rank == "wide",
        "The pace gap is {finding.pace_percent:0}%.": lead == "timing-differs",
        "and so does the rhythm": lead == "both-close",
        "{finding.pace_percent:1}%: hardly more than": lead == "both-close",
        "one try takes longer": lead == "one-longer",
        "{finding.pace_percent:1}%. A pause": lead == "one-longer",
        "Only a copy brings": lead == "copy",
        "The two curves are one": lead == "copy",
        "only roughly alike": lead == "shape-differs",
        "do not share a shape": lead == "different-marks",
        "{finding.pace_percent:0}%, but these shapes differ": is_other_shape,
        "the clock cannot keep up": lead == "timing-unscored",
        "show the clock as much as the hand": lead == "timing-unscored",
        "Too few points to tell": lead == "few-points",
        "these curves say little": lead == "few-points",
        "different inputs or devices": finding["sources_differ"],
        "A has fewer strokes": stroke_counts[0] < stroke_counts[1],
        "B has fewer strokes": stroke_counts[1] < stroke_counts[0],
        "relative to each mark’s size": settings["scale"],
        "Scaling is off": not settings["scale"],
    }.items()


def iterate_score_claims(report, requested):
    settings, weighted = report["settings"], report["scores"]["weighted"]
    no_path, probe_cautions = weighted["b"]["no_path"], weighted["probe"]["cautions"]
    aligned = weighted["b"]["relaxed"] or weighted["b"]
    is_raw, is_zero = settings["resampling"] == "raw", "identical" in probe_cautions
    is_blind, is_clamped = is_zero and settings["speed"] > 0, "time-floor" in probe_cautions
    has_stroke_blocks = settings["stroke_constraint"] and report["traces"]["a"]["strokes"] > 1
    has_window = settings["window"] is not None and no_path != "window"
    yield from ((MESSAGES["adjustments"][code], True) for code in report["adjustments"])
    yield from {
        "others are now in force": DEFAULTS | requested != DEFAULTS,
        "here the strokes do not pair off": no_path == "strokes",
        "shows the comparison with the stroke constraint off": no_path == "strokes",
        "{traces.a.strokes:stroke} against {traces.b.strokes}, no window": no_path == "strokes",
        "here no pairing fits it": no_path == "window",
        "shows the comparison with no window": no_path == "window",
        "Hatched cells": has_window or (has_stroke_blocks and no_path != "strokes"),
        "Rings mark": "speed-spike" in aligned["cautions"],
        "you have chosen raw samples": is_raw,
        "You have chosen to keep them": is_raw,
        "Before comparing, the method replaces": not is_raw,
        "forced 0 under every window": report["scores"]["shape"]["probe"]["score"] == 0,
        "comes from timing alone": not is_zero,
        "neither score can see": is_zero and settings["speed"] == 0,
        "A’s steps are too quick to time": is_blind and is_clamped,
        "with so few points": is_blind and report["finding"]["code"] == "few-points",
        "already moves at an even pace": is_blind and not is_clamped,
    }.items()


def iterate_tracing_claims(report, a, tracing, settings):
    yield "Your tracing will be measured", tracing is None
    if tracing is None:
        return
    repeat, traced = report["finding"], generator.compare(a, tracing, **settings)["finding"]
    scores = [report["scores"]["shape"][side]["score"] for side in ("third", "b")]
    is_relaxed = None in scores
    scores = [traced["shape"], repeat["shape"]] if is_relaxed else scores
    shape, b_shape = (format_value(score, "3") for score in scores)
    pace, b_pace = (int(format_value(finding["pace_percent"], "0")) for finding in (traced, repeat))
    is_timed = repeat["code"] not in UNTIMED_CODES and traced["code"] not in UNTIMED_CODES
    yield from {
        f"closer to A than B is: {shape} against {b_shape}": float(shape) < float(b_shape),
        f"further from A than B is: {shape} against {b_shape}": float(shape) > float(b_shape),
        f"B are level, at {shape}": shape == b_shape,
        f"closer: {pace}% off, against B’s {b_pace}%": is_timed and pace < b_pace,
        f"further: {pace}% off, against B’s {b_pace}%": is_timed and pace > b_pace,
        f"they are level, at {pace}%": is_timed and pace == b_pace,
        "both were paired freely": is_relaxed,
        "pace cannot be ranked": not is_timed,
        "tracing took {traces.third.duration_ms:seconds} seconds": True,
        "another kind of input": len({a["input"], tracing["input"], "unknown"}) == 3,
    }.items()


def iterate_motion_claims(references, tracing, attempt, settings):
    a, *others = references
    leads = [generator.compare(a, other, **settings)["finding"]["lead"] for other in others]
    histogram = get_reference_corpus(a["input"])["motion"][str(len(references))]
    yield "copies of one another", set(leads) == {"copy"}
    yield "not all the same mark", "different-marks" in leads
    yield "An attempt will be placed", attempt is None
    for role, trace in (("tracing", tracing), ("attempt", attempt)):
        if trace is None or set(leads) == {"copy"} or "different-marks" in leads:
            continue
        result = generator.compare_to_references(references, trace)
        rank, above, below = rank_value(histogram, result["score"])
        rank = "replay" if result["is_replay"] else rank
        yield f"Your {role} scores {format_value(result['score'], '2')}.", rank != "replay"
        yield f"Your {role} is a replayed copy", rank == "replay"
        yield f"Of skilled forgeries, {below}% come this close", rank == "close"
        yield f"loose for a repeat. Of skilled forgeries, {below}% come", rank == "between"
        yield f"Of real repeats, {above}% stray this far", rank == "wide"
