"""Reproduce Table 1 of Obereder and Recski (2024). See docs/results/table1.md, or pass --help."""

from drsalign.experiments.table1.command import command

if __name__ == "__main__":
    command()
