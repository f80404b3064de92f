"""Labelled samples: sources, manifest, loader and diagnostics."""
