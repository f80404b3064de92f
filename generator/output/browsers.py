"""The oldest supported browsers, and the guard that keeps a page's script from older ones."""

#: Keyed by the browser names of MDN's compatibility data, against which lint checks the sources.
MIN_BROWSER_VERSIONS = {"chrome": "111", "firefox": "121", "safari": "16.4"}

# `isWellFormed` arrived in Chrome 111 and Safari 16.4, and `:has()` in Firefox 121.
_SUPPORT_CONDITION = '"".isWellFormed && CSS.supports("selector(:has(a))")'


def guard_script(script: str) -> str:
    """Return a classic script that runs `script` in a supported browser, and then records that.

    `css/fallback.css` reads the record.
    """
    return (
        f'"use strict";\nif ({_SUPPORT_CONDITION}) {{\n{script}'
        'document.body.dataset.started = "";\n}\n'
    )
