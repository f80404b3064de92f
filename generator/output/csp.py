"""The Content-Security-Policy of every generated page."""

from base64 import b64encode
from hashlib import sha256


def build_content_security_policy(script: str, style: str) -> str:
    """Return a policy that allows only the inline `script` and `style`, and no network request."""
    directives = {
        "default-src": "'none'",
        "script-src": _format_hash_source(script) if script else "'none'",
        "style-src": _format_hash_source(style),
        # The icon is a data: URL, so that browsers do not request /favicon.ico.
        "img-src": "data:",
        **({"font-src": "data:"} if "@font-face" in style.lower() else {}),
        # These directives do not fall back to default-src.
        "base-uri": "'none'",
        "form-action": "'none'",
    }
    return "; ".join(f"{name} {sources}" for name, sources in directives.items())


def _format_hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
