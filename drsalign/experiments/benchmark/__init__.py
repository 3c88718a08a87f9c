"""Timing every feature, and the parsers against their baselines. docs/results/speed.md has the results."""
