"""WordNet 3.0, and a vector for each of its glosses."""
