"""How well the confidences in SYSTEM, from `drsalign parse --format json`, tell right clauses from wrong ones."""

import click
import numpy as np
from scipy.stats import mannwhitneyu

from drsalign import formats
from drsalign.scoring import match_clauses


@click.command(help=__doc__)
@click.argument("system")
@click.argument("gold")
def main(system: str, gold: str) -> None:
    rows = []
    for ours, theirs in zip(formats.read(system), formats.read(gold), strict=True):
        matched = dict(match_clauses(ours, theirs).pairs)
        rows += [(c.confidence, i in matched) for i, c in enumerate(ours.clauses) if c.predicate != "REF"]
    confidence, right = (np.array(column) for column in zip(*rows, strict=True))
    area = mannwhitneyu(confidence[right], confidence[~right]).statistic / right.sum() / (~right).sum()
    click.echo(f"Area under the ROC curve: {area:.3f}, over {len(rows):,} clauses other than REF")
    for low, high in (0, 0.5), (0.5, 0.9), (0.9, 0.99), (0.99, 1):
        band = (confidence >= low) & ((confidence < high) | (high == 1))
        click.echo(f"{low} to {high}: {band.mean():.1%} of clauses, {right[band].mean():.1%} right")


if __name__ == "__main__":
    main()
