"""WordNet 3.0, and a vector for each of its glosses."""

VERSION = 1
"""Rises when either table changes. A model knows synsets by their numbers and vectors, so it must be trained again."""
