"""Resolution of the channels that apply to each InkML `trace`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from generator.core.text import quote_text
from generator.core.trace import MAX_DEPTH
from generator.formats.parsing.xml_tree import Element

#: InkML reserves about twenty channel names.
_MAX_CHANNELS = 32
_REFERENCE_ATTRIBUTES = ("contextref", "inksourceref", "traceformatref")
_CONTEXT_ELEMENTS = ("context", "inksource", "traceformat")


@dataclass(frozen=True)
class Context:
    """What the document states about a trace's points."""

    #: The `channel` elements by upper-case name, in the order of a point's values.
    channels: dict[str, Element]
    #: The number of channels that every point has. The rest are intermittent.
    regular_count: int = 2
    #: Stored units per unit of length or angle, by channel name.
    resolutions: dict[str, float] = field(default_factory=dict)
    sample_rate: float | None = None


#: Values for some of the fields of `Context`.
_Changes = dict[str, Any]
_DEFAULT_FORMAT: _Changes = {
    "channels": {name: Element("channel", {}, 1) for name in "XY"},
    "regular_count": 2,
}


class ContextResolver:
    """Follows a document's references to contexts, ink sources and trace formats."""

    def __init__(self, root: Element) -> None:
        elements = list(root.find_all(*_CONTEXT_ELEMENTS))
        self._definitions = {element.attributes.get("id"): element for element in elements}
        self._cache: dict[Element, _Changes] = {}
        changes = _DEFAULT_FORMAT
        # Programs omit the reference to a document's only format.
        if len(formats := [each for each in elements if each.name == "traceformat"]) == 1:
            source = root.find("inksource")
            changes = changes | self._resolve(source or formats[0]) | self._resolve(formats[0])
        self._initial_context = Context(**changes)

    def generate_traces(
        self, parent: Element, context: Context | None = None
    ) -> Iterator[tuple[Element, Element, Context]]:
        """Yield each `trace` under `parent`, after its ancestor in `parent`, with its context."""
        context = context or self._initial_context
        for child in parent.children:
            if child.name not in (*_CONTEXT_ELEMENTS, "trace", "tracegroup"):
                continue
            changes = self._resolve(child)
            child_context = replace(context, **changes) if changes else context
            if child.name == "trace":
                yield child, child, child_context
            elif child.name == "tracegroup":
                for _, trace, trace_context in self.generate_traces(child, child_context):
                    yield child, trace, trace_context
            else:
                context = child_context

    def _resolve(self, element: Element, depth: int = 0) -> _Changes:
        """Return what `element` states, directly or by reference. Each is resolved only once."""
        if element in self._cache:
            return self._cache[element]
        changes: _Changes = {}
        for attribute in _REFERENCE_ATTRIBUTES:
            name = element.attributes.get(attribute, "").removeprefix("#")
            if name in ("DefaultContext", "DefaultTraceFormat"):
                changes |= _DEFAULT_FORMAT
            elif name and (name not in self._definitions or depth > MAX_DEPTH):
                raise element.create_error(f"the reference {quote_text(name)} cannot be resolved.")
            elif name:
                changes |= self._resolve(self._definitions[name], depth + 1)
        if element.name == "traceformat":
            changes |= _parse_format(element)
        elif element.name == "inksource":
            changes |= _parse_ink_source(element)
        for child in element.children if element.name in ("context", "inksource") else ():
            if child.name in _CONTEXT_ELEMENTS:
                changes |= self._resolve(child, depth + 1)
        return self._cache.setdefault(element, changes)


def _parse_format(trace_format: Element) -> _Changes:
    elements = list(trace_format.find_all("channel"))
    channels = {element.attributes.get("name", "").upper(): element for element in elements}
    if not len(elements) == len(channels) <= _MAX_CHANNELS:
        raise trace_format.create_error(f"expected at most {_MAX_CHANNELS} distinct channel names.")
    intermittent = trace_format.find("intermittentchannels")
    regular_count = len(channels) - (len(intermittent.children) if intermittent else 0)
    return {"channels": channels, "regular_count": regular_count} if channels else {}


def _parse_ink_source(source: Element) -> _Changes:
    resolutions = {
        element.attributes.get("channel", "").upper(): element.parse_attribute("value") or 1
        for element in source.find_all("channelproperty")
        if element.attributes.get("name") == "resolution"
    }
    rate = source.find("samplerate")
    return {"resolutions": resolutions, "sample_rate": rate and rate.parse_attribute("value")}
