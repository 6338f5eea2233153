"""Runs the real frameworks on CPU and counts by observation. What it records owes nothing to epochwise."""
