"""Checks of what a file gives against what handwriting is like."""
