"""Tags and deviations mean what a counter means by them."""

from itertools import repeat

import numpy as np
import pytest
from attrs import evolve

from cardrules import BLACKJACK, PONTOON, InvalidRules, Shoe, deal, new_table, view_of
from cardrules.analysis import Cell, Chart, Row
from cardrules.presets import SNACKJACK
from cardrules.simulation import HI_LO, Counting, Deviation, simulate
from cardrules.simulation._counts.counting import TRUE_COUNTS
from cardrules.simulation._counts.deviations import charts_by_band

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize(
    "tags",
    [
        {"2-6": 1, "10-K": -1, "A": -1},
        {"2 - 6": 1, "t-a": -1},
        {"A-K": -1, "2-9": 1, "7-9": 0},
        HI_LO.tags,
    ],
)
def test_a_range_tags_each_of_its_ranks(tags):
    ace_to_king = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1]
    assert list(Counting(tags=tags).tags.values()) == ace_to_king


def test_a_range_that_runs_downwards_is_refused():
    with pytest.raises(InvalidRules, match="lower rank first"):
        Counting(tags={"K-10": -1})


@pytest.mark.parametrize("ten", ["T", "10", 10])
def test_a_ten_covers_the_pictures_unless_one_is_named(ten):
    assert Counting(tags={"2-6": 1, ten: -1, "A": -1}) == HI_LO
    named = Counting(tags={ten: -1, "K": 2})
    assert [named.tags[rank] for rank in ("10", "J", "Q", "K")] == [-1, 0, 0, 2]
    alone = Counting(tags={ten: -1, "J-K": 0})
    assert [rank for rank, tag in evolve(alone).tags.items() if tag] == ["10"]


def test_a_range_that_ends_at_the_ten_covers_the_pictures():
    assert Counting(tags={"9-10": -1}) == Counting(tags={"9-K": -1})


@pytest.mark.parametrize(
    "make",
    [
        lambda: evolve(HI_LO, deviations=repeat(Deviation("hard 12", 3, "stand"))),
        lambda: Deviation("hard 12", 3, repeat("stand")),
        lambda: evolve(HI_LO, ramp=dict.fromkeys(range(10_001), 2)),
    ],
)
def test_an_endless_or_huge_list_is_refused(make):
    with pytest.raises(InvalidRules, match="more than 10,000"):
        make()


def answer(chart, deviations, cards, count=5):
    at_each_count = charts_by_band(chart, evolve(HI_LO, deviations=deviations))
    table = deal(new_table(chart.rules, shoe=Shoe.stacked(cards)), 10)
    return at_each_count[TRUE_COUNTS.index(count)](view_of(table, table.turn.player))


def chart_with(pair, *actions, rules=BLACKJACK, dealer="10"):
    return Chart(rules=rules, cells={Cell(Row("pair", pair), dealer): actions})


def test_a_deviation_on_a_total_includes_the_pair_that_is_played_as_it():
    chart, double = chart_with(5, "hit"), Deviation("hard 10", 10, "double", at_least=4)
    assert [answer(chart, [double], "5S KS 5H 9S", count) for count in (3, 4)] == ["hit", "double"]
    assert answer(chart, [double, Deviation("pair 5", 10, "split")], "5S KS 5H 9S") == "split"
    assert answer(chart, [Deviation("hard 10", 9, "double")], "5S KS 5H 9S") == "hit"


@pytest.mark.parametrize(
    ("actions", "expected"),
    [(["split"], "split"), (["surrender", "split"], "split"), (["double", "split"], "stand")],
)
def test_only_a_pair_that_is_split_keeps_its_play(actions, expected):
    stand = Deviation("hard 16", 10, "stand")
    assert answer(chart_with(8, *actions), [stand], "8S KS 8H 9S") == expected


@pytest.mark.parametrize(("cards", "expected"), [(2, "double"), (3, "hit")])
def test_a_pair_is_a_total_of_two_cards(cards, expected):
    chart = chart_with(1, "hit", rules=PONTOON, dealer="")
    buy = Deviation(f"soft {10 + cards} with {cards} cards", "any", "double")
    assert answer(chart, [buy], "AS 9S AH 9H") == expected


def test_numpy_integers_are_counts():
    def run(number):
        counting = Counting(
            tags={number(2): number(1)},
            ramp={number(1): number(2)},
            insure_from=number(3),
            deviations=[Deviation(number(5), number(3), "hit", at_least=number(0))],
        )
        found = simulate(
            SNACKJACK, rounds=number(100), boxes=number(1), seed=number(1), counting=counting
        )
        risks = found.risk_of_ruin_range(number(9), number(100))
        return repr((counting, found.to_data(), risks))

    assert run(np.int8) == run(int)
