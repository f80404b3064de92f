"""The command line: commands, their shared options, and console output."""
