"""Given the same cards, the kernel and the engine give the same result, round for round."""

from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from cardrules import BLACKJACK, HandClass, InvalidBet, TableRules, load_rules
from cardrules.analysis import Cell, Chart
from cardrules.analysis._chart.cells import choices_by_row, columns_of
from cardrules.analysis._chart.notation import row_label
from cardrules.presets import (
    CASINO,
    DOUBLE_DOWN_MADNESS,
    EUROPEAN,
    FREE_BET,
    HAND_HELD,
    HOME_PONTOON,
    PRESETS,
    SWITCH,
)
from cardrules.simulation import HI_LO, Counting, Deviation, Progression, simulate
from cardrules.simulation._runs.betting import in_sessions
from cardrules.simulation._runs.job import Job, checked_job
from cardrules.simulation._strategy.default_strategy import infinite_deck_strategy
from cardrules.simulation._strategy.numbering import TooLargeForKernel
from cardrules.testing import table_rules
from tests.simulation.lockstep import assert_same_rounds, wild_chart

HOUSES = sorted((Path(__file__).parents[2] / "examples" / "houses").iterdir())
SIDE_BETS = ["perfect_pairs", "lucky_ladies", "buster"]
RANDOM_RULES = table_rules(including=["home_rules", "casino_variants"])
UNBALANCED = {"A": -1, "2": 0.5, "3": 1, "5": 1.5, "7": 1, "9": -0.5, "K": -2}


def counter(rules: TableRules, tags: object = HI_LO.tags) -> Counting:
    """Bets, insurance and a good part of the chart all turn on the count."""
    rows = list(choices_by_row(rules).items())[::3]
    columns = [column or "any" for column in columns_of(rules)][::2][:4]
    deviations = [
        Deviation(row_label(rules, row), column, max(set().union(*choices)), at_least=0)
        for row, choices in rows[:12]
        for column in columns
    ]
    return Counting(tags=tags, ramp={0: 2, 2: 3}, deviations=deviations, insure_from=0)


