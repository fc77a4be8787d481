"""``simulate``, for the games in which hands are played."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from random import Random

from cardrules import Host
from cardrules._rules.table_rules import TableRules
from cardrules._values.money import AmountLike
from cardrules.simulation._counts.counting import Counting
from cardrules.simulation._harness import Game, run
from cardrules.simulation._kernel.run import play_on_kernel
from cardrules.simulation._results.report import Report
from cardrules.simulation._runs.job import checked_job
from cardrules.simulation._runs.progression import Progression
from cardrules.simulation._slow_path.on_engine import engine_rounds
from cardrules.simulation._strategy.default_strategy import Strategy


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
    return run(
        Game(on_kernel=play_on_kernel, engine_rounds=engine_rounds),
        lambda: checked_job(rules, strategy, boxes, bet, side_bets, counting, progression, host),
        rounds=rounds,
        seed=seed,
        bankroll=bankroll,
        session_rounds=session_rounds,
        executor=executor,
        progress=progress,
    )
