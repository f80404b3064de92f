"""Statistics on the measurements of a study, from single tests to `summary.json`."""
