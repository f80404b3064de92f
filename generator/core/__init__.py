"""Trace types, validation, settings, errors and messages. Imports no other package."""
