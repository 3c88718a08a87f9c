"""Running the tasks that have no results yet, side by side, each as soon as what it needs is there.

Only the workers import torch and AllenNLP. They stay, so that the imports are paid for once, and
the encoder's vectors serve every run that a worker does.
"""

import multiprocessing
import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from drsalign.errors import DrsalignError, InputError
from drsalign.experiments.table1.plan import SPLITS, Plan, Task
from drsalign.experiments.table1.results import Record, Results

TRAINING_SHARE = 0.75
"""Of the time of a fine-tuning, roughly. The rest is its scoring."""
SECONDS_BETWEEN_LOGGED_BARS = 30


def remaining_tasks(plan: Plan, results: Results) -> list[Task]:
    """The tasks without cells, and the pretrainings that they start from."""
    unscored = [task for task in plan.tasks() if not task.is_pretraining and not results.has(task)]
    return [task for task in plan.tasks() if task in unscored or task in {Task(other.model) for other in unscored}]


def require_files(plan: Plan, tasks: list[Task], silver: bool) -> None:
    """Refuse now what would otherwise fail hours in."""
    paths: list[Path | None] = [plan.gold(split) for split in SPLITS]
    if any(task.is_pretraining for task in tasks):
        paths += [plan.gold("train"), plan.silver_file() if silver else None]
    for path in paths:
        if path and not path.exists():
            raise InputError(f"{path}: there is no such file. `drsalign download 3.0.0` fetches the official data.")


def run(plan: Plan, results: Results) -> None:
    """Do the remaining tasks. One that fails does not stop those that do not need it, and is raised at the end."""
    waiting = remaining_tasks(plan, results)
    running: dict[Future, Task] = {}
    failures = []
    with _workers(plan) as pool, _progress_bar(_share_done(plan, waiting)) as bar:
        while waiting or running:
            unfinished = {*waiting, *running.values()}
            ready = [task for task in waiting if task.seed is None or Task(task.model) not in unfinished]
            for task in ready[: plan.jobs - len(running)]:
                waiting.remove(task)
                running[pool.submit(_perform, plan, task)] = task
            # The share stays short of 1, or rounding could carry the bar past its total.
            bar.update(max(0.9999 * _share_done(plan, list(unfinished)) - bar.n, 0))
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                task = running.pop(future)
                if error := future.exception():
                    line = f"{task} failed: {error if isinstance(error, DrsalignError) else error.__cause__ or error}"
                    failures.append(str(task))
                    waiting = [other for other in waiting if Task(other.model) != task]
                else:
                    results.add(task, *future.result())
                    line = _summary(task, *future.result())
                bar.write(line, file=sys.stderr)
    if failures:
        raise DrsalignError(f"These failed: {', '.join(failures)}. The workers' logs are in {plan.folder / 'logs'}.")


def _progress_bar(done: float) -> tqdm:
    return tqdm(
        total=1,
        initial=done,
        bar_format="{percentage:3.0f}% |{bar}| {elapsed} spent, {remaining} left",
        smoothing=0,
        miniters=0,
        mininterval=1 if sys.stderr.isatty() else SECONDS_BETWEEN_LOGGED_BARS,
        maxinterval=2 * SECONDS_BETWEEN_LOGGED_BARS,
    )


def _share_done(plan: Plan, unfinished: list[Task]) -> float:
    left = sum(plan.cost(task) * (1 - _progress(plan, task)) for task in unfinished)
    return 1 - left / sum(map(plan.cost, plan.tasks()))


def _progress(plan: Plan, task: Task) -> float:
    """From the file that the trainer's `progress` callback keeps."""
    try:
        trained = float((plan.folder / str(task) / "progress").read_text())
    except FileNotFoundError:
        return 0.0
    return trained if task.is_pretraining else TRAINING_SHARE * trained


def _summary(task: Task, runs: list[Record], settings: Record) -> str:
    dev = [run for run in runs if run["split"] == "dev"]
    figures = [f"dev F1 {100 * run['f1']:.2f}" for run in dev[:1]]
    figures += [f"{run['method']} alignment {100 * (run['alignment_authors'] or 0):.2f}" for run in dev]
    return ", ".join([f"{task}: done in {settings['seconds']} s", *figures])


@contextmanager
def _workers(plan: Plan) -> Iterator[ProcessPoolExecutor]:
    (plan.folder / "logs").mkdir(parents=True, exist_ok=True)
    others = set(multiprocessing.active_children())
    # Spawned, since a forked process cannot use CUDA if anything has touched it before.
    pool = ProcessPoolExecutor(plan.jobs, multiprocessing.get_context("spawn"), _prepare, (plan,))
    try:
        yield pool
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _prepare(plan: Plan) -> None:
    with (plan.folder / "logs" / f"{os.getpid()}.log").open("a") as log:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if (processes := plan.jobs * len(plan.devices)) > 1:
        threads = (os.cpu_count() or 1) // processes if plan.devices[0] == "cpu" else 1
        os.environ.setdefault("OMP_NUM_THREADS", str(max(threads, 1)))
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    # Each update makes tensors of a hundred megabytes, and Linux is slow to hand those out in small pages.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    # A product in bfloat16 is compiled for its shape, and batches have more shapes than oneDNN keeps by default.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")


def _end_with_parent() -> None:
    """A worker that outlived a killed script would write into the folders of the next."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _perform(plan: Plan, task: Task) -> tuple[list[Record], Record]:
    from drsalign.experiments.table1.worker import perform

    return perform(plan, task)
