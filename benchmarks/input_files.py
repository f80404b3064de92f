"""Writes synthetic traces in the formats that the benchmarks read."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from generator.core.trace import Trace
from generator.formats.trace_json import serialize_json

#: The `columns` option for the result of `serialize_bare_table`.
BARE_TABLE_COLUMNS = "x,y,t,stroke"
ISO_XML_TEMPLATE = (
    '<SignatureSignTimeSeries xmlns="http://standards.iso.org/iso-iec/19794/-7/ed-1/amd/1" '
    'xmlns:c="http://standards.iso.org/iso-iec/19794/-1/ed-2/amd/2">'
    "<RepresentationList><Representation><ChannelDescriptionList><DTChannelDescription>"
    "<ScalingValue>1000</ScalingValue></DTChannelDescription></ChannelDescriptionList>"
    "<SamplePointList>{}</SamplePointList></Representation></RepresentationList>"
    "</SignatureSignTimeSeries>"
)


def write_traces(path: Path, traces: Sequence[Trace]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(serialize_json({"traces": list(traces), "settings": {}}), encoding="utf-8")


def serialize_bare_table(trace: Trace) -> str:
    return "".join(f"{x} {y} {t} {stroke}\n" for x, y, t, stroke in _iterate_samples(trace))


def serialize_svc(trace: Trace) -> str:
    """Return a .svc file, with one in-air row after each stroke."""
    rows = []
    for stroke in trace["strokes"]:
        for x, y, t, _ in _iterate_samples({"input": "pen", "strokes": [stroke]}):
            rows.append(f"{x} {y} {t} 1 1200 550 {200 + x % 100}\n")
        rows.append(f"{x} {y} {t + 4} 0 1200 550 0\n")
    return f"{len(rows)}\n{''.join(rows)}"


def serialize_iso_xml(trace: Trace) -> str:
    """Return an ISO/IEC 19794-7 XML record of one stroke, with a sample every 8 ms."""
    return ISO_XML_TEMPLATE.format(
        "".join(
            f"<SamplePoint><PenTipCoord><c:X>{x}</c:X><c:Y>{y}</c:Y></PenTipCoord>"
            "<DTChannel>8</DTChannel></SamplePoint>"
            for x, y, _, _ in _iterate_samples(trace)
        )
    )


def _iterate_samples(trace: Trace) -> Iterator[tuple[int, int, int, int]]:
    """Yield x and y in hundredths of a unit, the time in milliseconds, and the stroke number."""
    for number, stroke in enumerate(trace["strokes"], 1):
        for x, y, t in zip(stroke["x"], stroke["y"], stroke["t"], strict=True):
            yield round(100 * x), round(100 * y), round(t), number
