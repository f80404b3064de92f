"""Comparison of one questioned sample with known samples."""
