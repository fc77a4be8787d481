"""``simulate``: cutting a run into seeded batches, and adding up what comes back."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing
from hashlib import blake2b
from itertools import accumulate, islice
from random import Random
from uuid import uuid4

from cardrules import Host
from cardrules._rules.table_rules import TableRules
from cardrules._shoe.shuffle import key_from
from cardrules._values.errors import InvalidRules
from cardrules._values.money import AmountLike
from cardrules._values.wording import quoted
from cardrules.analysis._chart import Chart
from cardrules.analysis._model.support import untaught_fields
from cardrules.simulation._counts.counting import Counting
from cardrules.simulation._kernel.run import play_on_kernel
from cardrules.simulation._kernel.support import KERNEL_FIELDS
from cardrules.simulation._results.from_tally import TRACED_ROUNDS, report_of
from cardrules.simulation._results.report import Report
from cardrules.simulation._runs.job import Batch, Job, checked_job, checked_rounds, in_sessions
from cardrules.simulation._runs.ledger import Totals, combined, rounds_dealt
from cardrules.simulation._runs.progression import Progression
from cardrules.simulation._slow_path.on_engine import play_on_engine, running_totals
from cardrules.simulation._strategy.default_strategy import InfiniteDeckStrategy, Strategy
from cardrules.simulation._strategy.numbering import Inexpressible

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


def simulate(
    rules: TableRules,
    *,
    rounds: int,
    seed: int | str | bytes,
    strategy: Strategy | None = None,
    boxes: int = 1,
    bet: AmountLike | None = None,
    side_bets: Mapping[str, AmountLike | None] | None = None,
    counting: Counting | None = None,
    progression: Progression | None = None,
    host: Callable[[Random], Host] | None = None,
    bankroll: AmountLike | None = None,
    session_rounds: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play many rounds, and report the house edge, its standard error and more.

    ``strategy`` is any function from a view to an action. By default it is
    ``basic_strategy(rules)`` or, for rules that have none, one that the report names. A ``Chart``
    is played by the compiled kernel, and your own function by the engine.

    Each of the ``boxes`` stakes ``bet`` and the ``side_bets``, by name. A stake of ``None`` is the
    least that is paid in whole chips. ``boxes`` is rounded up where a bet opens several.

    ``counting`` and ``progression`` each multiply the bet. With a ``bankroll``, which can run out,
    the run is cut into sessions of ``session_rounds`` that each begin with that much.

    ``host`` is called with a seeded ``random.Random``, and makes a ``Host``. That lives for the
    whole run, or for ``session_rounds``. Standard errors need 30 such lives.

    The batches of a run go to ``executor``, if there is one, and the report is the same either
    way. ``progress`` is told the rounds played so far after each. Ctrl-C raises ``Interrupted``.
    """
    rounds = checked_rounds(rounds)
    _check_arguments(seed, executor, progress)
    key = key_from(seed)
    total: Totals | None = None
    try:
        job = checked_job(rules, strategy, boxes, bet, side_bets, counting, progression, host)
        job = in_sessions(job, rounds, bankroll, session_rounds)
        engine_reason = _why_not_kernel(job)
        with closing(_totals_so_far(job, bool(engine_reason), key, rounds, executor)) as totals:
            for total in totals:
                if progress:
                    progress(rounds_dealt(total.tally))
    except KeyboardInterrupt:
        raise Interrupted(None if total is None else report_of(job, total, engine_reason)) from None
    assert total is not None
    return report_of(job, total, engine_reason)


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


def _why_not_kernel(job: Job) -> str | None:
    """Try the kernel on no rounds, which also compiles it once for local workers to load."""
    if job.host is not None:
        return "there is a host"
    if type(job.strategy) not in (Chart, InfiniteDeckStrategy):
        return "the strategy is not a Chart"
    if field := next(untaught_fields(job.rules, KERNEL_FIELDS), None):
        return f"the kernel does not support {field}"
    try:
        play_on_kernel(job, Batch(bytes(32), rounds=0, traced=0))
    except Inexpressible as reason:
        return str(reason)
    return None


def _totals_so_far(
    job: Job, on_engine: bool, key: bytes, rounds: int, executor: Executor | None
) -> Generator[Totals, None, None]:
    size = (ENGINE_BATCH if on_engine else KERNEL_BATCH) // job.boxes
    if job.host is not None and not job.session_rounds:  # One life cannot be shared out.
        yield from running_totals(job, next(_batches(key, rounds, rounds)), every=size)
        return
    size += -size % (job.session_rounds or 1)
    play = play_on_engine if on_engine else play_on_kernel
    with closing(_played(play, job, _batches(key, rounds, size), executor)) as batches:
        yield from accumulate(batches, combined)


def _batches(key: bytes, rounds: int, size: int) -> Iterator[Batch]:
    for number, start in enumerate(range(0, rounds, size)):
        length = min(size, rounds - start)
        traced = max(0, min(length, TRACED_ROUNDS - start))
        yield Batch(blake2b(b"%d" % number, key=key, digest_size=32).digest(), length, traced)


def _played(
    play: Callable[[Job, Batch], Totals],
    job: Job,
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


def _play_for(run: str, play: Callable[[Job, Batch], Totals], job: Job, batch: Batch) -> Totals:
    """Dask merges equal calls into one task. ``run`` keeps those of two equal runs apart."""
    return play(job, batch)
