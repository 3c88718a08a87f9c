"""The `drsalign` command. Each subcommand is the `command` of the module with its name.

Those modules import their heavy dependencies when they run, so that `--help` starts at once.
"""

import gc
import io
import signal
import sys
from importlib import import_module
from typing import Any

import click

from drsalign.errors import DrsalignError, ResourceError, naming_resources
from drsalign.machine import COLLECT_EVERY

COMMANDS = ["parse", "align", "evaluate", "check", "convert", "report", "download", "export", "mrs"]


class Commands(click.Group):
    """Loads a subcommand when it is asked for, and turns our errors into messages."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # On Windows, click would take a text such as "~900 people came." or "Who?" for a path, and expand it.
        kwargs["windows_expand_args"] = False
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(COLLECT_EVERY)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        # Being told to stop is handled as Ctrl-C is, so that half-written output is removed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with naming_resources():
                result = super().invoke(ctx)
                sys.stdout.flush()
        except ResourceError as error:
            if isinstance(error.__cause__, BrokenPipeError):
                raise error.__cause__ from None  # click ends quietly when the reader of a pipe has gone.
            sys.stdout = io.StringIO()  # Python would try a full disk again as it exits.
            raise click.ClickException(str(error)) from None
        except DrsalignError as error:
            raise click.ClickException(str(error)) from None
        return result


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="drsalign")
def main() -> None:
    """Parse text into Discourse Representation Structures, with every clause tied to its words."""