def wild_job(rules: TableRules, boxes: int, seed: int = 0, **options: object) -> Job:
    def least(amount: object) -> object:
        return amount if rules.chip is None else -(-amount // rules.chip) * rules.chip

    side_bets = {bet.name: least(bet.min_bet) for bet in rules.side_bets}
    return checked_job(rules, wild_chart(rules, seed), boxes, side_bets=side_bets, **options)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", PRESETS)
def test_every_preset(name: str) -> None:
    rules = PRESETS[name]
    boxes = 2 if len(rules.ranks) < 20 else 5
    seen = assert_same_rounds(wild_job(rules, boxes, counting=counter(rules)), 80)
    assert bool(seen["HandSplit"]) == (rules.max_hands > 1 and rules.cards_dealt == 2)
    assert_same_rounds(wild_job(rules, boxes=1), 150)  # The kernel has a copy for this case.


@pytest.mark.sampled(2)
@pytest.mark.parametrize("path", HOUSES, ids=lambda path: path.stem)
def test_every_house(path: Path) -> None:
    rules = load_rules(path)
    job = checked_job(rules, wild_chart(rules, 0), min(rules.max_boxes, 3))
    assert assert_same_rounds(job, 60)["RoundEnded"] == 60


# Each corner is a table, its boxes, and what must come up for the test to have met it.
SMALL = {"decks": 1, "ranks": "A A A 5 6 8 8 8 Q Q Q Q K K", "penetration": 1, "burn_cards": 1}
CORNERS = {
    "seven boxes and side bets": (evolve(CASINO, side_bets=SIDE_BETS), 7, "insurance pay_line"),
    "side bets on the up card": (
        evolve(CASINO, side_bets=["21+3", "match_the_dealer"], **SMALL),
        1,
        "pay_line",
    ),
    "discards and void rounds": (
        evolve(EUROPEAN, side_bets=SIDE_BETS, **SMALL),
        3,
        "DiscardsReshuffled shoe_empty insurance",
    ),
    "face down and running out": (
        evolve(HAND_HELD, side_bets=SIDE_BETS, **SMALL),
        3,
        "DiscardsReshuffled shoe_empty insurance",
    ),
    "original bets only, with free stakes": (
        evolve(FREE_BET, hole_card="none", dealer_natural_takes="original", ranks="A 5 5 K K"),
        3,
        "original_bet_only",
    ),
    "early surrender": (evolve(CASINO, surrender="early"), 3, "surrendered insurance"),
    "late surrender with no peek": (
        evolve(CASINO, hole_card="no_peek", ranks="A A 6 7 K K"),
        3,
        "surrendered dealer_natural",
    ),
    "chips": (evolve(CASINO, chip=1, min_bet=3, natural_pays="6:5"), 4, "surrendered hand_class"),
    "infinite deck": (evolve(BLACKJACK, decks=None, insurance=True), 2, "HandSplit"),
    "insuring a raised bet, and capping its loss": (
        evolve(
            EUROPEAN,
            **SMALL,
            max_raise=2,
            chip=1,
            max_double_bets=3,
            double_on=None,
            natural_collects=2,
            dealer_natural_takes="original",
        ),
        2,
        "insurance original_bet_only",
    ),
    "a switch and a redraw, face down and running out": (
        evolve(SWITCH, **SMALL, face_down=True, redraw_on=range(12, 21), side_bets=SIDE_BETS),
        4,
        "CardsSwitched HandRedrawn shoe_empty pay_line",
    ),
    "linked boxes with hidden draws": (
        evolve(HAND_HELD, decks=1, boxes_per_bet=2, face_down_draws="all", hole_card="none"),
        4,
        "DrawsTurnedOver insurance",
    ),
    "counting among bought cards": (evolve(HOME_PONTOON, penetration="3/4"), 4, "DrawsTurnedOver"),
    "a win that is certain and face down": (
        evolve(
            HAND_HELD,
            **SMALL,
            hole_card="none",
            ranking=[HandClass(name="three cards", min_cards=3)],
        ),
        2,
        "hand_class",
    ),
    "the same, from one card each": (
        evolve(
            HAND_HELD,
            **SMALL,
            cards_dealt=1,
            hole_card="none",
            ranking=[HandClass(name="courts", only_ranks="Q K")],
        ),
        1,
        "hand_class",
    ),
    "a split, from one card each": (
        evolve(CASINO, **SMALL, cards_dealt=1, surrender="early", side_bets=["buster"]),
        3,
        "HandSplit surrendered",
    ),
    "a dealer who stands on one card": (
        evolve(BLACKJACK, cards_dealt=1, dealer_stands_on=9, dealer_up_cards=2, max_raise=1),
        2,
        "higher_total",
    ),
}


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", CORNERS)
def test_corners(name: str) -> None:
    rules, boxes, expected = CORNERS[name]
    seen = assert_same_rounds(wild_job(rules, boxes, counting=counter(rules, UNBALANCED)), 200)
    assert set(expected.split()) <= set(seen)


def short_of_money(rules: TableRules, boxes: int, seed: int = 0) -> Job:
    """Every way of choosing a bet at once, on a bankroll that often fails to cover one."""
    late = {bet.name: 1.5 for bet in rules.side_bets[::2]}
    systems = [
        {"decks_to_nearest": 0.5, "play_from": -2.5, "insure_from": -0.25},
        {"initial_running_count": 1, "play_from": -1.5, "insure_from": 0.5},
    ]
    counting = evolve(counter(rules, UNBALANCED), side_bets_from=late, **systems[seed % 2])
    counting = evolve(counting, ramp={} if rules.max_bet else {2.75: 2})
    progression = Progression(steps=[1, 2, 3], after_win=-1, after_loss=1)
    job = wild_job(rules, boxes, seed, counting=counting, progression=progression)
    return in_sessions(job, 8, job.at_risk(job.bet) * Fraction(10, 3), 8)


@pytest.mark.sampled(3)
@pytest.mark.parametrize(("seed", "name"), list(enumerate(CORNERS)))
def test_corners_when_short_of_money(seed: int, name: str) -> None:
    rules, boxes, _ = CORNERS[name]
    seen = assert_same_rounds(short_of_money(rules, min(boxes, 2), seed), 120)
    assert 0 < seen["sat out"] < 120


def test_twenty_doubles_of_a_large_bet() -> None:
    rules = evolve(DOUBLE_DOWN_MADNESS, ranks="A", decks=None, ranking=(), bonuses=())
    rules = evolve(rules, points={"A": 1}, first_ace_gets_one_card=False)
    cells = {Cell(row, "A"): ["double"] for row in choices_by_row(rules)}
    bet = 10**9 + 1
    report = simulate(rules, rounds=3, seed=1, strategy=Chart(rules=rules, cells=cells), bet=bet)
    assert (report.ran_on, report.main.net) == ("kernel", 3 * bet * 2**20)


@pytest.mark.parametrize("name", ["switch", "zappit", "home_pontoon", "free_bet"])
def test_the_strategy_for_an_infinite_deck(name: str) -> None:
    rules = PRESETS[name]
    job = checked_job(rules, infinite_deck_strategy(rules), boxes=2)
    assert assert_same_rounds(job, 100)["HandSplit"]


def check_random_rules(rules: TableRules, boxes: int, seed: int, rounds: int) -> None:
    boxes = min(boxes, rules.max_boxes)
    counting = counter(rules, UNBALANCED)
    if rules.max_bet is not None:
        counting = evolve(counting, ramp={})
    try:
        assert_same_rounds(wild_job(rules, boxes, seed, counting=counting), rounds, seed)
        assert_same_rounds(short_of_money(rules, boxes, seed), rounds // 2, seed)
    except (InvalidBet, TooLargeForKernel):  # Too few cards for the boxes, or a job for the engine.
        reject()


@pytest.mark.slow
@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(RANDOM_RULES, st.integers(1, 7), st.integers(0, 999))
def test_random_rules(rules: TableRules, boxes: int, seed: int) -> None:
    check_random_rules(rules, boxes, seed, rounds=40)
