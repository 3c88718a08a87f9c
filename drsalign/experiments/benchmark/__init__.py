"""Timing every feature, and the parsers against their baselines. docs/speed.md has the results."""
