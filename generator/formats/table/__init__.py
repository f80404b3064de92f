"""Delimited text tables: CSV and TSV."""
