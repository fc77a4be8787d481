"""Tags and deviations mean what a counter means by them."""

import warnings

import numpy as np
import pytest
from attrs import evolve

from cardrules import BLACKJACK, PONTOON, InvalidRules, Shoe, deal, new_table, view_of
from cardrules.analysis import Cell, Chart, Row
from cardrules.presets import SNACKJACK
from cardrules.simulation import HI_LO, Counting, Deviation, simulate
from cardrules.simulation._counts.counting import TRUE_COUNTS
from cardrules.simulation._counts.places import charts_by_place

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
def test_a_tag_for_the_ten_alone_warns_and_counts_as_written(ten):
    with pytest.warns(UserWarning, match='J, Q, K will count as 0: write "10-K"') as caught:
        counting = Counting(tags={"5": 1, ten: -1})
    assert caught[0].filename == __file__
    assert {rank for rank, tag in counting.tags.items() if tag} == {"5", "10"}
    with warnings.catch_warnings(action="error"):
        assert Counting(tags={"5": 1, ten: -1, "J-K": 0}) == evolve(counting)


def answer(chart, deviations, cards, count=5):
    at_each_count = charts_by_place(chart, evolve(HI_LO, deviations=deviations))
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
        return repr((counting, found.to_data(), found.risk_of_ruin(number(9), number(100))))

    assert run(np.int8) == run(int)
