"""The files with which a new site starts."""

import json
import re
from importlib.metadata import distribution
from urllib.parse import urlsplit

from generator.core.errors import InputError
from generator.core.messages import MESSAGES_DIRECTORY
from generator.core.paths import SITE_SOURCE_DIRECTORY
from generator.core.text import quote_text
from generator.site.host.config import CONFIG_NAME
from generator.site.host.files import MESSAGES_NAME, STOCK_CONTENT_DIRECTORY, list_stock_markdown

WORKFLOW_NAME = ".github/workflows/pages.yml"
_TEMPLATE_DIRECTORY = SITE_SOURCE_DIRECTORY / "templates" / "init"
_GIT_URL = re.compile(r"git\+(https?|ssh|git|file)://[\w.~:/@#=&%+-]+", re.ASCII)
_SCP_ADDRESS = re.compile(r"(\w+@[\w.-]+):/?")


def create_site_files(source: str | None, include_content: bool) -> dict[str, str]:
    """Return the text of each file of a new site, by relative path.

    Args:
        source: The git address from which the workflow installs the package. If None, there is no
            workflow.
        include_content: Whether to include copies of the stock text and messages.

    Raises:
        InputError: `source` is not a git address, or contains credentials.
    """
    files = {CONFIG_NAME: (_TEMPLATE_DIRECTORY / CONFIG_NAME).read_text(encoding="utf-8")}
    if source is not None:
        workflow = (_TEMPLATE_DIRECTORY / "pages.yml").read_text(encoding="utf-8")
        files[WORKFLOW_NAME] = workflow.replace("GIT_ADDRESS", _normalize_source(source))
    if include_content:
        for name in list_stock_markdown():
            files[f"content/{name}"] = (STOCK_CONTENT_DIRECTORY / name).read_text(encoding="utf-8")
        files[f"content/{MESSAGES_NAME}"] = "\n".join(
            path.read_text(encoding="utf-8") for path in sorted(MESSAGES_DIRECTORY.glob("*.toml"))
        )
    return files


def find_installed_source() -> str | None:
    """Return the git address and commit from which this copy was installed, if it was."""
    origin = json.loads(distribution("unrepeatable").read_text("direct_url.json") or "{}")
    if origin.get("vcs_info", {}).get("vcs") != "git":
        return None
    fragment = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}{fragment}"


def _normalize_source(source: str) -> str:
    """Return `source` as the `git+` URL that pip expects."""
    url = source.removeprefix("git+")
    if match := _SCP_ADDRESS.match(url):
        url = f"ssh://{match[1]}/{url[match.end() :]}"
    if not _GIT_URL.fullmatch(f"git+{url}"):
        raise InputError(
            "`source` must be a git address, as in https://example.org/unrepeatable.git, "
            f"got {quote_text(source)}."
        )
    parts = urlsplit(url)
    if parts.password or (parts.username and parts.scheme != "ssh"):
        raise InputError("`source` must not contain credentials: the workflow would publish them.")
    return f"git+{url}"
