"""Indices and correlations against published ones, and against the exact odds of a shoe."""

import pytest
from attrs import evolve

from cardrules import BLACKJACK, InvalidRules, UnsupportedRules
from cardrules.analysis import basic_strategy, house_edge
from cardrules.analysis._model.game import Game
from cardrules.analysis._play.round import Round
from cardrules.presets import CASINO, SNACKJACK, SPANISH_21
from cardrules.simulation import HI_LO, Counting, betting_correlation, playing_indices
from cardrules.simulation._counts.bands import band_starts
from cardrules.simulation._counts.deviations import charts_by_band

NO_SURRENDER = evolve(CASINO, surrender="none")
KO = Counting(tags={"2-7": 1, "10-A": -1}, initial_running_count=-20)


def charts_at(rules, counting):
    charts = charts_by_band(basic_strategy(rules), counting)
    return dict(zip(band_starts(counting), charts, strict=True))


@pytest.fixture(scope="module")
def hi_lo():
    return playing_indices(NO_SURRENDER, evolve(HI_LO, ramp={2: 4}))


# Wizard of Odds: Hi-Lo, six decks, the dealer stands on soft 17.
@pytest.mark.parametrize(
    ("hand", "dealer", "action", "published"),
    [
        ("hard 16", 10, "stand", 0),
        ("hard 15", 10, "stand", 4),
        ("hard 12", 3, "stand", 2),
        ("hard 12", 2, "stand", 3),
        ("hard 9", 7, "double", 3),
        ("pair 10", 5, "split", 5),
        ("pair 10", 6, "split", 4),
    ],
)
def test_the_published_hi_lo_indices(hi_lo, hand, dealer, action, published):
    charts = charts_at(NO_SURRENDER, hi_lo)
    counts = [count for count, chart in charts.items() if chart[hand, dealer][0] == action]
    assert abs(counts[0] - published) <= 1
    assert counts == list(range(counts[0], 21))


def test_a_shoe_in_hundredths_of_cards_has_the_same_edge():
    rules = evolve(BLACKJACK, max_hands=1)
    game = Game(rules)
    game.groups.taken = 100
    dealt = Round(game, 100 * game.groups.count(game.judge.deck.cards))
    assert -dealt.shares(None).sum() == pytest.approx(house_edge(rules), abs=1e-12)


def test_insurance_is_worked_out_and_the_rest_is_kept(hi_lo):
    assert hi_lo.insure_from == 3  # Wizard of Odds.
    assert evolve(hi_lo, deviations=(), insure_from=None) == evolve(HI_LO, ramp={2: 4})
    assert (hi_lo.deviations[0].hand, hi_lo.deviations[0].dealer) == ("hard 16", "10")


def test_a_perfect_insurance_count_insures_once_a_third_of_the_cards_are_tens():
    # This running count ends on 0, so it is twice the unseen tens less the other unseen cards.
    rules = evolve(CASINO, ranks="A 8 8 9 9 9 9 K K K", decks=20, max_hands=1)
    tens = Counting(tags={"A-9": 1, "10-K": -2}, initial_running_count=-20)
    assert playing_indices(rules, tens).insure_from in (0, 1)  # At 0 it is an even bet.


@pytest.mark.slow
def test_spanish_21_indices_beat_the_chart_in_shoes_with_their_counts():
    rules = evolve(SPANISH_21, bonuses=SPANISH_21.bonuses[:3], max_hands=2)  # Much quicker.
    charts = charts_at(rules, playing_indices(rules, HI_LO))
    for low, high, count in (9, 15, 5), (14, 10, -10):
        shoe = dict.fromkeys("23456", low) | dict.fromkeys("789", 12) | dict.fromkeys("JQKA", high)
        assert (4 * high - 5 * low) * 48 // sum(shoe.values()) == count
        best, indexed, basic = (
            house_edge(rules, chart, shoe=shoe)
            for chart in (None, charts[count], basic_strategy(rules))
        )
        assert indexed - best < (basic - best) / 10


@pytest.mark.parametrize("work_out", [playing_indices, betting_correlation])
@pytest.mark.parametrize("counting", ["hi-lo", Counting(tags={}), Counting(tags={"9": 1})])
def test_a_count_that_tells_nothing_is_refused(work_out, counting):
    with pytest.raises(InvalidRules) as refusal:
        work_out(evolve(SNACKJACK, decks=6), counting)
    assert refusal.value.code == "invalid_counting"


def test_an_infinite_deck_has_no_indices():
    with pytest.raises(InvalidRules, match="infinite deck"):
        playing_indices(evolve(BLACKJACK, decks=None), HI_LO)


def test_a_handful_of_cards_has_no_indices():
    with pytest.raises(UnsupportedRules, match="add decks"):
        playing_indices(SNACKJACK, HI_LO)


# Blackjack Apprenticeship, each to within 0.01. It names no rules, and they move a figure by 0.02.
@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("tags", "published"),
    [
        (HI_LO.tags, 0.97),
        (KO.tags, 0.98),
        ({"2-7": 1, "4-5": 2, "10-K": -2}, 0.91),
        ({"2-7": 1, "4-6": 2, "10-K": -2, "A": -1}, 0.96),
        ({"2-7": 0.5, "3-6": 1, "5": 1.5, "9": -0.5, "10-A": -1}, 0.99),
    ],
    ids=["Hi-Lo", "KO", "Hi-Opt II", "Zen", "Halves"],
)
def test_the_published_betting_correlations(tags, published):
    classic = evolve(BLACKJACK, decks=1, double_after_split=False)
    assert betting_correlation(classic, Counting(tags=tags)) == pytest.approx(published, abs=0.01)
