"""One module per command. Each imports its implementation lazily, so `--help` starts fast."""
