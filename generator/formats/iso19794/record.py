"""Binary parser for ISO/IEC 19794-7:2007 full-format records."""

import struct
from dataclasses import dataclass, field
from io import BytesIO

from generator.core.errors import InputError
from generator.core.text import quote_text

FORMAT_IDENTIFIER = b"SDI\0"
_VERSION = b" 10\0"
#: In the order of their inclusion bits, most significant first.
_CHANNEL_NAMES = (
    *("X", "Y", "Z", "VX", "VY", "AX", "AY", "T", "DT", "F", "S", "TX", "TY"),
    *("azimuth", "elevation", "rotation"),
)
_FIELD_FLAGS = {"scale": 0x80, "minimum": 0x40, "maximum": 0x20, "mean": 0x10, "deviation": 0x08}
_CONSTANT_FLAG = 0x04
_SIGNED_OFFSET = 32_768


@dataclass
class Channel:
    """A channel's description and its stored, unscaled values."""

    scale: float | None
    minimum: float | None
    maximum: float | None
    #: A constant channel occupies no bytes in the samples, so its `values` is empty.
    is_constant: bool
    values: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Record:
    channels: dict[str, Channel]
    sample_count: int
    has_extended_data: bool = False
    #: The number of bytes after the record, or 0 if that is less than the size of one sample.
    trailing_byte_count: int = 0
    is_xml: bool = False


def parse_record(data: bytes) -> Record:
    """Return the record at the start of `data`, which begins with `FORMAT_IDENTIFIER`.

    Raises:
        InputError: The record is truncated, has another version, or lacks X and Y.
    """
    stream = BytesIO(data[len(FORMAT_IDENTIFIER) :])
    if (version := _read_header_bytes(stream, len(_VERSION))) != _VERSION:
        version_text = quote_text(version.rstrip(b"\0").decode("latin-1"))
        raise InputError(
            f"The record is ISO/IEC 19794-7 version {version_text}. Only the 2007 edition "
            '(version " 10") is supported in binary. Later editions are read only as XML.'
        )
    inclusion_bits = _read_unsigned(stream, 2)
    channels = {
        name: _read_channel_description(stream)
        for index, name in enumerate(_CHANNEL_NAMES)
        if inclusion_bits & (0x8000 >> index)
    }
    stored_names = [name for name, channel in channels.items() if not channel.is_constant]
    if stored_names[:2] != ["X", "Y"]:
        raise InputError("The record has no X and Y channels.")
    _reserved, body_flags, sample_count = (_read_unsigned(stream, size) for size in (1, 1, 3))
    has_extended_data = bool(body_flags)
    body = stream.read()
    layout, trailing_byte_count = _detect_sample_layout(
        stored_names, sample_count, body, has_extended_data
    )
    samples = list(layout.iter_unpack(body[: sample_count * layout.size]))
    for index, name in enumerate(stored_names):
        offset = _SIGNED_OFFSET if name in ("X", "Y") else 0
        channels[name].values = [sample[index] - offset for sample in samples]
    if trailing_byte_count < layout.size:
        trailing_byte_count = 0
    return Record(channels, sample_count, has_extended_data, trailing_byte_count)


def _read_channel_description(stream: BytesIO) -> Channel:
    flags = _read_unsigned(stream, 1)
    fields = {
        name: _read_unsigned(stream, 2) for name, flag in _FIELD_FLAGS.items() if flags & flag
    }
    scale = None
    if "scale" in fields:
        exponent, mantissa = divmod(fields["scale"], 2048)
        scale = (1 + mantissa / 2048) * 2.0 ** (exponent - 16)
    is_constant = bool(flags & _CONSTANT_FLAG)
    return Channel(scale, fields.get("minimum"), fields.get("maximum"), is_constant)


def _detect_sample_layout(
    channel_names: list[str], sample_count: int, body: bytes, has_extended_data: bool
) -> tuple[struct.Struct, int]:
    """Return the sample layout that leaves the fewest trailing bytes, and their count.

    The S channel has one byte per sample, but some encoders write two.
    """
    candidates = []
    for switch_code in "BH":
        codes = (switch_code if name == "S" else "H" for name in channel_names)
        layout = struct.Struct(">" + "".join(codes))
        end = sample_count * layout.size
        if has_extended_data:
            end += 2 + int.from_bytes(body[end : end + 2])
        if end <= len(body):
            candidates.append((layout, len(body) - end))
    if not candidates:
        suffix = " and extended data" if has_extended_data else ""
        raise InputError(
            f"The record is truncated: {len(body):,} bytes cannot hold its "
            f"{sample_count:,} samples{suffix}."
        )
    return min(candidates, key=lambda candidate: candidate[1])


def _read_header_bytes(stream: BytesIO, byte_count: int) -> bytes:
    if len(data := stream.read(byte_count)) < byte_count:
        raise InputError("The record is truncated inside its header.")
    return data


def _read_unsigned(stream: BytesIO, byte_count: int) -> int:
    return int.from_bytes(_read_header_bytes(stream, byte_count))
