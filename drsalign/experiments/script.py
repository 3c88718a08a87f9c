"""How a script reports an error."""

import click

from drsalign.errors import DrsalignError, naming_resources


class Script(click.Command):
    """A command that ends with a message, and no traceback, when the input or the machine is at fault."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            with naming_resources():
                return super().invoke(ctx)
        except DrsalignError as error:
            raise click.ClickException(str(error)) from None
