"""The testing kit at a baccarat table. ``tools/plant_faults.py baccarat`` hunts more faults."""

from collections import Counter

import pytest
from attrs import evolve
from hypothesis import find

from cardrules import Also, InvalidRules, Outcome, baccarat
from cardrules._baccarat import calls, judging
from cardrules.baccarat import DRAGON_TIGER, PUNTO_BANCO, CoupLine, PayTable
from cardrules.testing import check_rules, coverage, table_machine, tables

SMALL = evolve(PUNTO_BANCO, decks=1, side_bets=["either_pair", "banker_bonus"])
QUICK = {"transitions": 1, "rounds": 1}


@pytest.mark.parametrize(
    "rules",
    [
        evolve(SMALL, penetration=1, chip=5, min_bet=7, max_bet=52),
        evolve(SMALL, decks=None),
        evolve(DRAGON_TIGER, penetration=0, burn_by_first_card=False),
        *(pytest.param(each, marks=pytest.mark.slow) for each in baccarat.PRESETS.values()),
    ],
)
def test_a_house_passes_and_wins_every_line(rules):
    reached = coverage(rules, transitions=50, rounds=20)
    assert reached.never_reached == ()
    assert reached.transitions >= 50
    assert reached.longest_game >= 20
    assert {Outcome.WIN, Outcome.LOSE} <= set(reached.outcomes)


def test_rare_lines_are_won_and_one_that_needs_two_decks_is_named(monkeypatch):
    monkeypatch.setattr("cardrules.testing._generate.winning_coups._MOST_TRIES", 5000)
    hearts = Also(looks_at="banker", suit="H", min_cards=3)
    lines = [
        CoupLine(name="flushes", pays=500, suit="S", min_cards=3, winner="tie", also=[hearts]),
        CoupLine(name="twins", pays=25, first=2, same_rank=True, same_suit=True),
    ]
    rules = evolve(SMALL, side_bets=[PayTable(name="rare", looks_at="player", lines=lines)])
    assert coverage(rules, **QUICK).never_reached == ("rare: twins",)


def failure_with(monkeypatch, module, name, wrong):
    """The report's code must fail with the fault, and pass without it."""
    with monkeypatch.context() as patch:
        patch.setattr(module, name, wrong)
        with pytest.raises(AssertionError) as caught:
            check_rules(SMALL, transitions=100, rounds=1)
        message, code = str(caught.value).split("\n\nTo repeat it:\n")
        with pytest.raises(AssertionError):
            exec(code, {})
    exec(code, {})
    assert len(code.splitlines()) < 10
    return message.partition(":")[0], code


def test_a_wrong_payment_is_shrunk_to_one_bet_on_one_stacked_coup(monkeypatch):
    name, code = failure_with(monkeypatch, judging, "ratio_of", lambda line: 1 if line else -1)
    assert name == "wagers_pay_by_the_rules"
    assert Counter(code.replace("(", " ").split())["baccarat.deal"] == code.count("stacked") == 1


def test_a_wrong_burn_is_repeated_from_its_seed(monkeypatch):
    name, code = failure_with(monkeypatch, judging, "cards_burnt_after", lambda card: 1)
    assert (name, "seed=" in code) == ("cards_are_burnt_and_dealt_by_the_rules", True)


def test_a_stale_deal_that_is_accepted_is_reported(monkeypatch):
    name, _ = failure_with(monkeypatch, calls, "require_step", lambda *steps: None)
    assert name == "bad_calls_are_refused"


@pytest.mark.parametrize(
    "use",
    [table_machine, lambda rules: check_rules(rules, host=dict), lambda it: find(tables(it), bool)],
)
def test_what_cannot_take_baccarat_says_so(use):
    with pytest.raises(InvalidRules, match="baccarat has no hosts, machines or strategies"):
        use(PUNTO_BANCO)
