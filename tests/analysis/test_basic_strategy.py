from collections import defaultdict
from random import Random

import pytest
from attrs import evolve

from cardrules import BLACKJACK, PONTOON, Action, TurnKind
from cardrules.analysis import Cell, Row, basic_strategy, house_edge
from cardrules.analysis._chart.offers import shape_of
from cardrules.presets import CASINO, HAND_HELD, PRESETS
from tests.analysis.cell_changes import CellChanges, improvements
from tests.analysis.small_games import small_rules, small_variant

BY_VALUE = evolve(BLACKJACK, split_on="value")
UP_CARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
LETTERS = {Action.HIT: "H", Action.STAND: "S", Action.DOUBLE: "D", Action.SPLIT: "P"}

# The textbook chart for four to eight decks, S17, double after split.
TEXTBOOK = {
    ("hard", 8): "HHHHHHHHHH",
    ("hard", 9): "HDDDDHHHHH",
    ("hard", 10): "DDDDDDDDHH",
    ("hard", 11): "DDDDDDDDDH",
    ("hard", 12): "HHSSSHHHHH",
    **{("hard", total): "SSSSSHHHHH" for total in range(13, 17)},
    ("hard", 17): "SSSSSSSSSS",
    **{("soft", total): "HHHDDHHHHH" for total in (13, 14)},
    **{("soft", total): "HHDDDHHHHH" for total in (15, 16)},
    ("soft", 17): "HDDDDHHHHH",
    ("soft", 18): "SDDDDSSHHH",
    ("soft", 19): "SSSSSSSSSS",
    **{("pair", value): "PPPPPPPPPP" for value in (1, 8)},
    **{("pair", value): "PPPPPPHHHH" for value in (2, 3, 7)},
    ("pair", 4): "HHHPPHHHHH",
    ("pair", 5): "DDDDDDDDHH",
    ("pair", 6): "PPPPPHHHHH",
    ("pair", 9): "PPPPPSPPSS",
    ("pair", 10): "SSSSSSSSSS",
}


def test_it_is_the_textbook_chart():
    cells = basic_strategy(BY_VALUE).cells
    ours = {
        row: "".join(LETTERS[cells[Cell(Row(*row), up)][0]] for up in UP_CARDS) for row in TEXTBOOK
    }
    assert ours == TEXTBOOK


@pytest.mark.parametrize(
    ("row", "fallback"),
    [
        (Row("pair", 5), Action.HIT),
        (Row("soft", 12), Action.HIT),
        (Row("soft", 18), Action.STAND),
    ],
)
def test_a_player_who_cannot_afford_to_double_has_a_fallback(row, fallback):
    assert basic_strategy(BY_VALUE).cells[Cell(row, "6")][:2] == (Action.DOUBLE, fallback)


def test_pontoon_goes_by_the_number_of_cards():
    cells = basic_strategy(PONTOON).cells
    assert cells[Cell(Row("hard", 16, cards=3), "")][0] is Action.STICK
    assert cells[Cell(Row("hard", 16, cards=4), "")][0] is Action.BUY


def test_early_surrender_is_the_textbook_list():
    cells = basic_strategy(evolve(BY_VALUE, surrender="early")).early_surrender
    hard = {
        up: {row.value for row, dealer in cells if dealer == up and row.kind == "hard"}
        for up in ("10", "A")
    }
    assert hard == {"10": {14, 15, 16}, "A": {5, 6, 7, 12, 13, 14, 15, 16, 17}}


@pytest.mark.parametrize("rules", [CASINO, HAND_HELD], ids=lambda rules: rules.name)
def test_a_sixteen_that_cannot_surrender_stands_against_a_ten(rules):
    """Those are mostly of three cards or more, which have taken small cards out of the shoe."""
    assert basic_strategy(rules)["hard 16", 10] == (Action.SURRENDER, Action.STAND)


def test_split_hands_vote_without_the_pairs_other_card():
    """With the other six out of two decks, A-6 tips this close cell toward doubling."""
    chart = basic_strategy(HAND_HELD)
    assert house_edge(HAND_HELD, chart) < house_edge(
        HAND_HELD, chart.with_cell("soft 17", 2, "hit")
    )


@pytest.mark.parametrize("seed", range(4))
def test_no_chart_beats_the_best_play(seed):
    rules = small_rules(seed)
    assert house_edge(rules, basic_strategy(rules)) >= house_edge(rules) - 1e-12


@pytest.mark.parametrize("seed", range(13))  # In the last, the votes go round in a circle.
def test_no_change_of_one_cell_improves_the_chart(seed):
    rules = small_rules(seed, max_hands=1 + seed % 3)
    if rules.max_hands > 1:  # Or a split might be refused.
        rules = evolve(rules, dealer_natural_takes="all", split_on="rank")
    gains = CellChanges(rules).all_gains()
    assert gains
    assert not improvements(gains)


@pytest.mark.parametrize("seed", range(8))
def test_no_change_of_one_cell_or_answer_improves_the_chart_of_a_variant(seed):
    rules = small_variant(seed, max_hands=1 + seed % 2, dealer_natural_takes="all", split_on="rank")
    changes = CellChanges(rules)
    assert not improvements(changes.all_gains())
    chart = changes.chart
    edge = house_edge(rules, chart)
    for field, kind in (("raises", TurnKind.RAISE), ("redraws", TurnKind.REDRAW)):
        for cell in shape_of(rules, kind).cells():
            other = evolve(chart, **{field: getattr(chart, field) ^ {cell}})
            assert house_edge(rules, other) > edge - 1e-12


SLOW_TO_PRICE = ("switch", "zappit", "double_down_madness")
"""The small variants above stand in for these."""


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", [name for name in PRESETS if name not in SLOW_TO_PRICE])
def test_no_change_in_a_sample_of_close_cells_improves_a_preset(name):
    """A few changes in each column, to the play of the next row. Fallbacks are tried first."""
    changes, random = CellChanges(PRESETS[name]), Random(name)
    cells, close = changes.chart.cells, defaultdict(list)
    for (row, dealer), plays in cells.items():
        for step in (-1, 1):
            beside = cells.get(Cell(row._replace(value=row.value + step), dealer), plays)
            if beside[-1] is not plays[-1]:
                is_fallback = plays[0] is Action.SURRENDER
                order = plays[:is_fallback] + beside
                close[dealer].append((is_fallback, random.random(), Cell(row, dealer), order))
    queues, gains = [sorted(tries) for tries in close.values()], {}
    for _ in range(2 if len(queues) > 1 else 12):
        gains |= changes.gains(dict(queue.pop()[2:] for queue in queues if queue))
    assert min(gains.values()) < 0
    assert not improvements(gains)


def test_rounding_does_not_choose_between_equal_plays():
    # These hands are sure to draw twice, so they can as well buy the fifth card as the fourth.
    chart = basic_strategy(PONTOON)
    for hand in ("hard 6", "soft 14", "soft 15"):
        assert chart[f"{hand} with 3 cards"] == (Action.HIT,)
