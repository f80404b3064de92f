"""Bundles ES modules into one unminified script without comments.

All modules share one scope, which makes the script smaller: top-level names must be unique.
The supported syntax is `import { a, b } from "./x.js";` and
`export [async] function | const | class name`. Any other import or export is an error.
"""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path
from typing import Any

from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.site.js_compaction import compact_js

_IMPORT = re.compile(
    r'^import \{(?P<names>[\w\s,]+)\} from "(?P<specifier>\.[^"]+\.js)";\n', re.MULTILINE
)
_EXPORT = re.compile(
    r"^export (?P<declaration>(?:(?:async )?function\*?|const|class) (?P<name>\w+))", re.MULTILINE
)
_DECLARATION = re.compile(r"^(?:(?:async )?function\*?|const|let|class) (\w+)", re.MULTILINE)
_UNSUPPORTED_SYNTAX = re.compile(r"^\s*(?:import|export)\b.*|\bimport\s*[(.].*", re.MULTILINE)
_MESSAGE_TABLE = re.compile(r"\bMESSAGES\b(?:\s*\.(?P<table>\w+))?")
#: These sequences change where an HTML parser ends a script element.
_UNSAFE_HTML = re.compile(r"</script|<!--", re.IGNORECASE)


class BundleError(Exception):
    """A module cannot be bundled. The message names the module."""


def bundle_modules(
    entry_modules: Sequence[str],
    data_modules: Mapping[str, Mapping[str, Any]],
    root_directory: Path = SITE_SOURCE_DIRECTORY / "js",
) -> str:
    """Return a script that runs `entry_modules` in order, each after its dependencies.

    A banner comment with the module's name precedes each module. Generated modules come first,
    with only the exports that are imported and the tables of `MESSAGES` that the sources name.

    Args:
        entry_modules: The entry points, as POSIX paths relative to `root_directory`.
        data_modules: Generated modules: for each path, its JSON-serializable exports by name.
        root_directory: The directory of the source modules.

    Raises:
        BundleError: A module or export is missing, imports are circular, two modules declare
            the same name, or a module contains unsupported syntax or text that is unsafe in an
            inline script.
    """
    export_names = {name: list(exports) for name, exports in data_modules.items()}
    imported_names: dict[str, set[str]] = defaultdict(set)
    table_names: set[str] = set()
    bodies: dict[str, str] = {}

    def add_module(name: str, importers: tuple[str, ...]) -> None:
        import_chain = (*importers, name)
        if name in importers:
            raise BundleError(f"Circular import: {' -> '.join(import_chain)}")
        if name in export_names:
            return

        def resolve_import(statement: re.Match[str]) -> str:
            dependency = posixpath.normpath(
                posixpath.join(posixpath.dirname(name), statement["specifier"])
            )
            add_module(dependency, import_chain)
            names = [item.strip() for item in statement["names"].split(",") if item.strip()]
            if missing_names := sorted(set(names) - set(export_names[dependency])):
                raise BundleError(
                    f"{name}: {dependency} does not export {', '.join(missing_names)}"
                )
            imported_names[dependency].update(names)
            return ""

        source = _read_module(root_directory, import_chain)
        body = _EXPORT.sub(r"\g<declaration>", _IMPORT.sub(resolve_import, source))
        if match := _UNSUPPORTED_SYNTAX.search(body):
            raise BundleError(f"{name}: expected a named import or export, got {match[0].strip()}")
        if match := _UNSAFE_HTML.search(body):
            raise BundleError(f"{name}: {match[0]} is not allowed in an inline script")
        export_names[name] = [export["name"] for export in _EXPORT.finditer(source)]
        table_names.update(_find_message_tables(name, body))
        bodies[name] = body

    for entry_module in entry_modules:
        add_module(entry_module, ())
    data_bodies = {
        name: _render_data_module(exports, imported_names[name], table_names)
        for name, exports in data_modules.items()
        if name in imported_names
    }
    return _join_modules(data_bodies | bodies)


def _join_modules(bodies: Mapping[str, str]) -> str:
    """Return the module `bodies`, by path, in one function scope."""
    declaring_modules: dict[str, str] = {}
    for module_name, body in bodies.items():
        for name in _DECLARATION.findall(body):
            if (first := declaring_modules.setdefault(name, module_name)) != module_name:
                raise BundleError(f"{module_name}: {name} is already declared in {first}")
    modules = "\n".join(f"// ---- {name}\n{body.strip()}\n" for name, body in bodies.items())
    return f"(() => {{\n{modules}}})();\n"


def _find_message_tables(module_name: str, source: str) -> Iterator[str]:
    for match in _MESSAGE_TABLE.finditer(source):
        if not match["table"]:
            raise BundleError(f"{module_name}: expected MESSAGES to be followed by .TABLE")
        yield match["table"]


def _read_module(root_directory: Path, import_chain: tuple[str, ...]) -> str:
    """Return the source of the last module in `import_chain`, without comments."""
    name = import_chain[-1]
    path = root_directory / name
    if not path.is_file():
        raise BundleError(f"Module not found: {' -> '.join(import_chain)}")
    try:
        return compact_js(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise BundleError(f"{name}: {error}") from None


def _render_data_module(
    exports: Mapping[str, Any], imported_names: Set[str], table_names: Set[str]
) -> str:
    """Return declarations of the imported `exports`, with only `table_names` in `MESSAGES`."""
    source = ""
    for name, value in exports.items():
        if name == "MESSAGES":
            value = {key: table for key, table in value.items() if key in table_names}
        if name in imported_names:
            source += (
                f"const {name} = {json.dumps(value, separators=(',', ':'), allow_nan=False)};\n"
            )
    return source.replace("<", r"\u003c")
