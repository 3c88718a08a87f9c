"""Print the tables of docs/mrs.md."""

import argparse

from drsalign.errors import DrsalignError
from drsalign.experiments.mrs import tables

options = argparse.ArgumentParser(description=__doc__)
options.add_argument("folder", help="holds eng-mrs.jsonl, jpn-mrs.jsonl, cmn-mrs.jsonl and eng-csli.jsonl")
try:
    for line in tables(options.parse_args().folder):
        print(line, flush=True)
except DrsalignError as error:
    options.exit(1, f"{error}\n")
