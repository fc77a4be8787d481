"""Simulating for a command: on every core, with a progress bar, and for a sensible time."""

import logging
import os
import re
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from multiprocessing import get_context
from typing import TYPE_CHECKING, Any

import click

from cardrules import TableRules
from cardrules._cli.common.terminal import new_console
from cardrules._values.wording import quoted

if TYPE_CHECKING:
    from cardrules.baccarat import BaccaratRules
    from cardrules.simulation import Report

_ROUNDS_ON_THE_ENGINE = 100_000
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def count_of(text: str) -> int:
    """Read a count as people write large ones: 2500000, 2,500,000, 2.5m or 2.5e6."""
    digits = r"(?:[0-9]{1,18}|[0-9]{1,3}(?:[,_][0-9]{3}){1,5})(?:\.[0-9]{1,9})?(?:e[0-9]{1,2})?"
    match = re.fullmatch(rf"({digits})([kmb]?)", text.lower())
    if re.fullmatch(r"[0-9]+\.000", text):
        whole = text.partition(".")[0]
        raise click.BadParameter(f"{quoted(text)} could be misread: type {whole}000 or {whole}")
    count = Decimal(match[1].replace(",", "")) * _SUFFIXES[match[2]] if match else Decimal(0)
    if count < 1 or count != int(count):
        raise click.BadParameter(
            f"{quoted(text)} is not a count of 1 or more: write it like 50000 or 10m"
        )
    return int(count)


def rounds_for(rules: "TableRules | BaccaratRules", usual: int, **how: Any) -> int:
    """Return the usual number of rounds, or far fewer if the kernel cannot play the run."""
    with _log_shown():
        trial = _simulate(rules, rounds=1, seed=0, **how)
    return usual if trial.ran_on == "kernel" else _ROUNDS_ON_THE_ENGINE


def run(
    rules: "TableRules | BaccaratRules", rounds: int, cores: int | None = None, **how: Any
) -> "Report":
    with (
        _progress_bar(rounds) as progress,
        _log_shown(),
        _executor(cores or _cores(), how.get("host")) as executor,
    ):
        return _simulate(rules, rounds=rounds, executor=executor, progress=progress, **how)


def _simulate(rules: "TableRules | BaccaratRules", **how: Any) -> "Report":
    from cardrules import baccarat, simulation

    if isinstance(rules, TableRules):
        return simulation.simulate(rules, **how)
    return baccarat.simulate(rules, **how)


def _executor(cores: int, host: object) -> Executor:
    """Threads are enough for the kernel, which releases the GIL. A host's lives need processes."""
    if cores == 1 or not isinstance(host, type):  # A function may not pickle.
        return ThreadPoolExecutor(cores)
    leave_ctrl_c_to_us = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    return ProcessPoolExecutor(cores, get_context("spawn"), leave_ctrl_c_to_us)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _progress_bar(rounds: int) -> Iterator[Callable[[int], None]]:
    from rich.progress import Progress

    console = new_console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Preparing", total=None)
        yield lambda played: bar.update(task, description="Playing", total=rounds, completed=played)


@contextmanager
def _log_shown() -> Iterator[None]:
    """Put what the simulator logs, such as that it is compiling, on standard error."""
    log, handler = logging.getLogger("cardrules.simulation"), logging.StreamHandler()
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
