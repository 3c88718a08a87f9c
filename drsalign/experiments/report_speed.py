"""How long a browser takes over the HTML pages. Times are CPU seconds of the processes that run pages."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from selenium.webdriver import ActionChains, Keys

from drsalign.experiments.browsers import BROWSERS, Browser
from drsalign.formats.tables import Row
from drsalign.scoring import Evaluation
from drsalign.views.html import comparison_page, page

HEADER = ("Page", "Documents", "MB", "Write", "Browser", "Open", "Next document", "Next page", "Search", "Filter")
_RUNS = 3
_PAINTED = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
_PAGE_PROCESS = re.compile(r"--type=renderer|-contentproc.* tab\b")
"""Chromium's and Firefox's. Their other processes animate the window for as long as a busy machine makes them wait."""
_QUIET = 0.06
"""A browser that takes fewer CPU seconds than this in a second has finished starting, or clearing up."""


def measure(evaluation: Evaluation, sizes: Sequence[int]) -> Iterator[Row]:
    """A row for each kind of page, size and browser. The evaluation's pairs are repeated to make up each size."""
    with TemporaryDirectory() as folder:
        files = {}
        for size in sizes:
            pairs = [pair._replace(position=at) for at, pair in enumerate(islice(cycle(evaluation.pairs), size))]
            kinds = {
                "reading": page(pair.system for pair in pairs),
                "errors": comparison_page(replace(evaluation, pairs=pairs)),
            }
            for kind, pieces in kinds.items():
                path, start = Path(folder) / f"{kind}-{size}.html", time.process_time()
                path.write_text("".join(pieces), encoding="utf-8")
                files[path] = (
                    kind,
                    f"{size:,}",
                    f"{path.stat().st_size / 1e6:.0f}",
                    f"{time.process_time() - start:.1f}",
                )
        for name in BROWSERS:
            with Browser(name) as browser:
                browser.resize(1280, 720)
                for path, cells in files.items():
                    yield *cells, name, *_times(browser, path)


def _times(browser: Browser, path: Path) -> list[str]:
    driver = browser.driver

    def press(*keys: str) -> None:
        ActionChains(driver, duration=0).send_keys(*keys).perform()

    def click(selector: str) -> None:
        browser.run("document.querySelector(arguments[0]).click()", selector)

    actions = [partial(driver.get, path.as_uri()), partial(press, "j"), partial(click, "#later")]
    actions.append(partial(press, "/", "the", Keys.ENTER))
    if path.name.startswith("errors"):
        actions.append(partial(click, "[data-filter=sense]"))
    runs = []
    for _ in range(_RUNS):
        driver.get("about:blank")
        while _cost(browser, partial(time.sleep, 1)) > _QUIET:
            pass
        runs.append([_cost(browser, action) for action in actions])
    cells = [f"{median(times):.2f}" for times in zip(*runs, strict=True)]
    return cells if path.name.startswith("errors") else [*cells, "-"]


def _cost(browser: Browser, action: Callable[[], object]) -> float:
    """Up to the next painted frame."""
    before = _cpu_times(browser)
    action()
    browser.driver.execute_async_script(_PAINTED)
    return sum(seconds - before.get(process, 0) for process, seconds in _cpu_times(browser).items())


def _cpu_times(browser: Browser) -> dict[int, float]:
    times = {}
    for process in psutil.Process(browser.driver.service.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if _PAGE_PROCESS.search(" ".join(process.cmdline())):
                times[process.pid] = sum(process.cpu_times()[:2])
    return times
