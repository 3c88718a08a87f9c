"""`python -m drsalign`."""

from drsalign.cli import main

main(prog_name="drsalign")
