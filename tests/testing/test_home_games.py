"""Bankers and the home games' fields: on request, in known rounds, and in shrunk failures."""

import tomllib
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given, settings

from cardrules import BLACKJACK, Action, TurnKind, deal, events, new_table, pass_bank, play
from cardrules.presets import BAN_LUCK, HOME_PONTOON, PRESETS, SEVEN_AND_A_HALF
from cardrules.testing import (
    TableMachine,
    bets,
    check_machine,
    check_round,
    check_transition,
    coverage,
    tables,
)
from tests.testing.reports import code_in, last_table
from tests.testing.test_strategies import examples_of

ROUNDS = tomllib.loads((Path(__file__).parents[1] / "engine/preset_rounds.toml").read_text("utf-8"))


@pytest.mark.parametrize("known", ROUNDS["round"], ids=lambda known: known["name"])
def test_the_referee_agrees_with_each_known_round(known):
    check_round(
        PRESETS[known["game"]],
        known["cards"],
        known.get("actions", ""),
        bets=dict(known.get("bets", [["ann", 10]])),
        banker=known.get("banker"),
        bankrolls=dict.fromkeys(known["net"], 1000),
        net=known["net"],
    )


def test_a_round_by_hands_with_a_raise_buys_and_a_banker():
    table = check_round(
        HOME_PONTOON,
        player="2S 3H 4D 2C 5S",
        dealer="KD 9C",
        actions="raise:5 !buy:31 !buy:14 buy:20 !buy:21 buy:15 twist stick",
        banker="cat",
        net=100,
    )
    assert table.bankrolls == {"ann": 200, "cat": 0}


def test_in_a_one_card_deal_a_list_of_single_cards_is_several_boxes():
    actions = "decline decline stand stand stand"
    check_round(
        SEVEN_AND_A_HALF, player=["7S", "6H"], dealer="5D", actions=actions, banker="cat", net=20
    )


@pytest.mark.parametrize(
    ("actions", "net", "complaint"),
    [
        ("stand stand compare@1 hit", {"ann": 4, "bob": -10, "cat": 5}, "6 for 'cat', not"),
        ("stand stand compare@0 hit", {"ann": 4, "bob": -10}, "10 for 'bob', not"),
        ("stand stand !compare@bob", {}, "names no box"),
    ],
)
def test_a_comparison_that_goes_another_way_fails(actions, net, complaint):
    cards, two = "KS KH KD QS 6H 7C 9C", {"ann": 4, "bob": 10}
    with pytest.raises(AssertionError, match=complaint):
        check_round(BAN_LUCK, cards, actions, bets=two, banker="cat", net=net)


def test_a_bank_that_moves_without_an_event_is_caught():
    house = new_table(BLACKJACK, seed=1, bankrolls={"ann": 50, "cat": 50})
    check_transition(house, pass_bank(house, "cat"))
    with pytest.raises(AssertionError, match=r"^after_follows_before: "):
        check_transition(
            house, new_table(BLACKJACK, seed=1, bankrolls=house.bankrolls, banker="cat")
        )


def test_a_bank_that_runs_out_of_cards_raises_no_alarm():
    rules = evolve(BLACKJACK, banker_chooses=True, decks=1, ranks="2 2 2 2 2", ranking=[])
    table = new_table(rules, seed=1, bankrolls={"ann": 10, "cat": 10}, banker="cat")
    table = play(deal(table, 10), "stand")
    check_transition(table, last := play(table, "hit"))
    assert events.BankOutOfCards() in last.last_events


@pytest.mark.slow
@pytest.mark.parametrize("request_", [(), "bankers"])
def test_a_machine_plays_home_rules_and_meets_a_banker_only_on_request(request_):
    kinds, names = set(), set()

    class Mine(TableMachine):
        table_rules = HOME_PONTOON
        including = request_

        def on_call(self, call):
            names.add(call.name)
            kinds.add(self.table.turn and self.table.turn.kind)

    check_machine(Mine, transitions=400 if request_ else 1)
    assert TurnKind.RAISE in kinds
    assert (TurnKind.BANK in kinds) == ("pass_bank" in names) == bool(request_)


@pytest.mark.parametrize("including", [(), "bankers"])
def test_tables_are_banked_only_on_request(including):
    drawn = examples_of(tables(BAN_LUCK, including=including), 20)
    assert any(table.banker for table in drawn) == bool(including)


@settings(max_examples=20)
@given(bets(BAN_LUCK, {"ann": 20, "bob": 500, "cat": 60}, banker="cat"))
def test_drawn_bets_are_covered(placed):
    table = new_table(BAN_LUCK, seed=0, bankrolls={"ann": 20, "bob": 500, "cat": 60}, banker="cat")
    assert [box.bet for box in deal(table, placed).boxes] == placed


def test_a_failure_at_a_banked_table_shrinks_to_a_script_that_runs():
    class NoComparing(TableMachine):
        table_rules = BAN_LUCK
        including = "bankers"

        def on_call(self, call):
            assert Action.ACCEPT not in call.arguments, "a comparison"

    with pytest.raises(AssertionError, match=r"^a comparison") as caught:
        check_machine(NoComparing)
    script, table = code_in(caught.value), last_table(caught.value, NoComparing)
    assert events.BankerActed(table.banker, Action.ACCEPT, 0) in table.events
    assert (script.count("(deal,"), script.count("Bet(")) == (1, 1)


def test_coverage_names_what_accepting_does_and_leaves_out_the_banks_own_classes():
    reached = coverage(evolve(BAN_LUCK, max_raise=1), transitions=1, rounds=1)
    assert f"{reached.actions[Action.ACCEPT]}  compare or raise\n" in str(reached)
    assert len(reached.hand_classes) == 5
    assert min(reached.hand_classes.values()) >= 1
