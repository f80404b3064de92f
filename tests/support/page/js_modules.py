"""Calls the page's private modules by bundling them with a test entry point."""

import json
import shutil

from generator.core.errors import InputError
from generator.core.messages import load_messages
from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.site.bundler import bundle_modules
from generator.site.js_constants import collect_js_constants


def call_js_function(browser, directory, imports, function, arguments):
    """Return the result of `function`, or its InputError message, for each list in `arguments`."""
    root = shutil.copytree(SITE_SOURCE_DIRECTORY / "js", directory / "js")
    (root / "entry.js").write_text(
        f"""{imports}
import {{ InputError }} from "./core/errors.js";
window.callEach = (text) => JSON.stringify(JSON.parse(text).map((args) => {{
  try {{
    return ({function})(...args);
  }} catch (error) {{
    if (error instanceof InputError) return error.message;
    throw error;
  }}
}}));
"""
    )
    with browser.new_page() as page:
        page.add_script_tag(
            content=bundle_modules(
                ["entry.js"],
                {
                    "core/constants.js": collect_js_constants(),
                    "core/messages.js": {"MESSAGES": load_messages()},
                },
                root,
            )
        )
        return json.loads(page.evaluate("(text) => callEach(text)", json.dumps(arguments)))


def call_python_function(function, *arguments):
    """Return the result of `function`, or its InputError message."""
    try:
        return function(*arguments)
    except InputError as error:
        return str(error)
