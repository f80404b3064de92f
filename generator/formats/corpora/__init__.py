"""The formats of public handwriting corpora."""
