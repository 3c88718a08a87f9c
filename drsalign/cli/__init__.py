"""The `drsalign` command. Each subcommand is the `command` of the module with its name.

Those modules import their heavy dependencies when they run, so that `--help` starts at once.
"""

import errno
import gc
import io
import signal
import sys
from importlib import import_module
from typing import Any

import click

from drsalign.errors import DrsalignError

COMMANDS = ["parse", "align", "evaluate", "check", "convert", "report", "download", "export", "mrs"]


class Commands(click.Group):
    """Loads a subcommand when it is asked for, and turns our errors into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        # DRSs are many small objects with no cycles, which the collector would otherwise walk again and again.
        gc.set_threshold(100_000)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        # Being told to stop is handled as Ctrl-C is, so that half-written output is removed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except DrsalignError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly when the reader of a pipe has gone.
            if error.errno == errno.ENOSPC:
                sys.stdout = io.StringIO()  # Python would try the full disk again as it exits.
            raise click.ClickException(str(error)) from None
        return result


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="drsalign")
def main() -> None:
    """Parse text into Discourse Representation Structures, with every clause tied to its words."""
