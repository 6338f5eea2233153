"""Explains a training log: bytes become text, text events, events evidence, and evidence sentences."""
