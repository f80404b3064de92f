"""Parsing that several formats share: text, XML, numbers, flags and metadata."""
