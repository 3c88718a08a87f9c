#!/usr/bin/env python
"""Score a system's DRSs against gold. This is `drsalign evaluate`, and takes the same arguments."""

import sys

from drsalign.cli import main

if __name__ == "__main__":
    main(["evaluate", *sys.argv[1:]], prog_name="drsalign")
