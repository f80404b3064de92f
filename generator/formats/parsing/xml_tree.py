"""Safe parsing of XML into elements that have line numbers and no namespaces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl, Locator

from generator.core.errors import InputError, create_input_error
from generator.core.trace import MAX_DEPTH
from generator.formats.parsing.columns import Column, parse_required_numbers
from generator.formats.parsing.text import decode_text

#: An opening bracket after any byte-order mark and whitespace, in UTF-8 or UTF-16.
XML_START_PATTERN = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*+<")
#: A declared encoding other than UTF-8 or UTF-16, or UTF-16 with no byte-order mark.
_SELF_DESCRIBED_PATTERN = re.compile(
    rb"""<\?xml[^>]*encoding\s*=\s*["'](?!utf-?(8|16))|<\0|\0<""", re.IGNORECASE
)
_DECLARATION_PATTERN = re.compile(r"\A(\s*+)<\?xml\s[^>]*>")


@dataclass(slots=True, eq=False)
class Element:
    """An element. Its name and attribute names are local names in lower case."""

    name: str
    attributes: dict[str, str]
    line_number: int
    text_chunks: list[str] = field(default_factory=list)
    children: list["Element"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.text_chunks).strip()

    def find_all(self, *names: str) -> Iterator["Element"]:
        """Yield the descendants that have one of `names`, in document order."""
        stack = self.children[::-1]
        while stack:
            element = stack.pop()
            if element.name in names:
                yield element
            stack += reversed(element.children)

    def find(self, name: str) -> "Element | None":
        """Return the first descendant called `name`, if any."""
        return next(self.find_all(name), None)

    def parse_number(self, name: str, text: str) -> float:
        """Return `text`, the value of `name`, as a number, or raise `InputError`."""
        column = Column(name, [text], [self.line_number])
        return parse_required_numbers(column, ".")[0]

    def parse_attribute(self, name: str) -> float | None:
        """Return the numeric attribute `name`, or None if it is absent."""
        return self.parse_number(name, text) if (text := self.attributes.get(name)) else None

    def create_error(self, message: str) -> InputError:
        return InputError(f"Line {self.line_number}: {message}")


class _TreeBuilder(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        #: The open elements, under a placeholder whose only child is the root.
        self.stack = [Element("", {}, 0)]

    def setDocumentLocator(self, locator: Locator) -> None:  # noqa: N802
        self._document_locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        if len(self.stack) > MAX_DEPTH:
            raise create_input_error("too-deep", limit=MAX_DEPTH)
        attributes = {_get_local_name(key): value.strip() for key, value in attrs.items()}
        line_number = self._document_locator.getLineNumber() or 0
        element = Element(_get_local_name(name), attributes, line_number)
        self.stack[-1].children.append(element)
        self.stack.append(element)

    def endElement(self, name: str) -> None:  # noqa: N802
        self.stack.pop()

    def characters(self, content: str) -> None:
        self.stack[-1].text_chunks.append(content)


def parse_xml(data: bytes) -> Element:
    """Return the root element of `data`.

    Raises:
        InputError: The XML is invalid, has a DOCTYPE, or is nested deeper than `MAX_DEPTH`.
    """
    # Imported here because the SAX parser loads urllib, which would slow every other format.
    from defusedxml import DTDForbidden, sax

    if not _SELF_DESCRIBED_PATTERN.match(data):
        # An editor that saves in another encoding leaves the declaration as it was.
        data = _DECLARATION_PATTERN.sub(r"\1", decode_text(data)).encode()
    builder = _TreeBuilder()
    try:
        sax.parseString(data, builder, forbid_dtd=True)
    except InputError:
        raise
    except DTDForbidden:
        raise InputError(
            "The XML has a DOCTYPE, which is not allowed because it can declare entities."
        ) from None
    except SAXParseException as error:
        raise InputError(
            f"Line {error.getLineNumber()}: the file is not valid XML: {error.getMessage()}."
        ) from None
    except (LookupError, ValueError):
        raise InputError("The XML declares an unsupported encoding. Save it as UTF-8.") from None
    return builder.stack[0].children[0]


def _get_local_name(name: str) -> str:
    return name.rpartition(":")[2].lower()
