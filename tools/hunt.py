"""The hunt that ``plant_faults.py`` makes in every copy: runs of ``check_rules``, until one fails.

Most faults show in few runs, and checking a run takes far longer than making its calls. So the
calls of many short runs are recorded once, from the original. A copy makes them again, and checks
the runs in which it behaves differently. That only chooses the order: the kit must find the fault.
In between come plain runs, for the faults that leave no trace there.

Run: python tools/hunt.py record FILE, and then on a copy, python tools/hunt.py hunt FILE
"""

import gc
import json
import pickle
import sys
from collections.abc import Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import hypothesis

from cardrules import (
    CustomCard,
    Table,
    TableRules,
    baccarat,
    dumps,
    effects,
    events,
    legal_actions,
    presets,
    view_of,
)
from cardrules.testing import Call, check_machine, check_rules, table_machine, table_rules
from cardrules.testing._machine.replay import SETTINGS

BATCHES = 12
SHORT_RUN = {"transitions": 200, "rounds": 10}

# Random rules seldom have each kind of custom card, or hide the draws of a bet on later cards.
ODD_CARDS = [CustomCard("JS:blank", 0), CustomCard("3C:curse", -3), CustomCard("7H:lucky", [1, 7])]
RANDOM_RULES = [
    table_rules(including="all"),
    table_rules(including="conditions", face_down=True, face_down_draws="all"),
    table_rules(side_bets=["super_sevens"], face_down=True, face_down_draws="all"),
    table_rules(including="all", face_down=True, switch_second_cards=True),
    table_rules(),
    table_rules(face_down=True),
    table_rules(custom_cards=ODD_CARDS),
]
PRESETS = list(presets.PRESETS.values())[::-1]  # Those that use the most rules come first.


class Fee:
    def __init__(self, random: object) -> None:
        pass

    def on_event(self, event: events.Event, table: Table) -> Iterator[effects.Pay]:
        if isinstance(event, events.RoundStarted):
            yield effects.Pay(table.boxes[0].owner, -1, "fee")


class Recording(NamedTuple):
    rules: TableRules
    seed: int
    games: list[tuple[Any, list[Call], int]]
    """Each game's opening, its calls, and their trace in the original."""

    def plays_otherwise(self) -> bool:
        try:
            return any(trace(opening.table(), calls) != due for opening, calls, due in self.games)
        except Exception:
            return True


def trace(table: Table, calls: list[Call]) -> int:
    """A checksum of what the calls do, and now and then of a player's view and a save."""
    seen: list[object] = []
    for number, call in enumerate(calls):
        table = call(table)
        seen += table.last_events, table.bankrolls, legal_actions(table)
        if number % 16 == 15:
            view = view_of(table, next(iter(table.bankrolls), None))
            seen += list(view.unseen.values()), dumps(table if number % 64 == 31 else view)
    return crc32(repr(seen).encode())


def record(rules: TableRules, seed: int) -> Recording:
    """Play the games of a short run, without its checks."""
    games = []

    class Recorder(table_machine(rules, including="all")):
        def on_start(self, table: Table) -> None:
            self._cardrules_session.checks_the_library = False
            self._cardrules_session._probe = lambda probe: None

        def teardown(self) -> None:
            if steps := self._cardrules_session.steps:
                calls = [step for step in steps if isinstance(step, Call)]
                games.append((steps[0], calls, trace(steps[0].table(), calls)))

    check_machine(Recorder, seed=seed, **SHORT_RUN)
    return Recording(rules, seed, games)


def examples_of(strategy: Any, count: int, seed: int = 0) -> list[TableRules]:
    drawn: list[TableRules] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(SETTINGS, max_examples=10 + 4 * count)
    @hypothesis.given(strategy)
    def draw(rules: TableRules) -> None:
        drawn.append(rules)

    draw()
    return drawn[10::4]  # The first are the plainest, and neighbours are often alike.


def record_batches() -> Iterator[bytes]:
    """Each batch has half of the presets, and two sets of rules from each strategy."""
    drawn = [examples_of(strategy, 2 * BATCHES) for strategy in RANDOM_RULES]
    for seed in range(BATCHES):
        chosen = [*chain(*(examples[seed::BATCHES] for examples in drawn)), *PRESETS[seed % 2 :: 2]]
        yield pickle.dumps([record(rules, 100 * seed + n) for n, rules in enumerate(chosen)])


def plain_runs() -> Iterator[dict[str, Any]]:
    for seed, transitions in enumerate((300, 2000, 10_000)):
        run = {"transitions": transitions, "rounds": 10, "seed": seed}
        yield run | {"rules": baccarat.PUNTO_BANCO}
        yield run | {"rules": presets.CASINO, "host": Fee, "transitions": transitions // 10}
        yield from (run | {"rules": rules} for rules in (*RANDOM_RULES, *PRESETS))


def failures(batches: list[bytes]) -> Iterator[str]:
    for batch, plain_run in zip_longest(batches, plain_runs()):
        suspects = filter(Recording.plays_otherwise, pickle.loads(batch) if batch else ())
        short_runs = (SHORT_RUN | {"rules": it.rules, "seed": it.seed} for it in suspects)
        for run in chain(short_runs, [plain_run]):
            try:
                check_rules(**run)
            except AssertionError as error:
                yield str(error)


def spare_the_collector() -> None:
    gc.freeze()
    gc.set_threshold(50_000, 20, 50)


if __name__ == "__main__":
    spare_the_collector()
    task, file = sys.argv[1], Path(sys.argv[2])
    if task == "record":
        file.write_bytes(pickle.dumps(list(record_batches())))
    else:
        for failure in failures(pickle.loads(file.read_bytes())):
            print(json.dumps(failure), flush=True)
            if not sys.stdin.readline():  # A line asks for the next failure.
                break
