"""Draw Figure 2 of Obereder and Recski (2024) for any sentence. See docs/guides/paper.md, or pass --help."""

import click

from drsalign.experiments.script import Script


@click.command(cls=Script)
@click.argument("text")
@click.argument("archives", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@click.option("-o", "--output", required=True, help="A .png or .svg file.")
@click.option("--encoder", help="A Hugging Face name or a local folder, in place of the one trained with.")
def command(text: str, archives: tuple[str, ...], output: str, encoder: str | None) -> None:
    """Draw the attention of each of ARCHIVES, models of the paper's parser, over TEXT."""
    from drsalign.experiments.attention import attention_panel
    from drsalign.views.heatmap import write_heatmap

    write_heatmap([attention_panel(archive, text, encoder) for archive in archives], output)


if __name__ == "__main__":
    command()
