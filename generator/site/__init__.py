"""Builds self-contained HTML pages from `site_src/`."""
