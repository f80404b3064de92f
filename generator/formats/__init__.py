"""Readers and writers of trace files. `reading` is the entry point."""
