"""Print the motion score's equal error rates against skilled forgers, as a Markdown table."""

from collections.abc import Sequence

from generator.core.reference_data import Group
from generator.matching.verification import VerificationTrial, compute_verification_rates
from generator.study.reference_corpora import Writer
from generator.study.reference_data import load_corpus_arguments

REFERENCE_COUNTS = (2, 3, 5)
#: The remainders of the writer number modulo 2.
WRITER_SETS = {"All": (0, 1), "Tuning (odd)": (1,), "Held out (even)": (0,)}


def format_error_rates(writers: Sequence[Writer], references: range, group: Group) -> str:
    """Return the rate with one threshold, and in parentheses with one threshold per writer."""
    scores = [writer.score_motion(references) for writer in writers]
    rates = compute_verification_rates([VerificationTrial(s[group], s["forger"]) for s in scores])
    return f"{rates['global']:.1f} ({rates['per_writer']:.1f})"


def main() -> None:
    pen_writers, touch_writers = load_corpus_arguments(__doc__)
    headings = [
        f"{name}, {session} session"
        for name in ("MOBISIG", "SVC2004")
        for session in ("same", "later")
    ]
    print(f"| Writers | References | {' | '.join(headings)} |\n{'|---' * 6}|")
    for label, remainders in WRITER_SETS.items():
        touch, pen = (
            [writer for writer in writers if writer.number % 2 in remainders]
            for writers in (touch_writers, pen_writers)
        )
        for count in REFERENCE_COUNTS:
            cells = (
                format_error_rates(touch, range(count), "repeat"),
                format_error_rates(touch, range(count), "later"),
                format_error_rates(pen, range(count), "repeat"),
                format_error_rates(pen, range(0, 2 * count, 2), "later"),
            )
            print(f"| {label} | {count} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
