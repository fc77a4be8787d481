"""Cutting a run of any game into seeded batches, and adding up what comes back."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from hashlib import blake2b
from itertools import accumulate, islice
from typing import Generic
from uuid import uuid4

from attrs import frozen

from cardrules._shoe.shuffle import key_from
from cardrules._values.errors import InvalidRules
from cardrules._values.money import AmountLike
from cardrules._values.wording import quoted
from cardrules.simulation._results.from_tally import TRACED_ROUNDS, report_of
from cardrules.simulation._results.report import Report
from cardrules.simulation._runs.betting import AnyJob, Batch, checked_rounds, in_sessions
from cardrules.simulation._runs.ledger import Totals, combined, rounds_dealt
from cardrules.simulation._slow_path.books import Round, running_totals
from cardrules.simulation._strategy.numbering import TooLargeForKernel

# A batch plays this many boxes, which takes about a tenth of a second on the kernel and under a
# second on the engine. Changing either size changes a seed's report.
KERNEL_BATCH = 2_000_000
ENGINE_BATCH = 5_000

_MAX_PENDING = 1024
"""The most batches that an executor holds: enough for a large cluster, and a bound on memory."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during ``simulate``. ``report`` covers the finished batches, if there were any."""

    def __init__(self, report: Report | None) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return "no batch had finished" if self.report is None else str(self.report)


@frozen(kw_only=True)
class Game(Generic[AnyJob]):
    """The two ways to play a batch of one family of games."""

    on_kernel: Callable[[AnyJob, Batch], Totals]
    """Raises ``TooLargeForKernel`` if the job cannot be put into arrays."""
    engine_rounds: Callable[[AnyJob, Batch], Iterator[Round]]

    def on_engine(self, job: AnyJob, batch: Batch) -> Totals:
        [totals] = running_totals(job, batch, self.engine_rounds(job, batch), every=batch.rounds)
        return totals


def run(
    game: Game[AnyJob],
    make_job: Callable[[], AnyJob],
    *,
    rounds: int,
    seed: int | str | bytes,
    bankroll: AmountLike | None,
    session_rounds: int | None,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
) -> Report:
    """The job is made here, since that can take long enough to be interrupted."""
    rounds = checked_rounds(rounds)
    _check_arguments(seed, executor, progress)
    key = key_from(seed)
    total: Totals | None = None
    try:
        job = in_sessions(make_job(), rounds, bankroll, session_rounds)
        reason = _why_not_kernel(game, job)
        with closing(_totals_so_far(game, job, bool(reason), key, rounds, executor)) as totals:
            for total in totals:
                if progress:
                    progress(rounds_dealt(total.tally))
    except KeyboardInterrupt:
        raise Interrupted(None if total is None else report_of(job, total, reason)) from None
    assert total is not None
    return report_of(job, total, reason)


def _why_not_kernel(game: Game[AnyJob], job: AnyJob) -> str | None:
    """Try the kernel on no rounds, which also compiles it once for local workers to load."""
    try:
        game.on_kernel(job, Batch(bytes(32), rounds=0, traced=0))
    except TooLargeForKernel as reason:
        return str(reason)
    return None


def _check_arguments(seed: object, executor: object, progress: object) -> None:
    if seed is None:
        raise InvalidRules("invalid_seed", "a run needs a seed to be repeatable: pass any int")
    if executor is not None and not hasattr(executor, "submit"):
        raise InvalidRules(
            "invalid_executor",
            f"{quoted(executor)} is not an executor: pass one like ThreadPoolExecutor()",
        )
    if progress is not None and not callable(progress):
        raise InvalidRules(
            "invalid_progress",
            f"progress must be a function that takes the rounds played, not {quoted(progress)}",
        )


def _totals_so_far(
    game: Game[AnyJob],
    job: AnyJob,
    on_engine: bool,
    key: bytes,
    rounds: int,
    executor: Executor | None,
) -> Generator[Totals, None, None]:
    size = (ENGINE_BATCH if on_engine else KERNEL_BATCH) // job.boxes
    if job.host is not None and not job.session_rounds:  # One life cannot be shared out.
        life = next(_batches(key, rounds, rounds))
        yield from running_totals(job, life, game.engine_rounds(job, life), every=size)
        return
    size += -size % (job.session_rounds or 1)
    play = game.on_engine if on_engine else game.on_kernel
    with closing(_played(play, job, _batches(key, rounds, size), executor)) as batches:
        yield from accumulate(batches, combined)


def _batches(key: bytes, rounds: int, size: int) -> Iterator[Batch]:
    for number, start in enumerate(range(0, rounds, size)):
        length = min(size, rounds - start)
        traced = max(0, min(length, TRACED_ROUNDS - start))
        yield Batch(blake2b(b"%d" % number, key=key, digest_size=32).digest(), length, traced)


def _played(
    play: Callable[[AnyJob, Batch], Totals],
    job: AnyJob,
    batches: Iterator[Batch],
    executor: Executor | None,
) -> Generator[Totals, None, None]:
    """Each batch's totals, in order, so that floating-point sums are the same on any executor."""
    if executor is None:
        yield from (play(job, batch) for batch in batches)
        return
    run = uuid4().hex
    pending: deque[Future[Totals]] = deque()
    try:
        while True:
            for batch in islice(batches, _MAX_PENDING - len(pending)):
                pending.append(executor.submit(_play_for, run, play, job, batch))
            if not pending:
                return
            yield pending[0].result()
            pending.popleft()
    finally:
        for future in reversed(pending):
            future.cancel()


def _play_for(
    run: str, play: Callable[[AnyJob, Batch], Totals], job: AnyJob, batch: Batch
) -> Totals:
    """Dask merges equal calls into one task. ``run`` keeps those of two equal runs apart."""
    return play(job, batch)
