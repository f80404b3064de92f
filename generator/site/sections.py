"""The sections of the page."""

#: The section anchors, in page order. Each has a file in `content/essay/`.
SECTIONS = (
    "draw",
    "timing",
    "forgery",
    "probe",
    "alignment",
    "corpus",
    "ending",
    "ledger",
    "check",
    "references",
)
