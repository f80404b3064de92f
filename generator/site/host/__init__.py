"""A host's own site: its configuration, text, messages and styles."""
