"""Features, distance matrices and error rates of handwriting samples. Performs no I/O."""
