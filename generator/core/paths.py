"""Locations of packaged files."""

from pathlib import Path

SITE_SOURCE_DIRECTORY = Path(__file__).parents[2] / "site_src"
