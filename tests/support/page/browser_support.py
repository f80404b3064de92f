"""Lint: checks the scripts and styles against MDN's data for the oldest supported browsers.

Features are matched by name. A member is reported only if no interface has a supported member of
that name. `tsc` holds the JavaScript syntax to ES2023, which those browsers support.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import tinycss2

from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.output.browsers import MIN_BROWSER_VERSIONS
from generator.site.js_compaction import compact_js

DATA_PATH = Path("node_modules/@mdn/browser-compat-data/data.json")
#: Vendor-prefixed CSS, and features that only refine the appearance.
OPTIONAL_CSS = re.compile(
    r":?-(moz|webkit)-.*|@page|:details-content|(break-after|forced-color-adjust|overflow-clip-margin"
    r"|contain-intrinsic-height|content-visibility"
    r"|print-color-adjust|rx|text-size-adjust|text-wrap|user-select):.*"
)
#: A name that the project declares: a variable, a function, a field or an object key.
OWN_NAME = re.compile(r"(?:\b(?:const|let|function|get) |\bthis\.|(?<![.\w])(?=\w+\??: ))(\w+)")


def is_supported(feature):
    """Return whether each browser has `feature`, unprefixed, by its oldest supported version."""

    def parse_version(text):
        return tuple(map(int, re.findall(r"\d+", text or ""))) or (sys.maxsize,)

    for browser, version in MIN_BROWSER_VERSIONS.items():
        support = feature["__compat"]["support"][browser]
        if not any(
            parse_version(statement["version_added"]) <= parse_version(version)
            and not statement.keys() & {"prefix", "alternative_name", "flags"}
            for statement in (support if isinstance(support, list) else [support])
        ):
            return False
    return True


def walk_features(tree):
    """Yield the name and the data of each feature below `tree`, at any depth."""
    for name, feature in tree.items():
        if name != "__compat":
            if "__compat" in feature:
                yield name, feature
            yield from walk_features(feature)


def list_unsupported_names(data):
    """Return the spellings, as `list_js_names` and `list_css_names` give them, to report."""
    features = defaultdict(list)
    for owner, interface in (data["api"] | data["javascript"]["builtins"]).items():
        features[owner].append(interface)
        for key, member in interface.items():
            if key != "__compat" and "__compat" in member:
                name = key.removesuffix("_static")
                features[f"{owner}.{name}"].append(member)
                features[f".{name}"].append(member)
    css = data["css"]
    for name, feature in css["properties"].items():
        features[f"{name}:"].append(feature)
        for value, value_feature in walk_features(feature):
            features[f"{name}: {value}"].append(value_feature)
    for pattern, tree in ((":{}", css["selectors"]), ("@{}", css["at-rules"])):
        for name, feature in tree.items():
            features[pattern.format(name)].append(feature)
    for name, feature in walk_features(css["at-rules"]["media"]):
        features[f"@media {name}"].append(feature)
    for name, feature in walk_features(css["types"]):
        features[f"{name}()"].append(feature)
    return {
        name
        for name, candidates in features.items()
        if not any("__compat" not in item or is_supported(item) for item in candidates)
    }


def list_js_names(source):
    code = re.sub(r'"(?:\\.|[^"\\\n])*"', '""', compact_js(source))
    # A one-word member is too often the project's own. `name?.` tests for the feature.
    yield from re.findall(r"(?<!\.\.)\.[a-z]+[A-Z]\w*\b(?!\?\.)", code)
    yield from re.findall(r"\b[A-Z]\w+\.\w+\b(?!\?\.)", code)
    yield from re.findall(r"(?<![.\w])(?:[A-Z]\w+(?=[.(])|[a-z]+[A-Z]\w*(?=\())", code)
    yield from (f".{name}" for name in re.findall(r"(?<![.\w])[a-z]+[A-Z]\w*(?=\()", code))


def list_css_names(nodes):
    for node in nodes:
        if node.type == "declaration":
            yield f"{node.lower_name}:"
            yield from (f"{node.lower_name}: {t.value}" for t in node.value if t.type == "ident")
            yield from (f"{name}()" for name in re.findall(r"([\w-]+)\(", node.serialize()))
        elif node.type in ("at-rule", "qualified-rule"):
            prelude = tinycss2.serialize(node.prelude)
            if node.type == "at-rule":
                yield f"@{node.at_keyword}"
                words = re.findall(r"[\w-]+", prelude)
                yield from (f"@{node.at_keyword} {word}" for word in words)
            else:
                yield from re.findall(r":[\w-]+", prelude.replace("&", ":nesting"))
            yield from list_css_names(tinycss2.parse_blocks_contents(node.content or []))


def main():
    scripts, styles = (
        {path: path.read_text(encoding="utf-8") for path in SITE_SOURCE_DIRECTORY.rglob(pattern)}
        for pattern in ("*.js", "*.css")
    )
    own_names = {f".{name}" for source in scripts.values() for name in OWN_NAME.findall(source)}
    unsupported_names = list_unsupported_names(json.loads(DATA_PATH.read_bytes())) - own_names
    names_by_path = {path: list_js_names(source) for path, source in scripts.items()} | {
        path: list_css_names(tinycss2.parse_stylesheet(source)) for path, source in styles.items()
    }
    errors = [
        f"{path}: {name}"
        for path, names in sorted(names_by_path.items())
        for name in sorted(unsupported_names.intersection(names))
        if not OPTIONAL_CSS.fullmatch(name)
    ]
    if errors:
        sys.exit("\n".join([f"Not supported by all of {MIN_BROWSER_VERSIONS}:", *errors]))


if __name__ == "__main__":
    main()
