"""Custom cards and ``max_hand_cards`` are played on the kernel, as the engine plays them."""

import pytest
from attrs import evolve
from hypothesis import HealthCheck, assume, given, reject, settings

from cardrules import BLACKJACK, CustomCard, HandClass, PayLine, SideBet
from cardrules.presets import CASINO, HAND_HELD, SNACKJACK
from cardrules.simulation import HI_LO, simulate
from cardrules.simulation._runs.job import checked_job
from cardrules.simulation._strategy.default_strategy import infinite_deck_strategy
from cardrules.simulation._strategy.numbering import TooLargeForKernel
from cardrules.testing import table_rules
from tests.simulation.lockstep import assert_same_rounds, wild_chart

WILD = CustomCard("JS:wild", points=range(1, 12), copies=3)
BLANK = CustomCard("JH:blank", points=0, copies=3)
LEECH = CustomCard("3C:leech", points=-3, copies=2)
COIN = CustomCard("7D:coin", points=(1, 7), copies=2)
MOST = [CustomCard(f"9S:number{number}", points=1 + number % 2) for number in range(200)]
ON_THE_WILD = SideBet(
    name="wild", looks_at="final_hand", lines=[PayLine(name="wild", pays=3, contains=[WILD.card])]
)
SHORT = evolve(CASINO, decks=1, ranks="A A A 2 5 6 8 8 K K K", penetration=1)

# Each is a table, and what must come up for the test to have met it.
TABLES = {
    "a wild card with a bonus and a side bet": (
        evolve(
            SHORT,
            custom_cards=[WILD],
            bonuses=[HandClass(name="wild", pays=2, contains=[WILD.card])],
            side_bets=[ON_THE_WILD, "perfect_pairs"],
        ),
        "hand_class pay_line HandSplit DiscardsReshuffled",
    ),
    "as many custom cards as there can be": (evolve(SNACKJACK, custom_cards=MOST), "HandSplit"),
    "three cards at most": (evolve(CASINO, max_hand_cards=3, side_bets=["buster"]), "pay_line"),
    "two cards at most": (evolve(HAND_HELD, max_hand_cards=2), "higher_total"),
    "cards that subtract": (
        evolve(SHORT, custom_cards=[LEECH, COIN], side_bets=["buster"]),
        "pay_line DiscardsReshuffled",
    ),
    "cards that add nothing": (
        evolve(SHORT, custom_cards=[BLANK], side_bets=["buster"]),
        "pay_line shoe_empty",
    ),
    "both, from an infinite deck": (
        evolve(SNACKJACK, decks=None, custom_cards=[LEECH, BLANK], max_hand_cards=5),
        "higher_total",
    ),
}


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", TABLES)
def test_the_kernel_is_the_engine(name):
    rules, expected = TABLES[name]
    has_a_chart = all(each.points[0] > 0 for each in rules.custom_cards)
    strategy = wild_chart(rules, 0) if has_a_chart else infinite_deck_strategy(rules)
    how = {"side_bets": {bet.name: 1 for bet in rules.side_bets}}
    how["counting"] = evolve(HI_LO, ramp={1: 2}, insure_from=0)
    assert simulate(rules, rounds=1, seed=1, strategy=strategy, boxes=3, **how).ran_on == "kernel"
    seen = assert_same_rounds(checked_job(rules, strategy, boxes=3, **how), 150)
    assert set(expected.split()) <= set(seen)


@pytest.mark.slow
@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(table_rules(including=["home_rules", "casino_variants", "custom_cards", "conditions"]))
def test_random_rules(rules):
    assume(rules.custom_cards or rules.max_hand_cards)
    rules = evolve(rules, chip=None)
    how = {"side_bets": dict.fromkeys(bet.name for bet in rules.side_bets), "counting": HI_LO}
    try:
        assert_same_rounds(checked_job(rules, infinite_deck_strategy(rules), **how), 100)
    except TooLargeForKernel:
        reject()


def test_a_side_bet_on_a_hand_too_long_to_note_goes_to_the_engine():
    rules = evolve(BLACKJACK, decks=10, side_bets=["buster"])
    rules = evolve(rules, custom_cards=[evolve(BLANK, copies=100)])
    report = simulate(rules, rounds=3, seed=1, side_bets={"buster": 1})
    assert report.engine_reason == "a hand could have more than 1,000 cards"
