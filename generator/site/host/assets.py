"""Embedding of a host's images and fonts as data URLs."""

import re
from base64 import b64encode
from pathlib import Path
from urllib.parse import unquote

from generator.core.errors import InputError, prefix_errors_with_path
from generator.core.text import quote_text

_MEDIA_TYPES = {
    **{f".{name}": f"image/{name}" for name in ("avif", "gif", "jpeg", "png", "webp")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
    **{f".{name}": f"font/{name}" for name in ("otf", "ttf", "woff", "woff2")},
}


def resolve_asset_path(url: str, directory: Path) -> Path | None:
    """Return the file that `url` names relative to `directory`, or None if it needs no file.

    Raises:
        InputError: `url` is external, or does not name an image or a font.
    """
    if url.lower().startswith(("data:", "#")):
        return None
    if re.match(r"//|[a-z][a-z0-9+.-]*:", url, re.IGNORECASE):
        raise InputError(
            f"The page's policy would block the external resource {quote_text(url)}. "
            "Save it beside this file and give its relative path, so that it is embedded."
        )
    path = directory / unquote(re.split("[?#]", url)[0])
    if path.suffix.lower() not in _MEDIA_TYPES or "\0" in str(path):
        raise InputError(
            f"Expected an image or a font ({', '.join(_MEDIA_TYPES)}), got {quote_text(url)}."
        )
    return path


def embed_asset(url: str, directory: Path) -> str:
    """Return a URL for the same content as `url` that needs no request.

    Raises:
        InputError: `url` is invalid for `resolve_asset_path`, or its file is unreadable.
    """
    path = resolve_asset_path(url, directory)
    if path is None:
        return url
    with prefix_errors_with_path(path):
        content = b64encode(path.read_bytes()).decode()
    return f"data:{_MEDIA_TYPES[path.suffix.lower()]};base64,{content}"
