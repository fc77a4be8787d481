"""Counts worked by hand."""

from fractions import Fraction

import pytest
from attrs import evolve

from cardrules import BLACKJACK, InvalidRules
from cardrules.analysis import Chart
from cardrules.simulation import HI_LO, Counting, Deviation
from cardrules.simulation._counts.bands import band_of, band_starts, scale_of
from cardrules.simulation._counts.deviations import charts_by_band

KO = Counting(tags={"2-7": 1, "10-A": -1}, initial_running_count=-20)


def count_with(counting, unseen_tags, unseen_cards):
    band = band_of(scale_of(BLACKJACK, counting), unseen_tags, unseen_cards)
    return band_starts(counting)[band]


@pytest.mark.parametrize(
    ("running", "unseen", "expected"), [(6, 156, 2), (5, 156, 1), (-1, 156, -1), (9, 0, 20)]
)
def test_the_true_count_rounds_down(running, unseen, expected):
    assert count_with(HI_LO, -running, unseen) == expected


@pytest.mark.parametrize(
    ("part", "unseen", "expected"),
    [
        (None, 117, 8),  # 18 over 2¼ decks.
        (0.25, 122, 8),
        (0.5, 116, 9),
        (0.5, 117, 7),
        (1, 129, 9),
        (1, 130, 6),
        (1, 20, 18),  # Never less than one.
    ],
)
def test_estimating_the_decks(part, unseen, expected):
    assert count_with(evolve(HI_LO, decks_to_nearest=part), -18, unseen) == expected


def test_ko_runs_from_its_initial_count_to_4():
    assert [count_with(KO, *unseen) for unseen in [(24, 312), (-30, 100), (0, 0)]] == [-20, 34, 4]


def test_a_fractional_index_is_met_exactly():
    counting = evolve(HI_LO, insure_from=2.5, play_from="-0.25")
    assert [count_with(counting, -5, unseen) for unseen in (104, 105)] == [Fraction(5, 2), 2]
    assert [count_with(counting, 1, unseen) for unseen in (208, 207)] == [Fraction(-1, 4), -1]


def test_below_is_exact_and_at_most_is_of_the_count_rounded_down():
    deviations = [
        Deviation("hard 13", 2, "hit", below=-1.5),
        Deviation("hard 13", 3, "hit", at_most=-2),
        Deviation("hard 13", 4, "hit", at_least=-1.5, below=0),
    ]
    counting = evolve(HI_LO, deviations=deviations)
    charts = charts_by_band(Chart(rules=BLACKJACK, cells={}), counting)
    at = dict(zip(band_starts(counting), charts, strict=True))
    hits = [[up for up in (2, 3, 4) if at[count]["hard 13", up]] for count in (-2, -1.5, -1, 0)]
    assert hits == [[2, 3], [3, 4], [4], []]


@pytest.mark.parametrize(
    ("make", "way_out"),
    [
        (lambda: Deviation("hard 13", 2, "hit", at_most=-1.5), "below=-1.5"),
        (lambda: Deviation("hard 13", 2, "hit", at_least=1, below=1), "change one"),
        (lambda: evolve(HI_LO, ramp={0: 0}), "play_from"),
        (lambda: evolve(HI_LO, ramp={2: 2, "2.0": 3}), "once"),
        (lambda: evolve(HI_LO, play_from=-28), "initial_running_count"),
        (lambda: evolve(HI_LO, play_from=float("nan")), "two decimals"),
        (lambda: evolve(HI_LO, play_from=True), "two decimals"),
        (lambda: evolve(HI_LO, decks_to_nearest=2), "0.5"),
        (lambda: evolve(HI_LO, side_bets_from=["21+3"]), "lucky_ladies"),
        (lambda: evolve(KO, decks_to_nearest=1), "leave out"),
        (lambda: evolve(KO, insure_from=181), "-220 to 180"),
        (lambda: evolve(KO, initial_running_count=0.5), "whole number"),
    ],
)
def test_a_refusal_names_a_way_out(make, way_out):
    with pytest.raises(InvalidRules, match=way_out) as refusal:
        make()
    assert refusal.value.code == "invalid_counting"
