"""File output: atomic writes, SVG, the HTML document and its CSP, CSV escaping."""
