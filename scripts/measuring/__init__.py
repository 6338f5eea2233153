"""The benchmark's measurements."""
