"""``baccarat.simulate``."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor

from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._values.money import AmountLike
from cardrules.simulation._baccarat.job import checked_job
from cardrules.simulation._baccarat.kernel import play_on_kernel
from cardrules.simulation._baccarat.on_engine import engine_rounds
from cardrules.simulation._counts.counting import Counting
from cardrules.simulation._harness import Game, run
from cardrules.simulation._results.report import Report
from cardrules.simulation._runs.progression import Progression


def simulate(
    rules: BaccaratRules,
    bets: Mapping[str, AmountLike | None] | None = None,
    *,
    rounds: int,
    seed: int | str | bytes,
    counting: Counting | None = None,
    progression: Progression | None = None,
    bankroll: AmountLike | None = None,
    session_rounds: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play many coups, and report each wager's edge in ``report.wagers``.

    ``bets`` maps each wager to its stake, like ``{"banker": 20, "dragon_7": 1}``. A stake of
    ``None`` is the least that is paid in whole chips, and by default every wager has that. A
    counter bets a wager only from the count that ``side_bets_from`` gives it.

    The main wager is the first of those that are bet most often, with side bets last. A ramp and a
    progression multiply it alone. The other arguments are those of ``simulation.simulate``.
    """
    return run(
        Game(on_kernel=play_on_kernel, engine_rounds=engine_rounds),
        lambda: checked_job(rules, bets, counting, progression),
        rounds=rounds,
        seed=seed,
        bankroll=bankroll,
        session_rounds=session_rounds,
        executor=executor,
        progress=progress,
    )
