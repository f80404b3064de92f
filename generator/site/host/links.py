"""Validation of the links from a host's Markdown to anchors in the page."""

import re
from collections.abc import Mapping
from html import unescape
from urllib.parse import unquote

from generator.site.host.source_file import SourceFile, describe_unknown_name


def validate_anchor_links(page_html: str, host_markdown: Mapping[str, SourceFile]) -> None:
    """Raise `InputError` if a host's file links to an anchor that `page_html` lacks."""
    markup = unescape(page_html.rpartition("<script>")[0])
    anchors = ["top", *re.findall(r"""<[^<>]+ (?:id|name)=["']?([^\s"'>]+)""", markup)]
    # A fragment with "=" chooses settings.
    for fragment in re.findall(r"""<a [^<>]*href=["']#([^"'=]+)["']""", markup):
        anchor = unquote(fragment)
        for file in host_markdown.values() if anchor not in anchors else ():
            if line_number := file.find_line(f"#{anchor}", f"#{fragment}"):
                raise file.create_error(
                    line_number, describe_unknown_name("anchor", anchor, anchors)
                )
