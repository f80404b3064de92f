"""ISO/IEC 19794-7 signature records."""
