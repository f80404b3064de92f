import pytest

from generator.site.host.config import SiteConfig
from generator.site.page import render_page


@pytest.fixture(scope="session")
def ledger_url(tmp_path_factory):
    """The address of a page with only the opening and the ledger, which settles sooner."""
    path = tmp_path_factory.mktemp("ledger") / "index.html"
    path.write_text(render_page(SiteConfig(sections=("draw", "ledger"))), encoding="utf-8")
    return path.as_uri()
