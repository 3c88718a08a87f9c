"""The command line of scripts/reproduce_table1.py."""

import re
from pathlib import Path

import click

from drsalign.errors import InputError
from drsalign.experiments.script import Script
from drsalign.experiments.table1 import protocol, render
from drsalign.experiments.table1.plan import BUDGETS, METHODS, Plan
from drsalign.experiments.table1.results import Results
from drsalign.experiments.table1.silver import make_silver
from drsalign.formats.files import write_whole

PUBLISHED_RESULTS = Path("data/results/table1.json")
"""Only `--table-only` reads them, and no run writes here unless it is told to."""

_PATH = click.Path(path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(cls=Script)
@click.option("--budget", type=click.Choice(list(BUDGETS)), help="[default: paper; with --make-silver, cpu]")
@click.option("--method", "methods", type=click.Choice(METHODS), multiple=True, help="Run only this. May be repeated.")
@click.option(
    "--device", help="cpu, cuda or cuda:N; several, with commas, for distributed training. [default: any GPU]"
)
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True, help="How many runs go side by side.")
@click.option("--data", type=_PATH, default="data/pmb", show_default=True, help="The folder that holds 3.0.0.")
@click.option("--encoder", help="A Hugging Face name or a local folder, in place of the budget's.")
@click.option("--silver", type=_FILE, help="An aligned DRS file to pretrain on, in place of the budget's silver.")
@click.option("--glove", type=_FILE, help="A GloVe text file to start the target embeddings from, as the paper does.")
@click.option("--runs", type=_PATH, help="The folder for models and logs. [default: runs/table1-BUDGET]")
@click.option("--results", type=_PATH, help="The JSON file of results. [default: RUNS/table1.json]")
@click.option("--make-silver", "silver_only", type=_PATH, help="Only write the budget's model-labelled silver here.")
@click.option("--table-only", is_flag=True, help="Run nothing. Print your results, or else the published ones.")
@click.option("--format", "shown", type=click.Choice(["markdown", "latex", "json"]), default="markdown")
def command(
    budget: str | None,
    methods: tuple[str, ...],
    device: str | None,
    jobs: int,
    data: Path,
    encoder: str | None,
    silver: Path | None,
    glove: Path | None,
    runs: Path | None,
    results: Path | None,
    silver_only: Path | None,
    table_only: bool,
    shown: str,
) -> None:
    """Reproduce Table 1 of Obereder and Recski (2024). Started again, it carries on where it stopped.

    Run it from the top of the checkout. The table is printed, and written beside the results as .md and .tex.
    """
    if not Path("configs/table1.jsonnet").exists():
        raise click.UsageError("Run this from the top of the checkout, where configs/ is.")
    planned = budget or ("cpu" if silver_only else "paper")
    folder = runs or Path(f"runs/table1-{planned}")
    path = results or folder / "table1.json"
    if table_only:
        if (runs or results) and not path.exists():
            raise InputError(f"{path}: there is no such file, so no run has put results there.")
        saved = Results(path if path.exists() else PUBLISHED_RESULTS, budget)
        click.echo(f"Nothing was run. These are the results stored in {saved.path}.", err=True)
    else:
        plan = Plan(planned, folder, data, methods or METHODS, _devices(device), jobs, encoder, silver, glove)
        if silver_only:
            make_silver(plan, silver_only)
            return
        saved = Results(path, planned)
        _run(plan, saved)
        for suffix, table in ((".md", render.markdown), (".tex", render.latex)):
            with write_whole(path.with_suffix(suffix)) as file:
                file.write(table(saved))
    click.echo({"markdown": render.markdown, "latex": render.latex, "json": Results.as_json}[shown](saved), nl=False)


def _devices(option: str | None) -> tuple[str, ...]:
    if option is None:
        import torch

        return ("cuda:0" if torch.cuda.is_available() else "cpu",)
    devices = tuple("cuda:0" if name == "cuda" else name for name in option.replace(" ", "").split(","))
    if set(devices) != {"cpu"} and not all(re.fullmatch(r"cuda:\d+", name) for name in devices):
        raise click.BadParameter("give cpu, cuda, or a list such as cuda:0,cuda:1.", param_hint="--device")
    return devices


def _run(plan: Plan, results: Results) -> None:
    if done := [str(task) for task in plan.tasks() if results.has(task)]:
        click.echo(f"Not run now, since {results.path} already has their results: {', '.join(done)}.", err=True)
    if not (tasks := protocol.remaining_tasks(plan, results)):
        return
    own_silver = plan.budget == "cpu" and plan.silver is None
    protocol.require_files(plan, tasks, silver=not own_silver)
    for folder in (plan.folder, results.path.parent):
        folder.mkdir(parents=True, exist_ok=True)
    silver = plan.silver_file()
    if own_silver and silver and not silver.exists() and any(task.is_pretraining for task in tasks):
        click.echo(f"Making {silver} with the default parser.", err=True)
        make_silver(plan, silver)
    protocol.run(plan, results)
