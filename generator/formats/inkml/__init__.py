"""InkML, the W3C format for digital ink."""
