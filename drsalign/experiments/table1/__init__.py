"""Reproducing Table 1 of Obereder and Recski (2024): the runs, their results, and the table."""
