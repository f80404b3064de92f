"""Parser for the XML encoding of ISO/IEC 19794-7. Namespaces vary, so they are ignored."""

from collections.abc import Iterator, Sequence

from generator.formats.iso19794.record import Channel, Record
from generator.formats.parsing.booleans import parse_flags
from generator.formats.parsing.columns import Column, parse_required_numbers
from generator.formats.parsing.xml_tree import Element

#: The channel for each element of a sample point.
_CHANNEL_NAMES = {
    "x": "X",
    "y": "Y",
    "timechannel": "T",
    "tchannel": "T",
    "dtchannel": "DT",
    "fchannel": "F",
    "schannel": "S",
    "pentipstatus": "S",
    "penazimuth": "azimuth",
    "penelevation": "elevation",
}
_DESCRIPTION_SUFFIX = "channeldescription"
#: The channel for each description, by the part of its name before `_DESCRIPTION_SUFFIX`.
_DESCRIBED_CHANNELS = {
    name.removesuffix("channel"): channel for name, channel in _CHANNEL_NAMES.items()
} | {"az": "azimuth", "el": "elevation"}


def parse_xml_records(root: Element) -> Iterator[Record]:
    """Yield a record for each representation under `root`, or raise `InputError`."""
    for representation in root.find_all("representation"):
        if nested := representation.find("representation"):
            raise nested.create_error("a Representation is inside another.")
        if points := list(representation.find_all("samplepoint")):
            yield _parse_representation(representation, points)


def _parse_representation(representation: Element, points: Sequence[Element]) -> Record:
    cells_by_point = [
        {
            _CHANNEL_NAMES.get(element.name, element.name): element.text
            for child in point.children
            for element in child.children or [child]
        }
        for point in points
    ]
    descriptions = {
        _DESCRIBED_CHANNELS[element.name.removesuffix(_DESCRIPTION_SUFFIX)]: element
        for element in representation.find_all(
            *(name + _DESCRIPTION_SUFFIX for name in _DESCRIBED_CHANNELS)
        )
    }
    line_numbers = [point.line_number for point in points]
    names = dict.fromkeys(["X", "Y", *(name for cells in cells_by_point for name in cells)])
    channels = {}
    for name in names | descriptions:
        scale, minimum, maximum = (
            _parse_field(descriptions.get(name), field)
            for field in ("scalingvalue", "minchannelvalue", "maxchannelvalue")
        )
        channels[name] = Channel(scale, minimum, maximum, is_constant=name not in names)
        if name in names and name in _CHANNEL_NAMES.values():
            column = Column(name, [cells.get(name, "") for cells in cells_by_point], line_numbers)
            channels[name].values = (
                [*parse_flags(column, {})] if name == "S" else parse_required_numbers(column, ".")
            )
    return Record(channels, len(points), is_xml=True)


def _parse_field(description: Element | None, name: str) -> float | None:
    element = description.find(name) if description else None
    return element.parse_number(name, element.text) if element and element.text else None
