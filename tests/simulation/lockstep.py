"""Playing the engine's cards on the kernel, one round at a time.

With a key of zeros the kernel deals its cards as they lie. Before each round they are put in the
order that the engine drew them, by swaps alone, so a card that the kernel's shoe does not hold is
a failure. When to shuffle, burn, reshuffle the discards or void a round is left to the kernel.
"""

import random
from collections import Counter

import numpy as np
import pytest

from cardrules import Action, Table, TableRules, TurnKind
from cardrules.analysis import Cell, Chart
from cardrules.analysis._chart.cells import columns_of, rows_of
from cardrules.analysis._chart.offers import shape_of
from cardrules.events import HandRedrawn
from cardrules.simulation._kernel import shoe as shoes
from cardrules.simulation._kernel.game_state import new_game_state
from cardrules.simulation._kernel.run import play_rounds
from cardrules.simulation._kernel.tabulate import tabulate
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.betting import Batch
from cardrules.simulation._runs.job import Job
from cardrules.simulation._slow_path.books import EngineLedger
from cardrules.simulation._slow_path.on_engine import engine_rounds

PLAYS = [Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER]


def wild_chart(rules: TableRules, seed: int) -> Chart:
    """A random chart that mostly splits, and so goes where a good one never would."""
    chance = random.Random(seed)
    cells = [Cell(row, column) for row in rows_of(rules) for column in columns_of(rules)]

    def half_of(kind: TurnKind) -> list[Cell]:
        return [cell for cell in shape_of(rules, kind).cells() if chance.random() < 0.5]

    return Chart(
        rules=rules,
        cells={cell: chance.choices(PLAYS, [4, 4, 3, 12, 1], k=4) for cell in cells},
        early_surrender=[cell for cell in cells if chance.random() < 0.2],
        raises=half_of(TurnKind.RAISE),
        redraws=half_of(TurnKind.REDRAW),
        switch_values={cell: chance.randint(-999, 999) for cell in half_of(TurnKind.SWITCH)},
    )


def assert_same_rounds(job: Job, rounds: int, seed: int = 0) -> Counter[str]:
    """Return how often each kind of event, reason and wager came up."""
    lookup = tabulate(job)
    ours, books = (
        ledger.new_tally(job, traced=1),
        EngineLedger(job, ledger.new_tally(job, traced=1)),
    )
    shoe, game = shoes.new_shoe(job, bytes(32)), new_game_state(job, ours.outcomes)
    if shoe.infinite:
        cards = np.tile(shoe.cards, 500)  # The same odds, and room for the longest round.
        shoe = shoe._replace(cards=cards, unshuffled=cards.copy())
    seen: Counter[str] = Counter()
    for played in engine_rounds(job, Batch(b"%d" % seed, rounds, 0)):
        table, shuffled = played.table, played.shuffled
        seen["shoes"] += shuffled
        net, theirs = books.post(played), books.tally()
        arrange(shoe, table, shuffled)
        play_rounds(lookup, shoe, game, ours, 1)

        position = f"{job.rules!r}\n{table}"
        cards = sum(len(hand.cards) for box in table.boxes for hand in box.hands)
        cards += sum(len(event.cards) for event in table.events if isinstance(event, HandRedrawn))
        assert shoe.state["shuffles"] == seen["shoes"], position
        drawn = shoe.state["dealt"] - shoe.state["round_start"]
        assert drawn == cards + len(table.dealer.cards), position
        assert ours.round_nets[0] == pytest.approx(net, rel=1e-12, abs=1e-9), position
        assert ours.outcomes.tolist() == theirs.outcomes.tolist(), position
        assert ours.totals.tolist() == theirs.totals.tolist(), position
        seen["sat out"] += played.stakes.sits_out
        seen.update(type(event).__name__ for event in table.events)
        seen.update(word for result in table.results for word in (result.reason, result.wager))
    np.testing.assert_allclose(ours.accounts.tolist(), theirs.accounts.tolist(), 1e-9, 1e-9)
    return seen


def arrange(shoe: shoes.Shoe, table: Table, shuffled: bool) -> None:
    """Lay the shoe out so that it deals next the round that this table has played."""
    state, size = table._state, len(shoe.cards)
    order = state.source.order(state.position)[: state.position]
    if shoe.infinite:
        shoe.unshuffled[: len(order)] = list(order)
        return
    start = 0 if shuffled else state.round_start
    _put(shoe.cards, order[start:size], list(range(start, size)))
    if len(order) > size:
        shoes.count_band(shoe, 0, 0)  # Count the discards before they are moved.
        _put(shoe.cards, order[size:], _discards_in_dealing_order(shoe, start))


def _discards_in_dealing_order(shoe: shoes.Shoe, round_start: int) -> list[int]:
    trial = shoe._replace(cards=np.arange(len(shoe.cards)), state={"round_start": round_start})
    shoes._reshuffle_discards(trial)
    return trial.cards[trial.state["dealt"] :].tolist()


def _put(cards: np.ndarray, wanted: bytes, places: list[int]) -> None:
    rest = cards[places].tolist()
    for card in wanted:
        rest.remove(card)
    cards[places] = [*wanted, *rest]
