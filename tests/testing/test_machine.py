import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant

from cardrules import BLACKJACK, Action, InvalidRules, events, legal_actions, play
from cardrules.presets import CASINO, PRESETS
from cardrules.testing import (
    TableMachine,
    check_machine,
    check_rules,
    coverage,
    table_machine,
    table_rules,
    tables,
)
from cardrules.testing._machine import probes as _probes
from tests.testing.reports import code_in, last_table


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_keeps_every_invariant(name):
    assert check_rules(PRESETS[name], transitions=200, rounds=5) >= 200


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "pins", [{}, {"face_down": True}, {"including": "home_rules"}], ids=["any", "face down", "home"]
)
def test_random_rules_keep_every_invariant(pins):
    assert check_rules(table_rules(**pins), transitions=250, rounds=5) >= 250


@settings(max_examples=40)
@given(tables(table_rules()), st.randoms(use_true_random=True))
def test_rounds_end_however_they_are_played(table, chance):
    rules = table.rules
    # Each decision on a hand draws a card worth 1 or more, or ends it; each bettor may be asked.
    bettors = sum(1 + len(box.bet.behind) for box in table.boxes)
    for _ in range(bettors * (2 + rules.max_hands * rules.target)):
        if table.turn:
            table = play(table, chance.choice(legal_actions(table)))
    assert table.turn is None


class OrdinaryMachine(table_machine(CASINO)):
    @invariant()
    def a_box_has_four_hands_at_most(self):
        assert all(len(box.hands) <= 4 for box in self.table.boxes)


TestAsAnOrdinaryMachine = OrdinaryMachine.TestCase
TestAsAnOrdinaryMachine.settings = settings(TestAsAnOrdinaryMachine.settings, max_examples=3)


def calls_made(seed, transitions):
    calls, codes = [], set()

    class Follower(table_machine(CASINO)):
        def on_start(self, table):
            self.copy = table

        def on_call(self, call):
            calls.append(call)
            self.copy = call(self.copy)
            assert self.copy == self.table

        def on_refusal(self, call, error):
            codes.add(error.code)

    check_machine(Follower, transitions=transitions, seed=seed, rounds=5)
    return calls, codes


def test_a_wrapper_can_follow_every_kind_of_call():
    calls, codes = calls_made(0, 700)
    kinds = {"deal", "rebet", "play", "stack", "buy_in", "cash_out", "change_rules"}
    assert {call.name for call in calls} == kinds
    assert codes >= {"stale_step", "out_of_turn", "round_in_progress", "insufficient_funds"}


def test_the_seed_fixes_the_games():
    assert calls_made(1, 1) == calls_made(1, 1) != calls_made(2, 1)


GAMES = """
from hypothesis import given, seed, settings
from cardrules.testing import table_rules
from cardrules.testing._generate.strategies import SEEDS

for strategy, count in (SEEDS, 300), (table_rules(), 15):
    @seed(0)
    @settings(database=None, deadline=None, max_examples=count)
    @given(strategy)
    def show(drawn):
        print(ascii(drawn))

    show()
"""


@pytest.mark.slow
def test_the_games_do_not_depend_on_what_is_imported(tmp_path):
    # Hypothesis collects the constants of a program's own modules, to draw them now and then.
    (tmp_path / "prices.py").write_text(f"PRICES = {list(range(300))}")
    paths = os.pathsep.join([str(tmp_path), *sys.path])

    def printed(code):
        command = [sys.executable, "-c", code]
        environment = os.environ | {"PYTHONPATH": paths}
        return subprocess.check_output(command, cwd=tmp_path, env=environment)

    assert printed(GAMES) == printed(f"import prices\n{GAMES}")


@pytest.mark.slow
def test_numpy_integers_are_counts():
    as_numpy = coverage(BLACKJACK, transitions=np.int64(1), seed=np.uint8(3))
    assert as_numpy == coverage(BLACKJACK, transitions=1, seed=3)


@pytest.mark.slow
def test_the_subclass_form_plays_the_same_games():
    class Mine(TableMachine):
        table_rules = CASINO

    assert coverage(Mine, transitions=1) == coverage(table_machine(CASINO), transitions=1)
    assert Mine.TestCase.settings.deadline is None


def test_a_subclass_may_change_the_rules_and_keeps_the_hooks():
    played = set()

    class Hooks(TableMachine):
        def on_start(self, table):
            played.add(table.rules)

    class AtTheCasino(Hooks, table_machine(CASINO)):
        pass

    class AtHome(AtTheCasino):
        table_rules = BLACKJACK

    check_machine(AtTheCasino, transitions=1, rounds=1)
    assert played == {CASINO}
    check_machine(AtHome, transitions=1, rounds=1)
    assert played == {CASINO, BLACKJACK}


def test_a_users_failure_is_shrunk_to_one_box_in_one_round():
    class NoResplits(table_machine(BLACKJACK)):
        @invariant()
        def at_most_two_hands(self):
            assert all(len(box.hands) <= 2 for box in self.table.boxes), "a resplit"

    with pytest.raises(AssertionError, match=r"^a resplit") as caught:
        check_machine(NoResplits)
    table = last_table(caught.value, NoResplits)
    assert [len(box.hands) for box in table.boxes] == [3]
    assert code_in(caught.value).count("(deal,") == 1


def test_a_crash_outside_a_round_is_reported_with_its_cause():
    class NoLeaving(table_machine(BLACKJACK)):
        def on_call(self, call):
            if call.name == "cash_out":
                raise KeyError("no such account")

    with pytest.raises(AssertionError, match=r"^nothing_crashes: KeyError") as caught:
        check_machine(NoLeaving)
    assert isinstance(caught.value.__cause__, KeyError)
    assert isinstance(last_table(caught.value, NoLeaving).last_events[0], events.CashedOut)


@pytest.mark.slow
def test_no_buy_in_is_made_where_funds_are_not_checked():
    accepted, refused = set(), set()

    class Mine(table_machine(BLACKJACK, including="hosting")):
        def on_call(self, call):
            accepted.add((call.name, self.table.funds_checked))

        def on_refusal(self, call, error):
            refused.add(error.code)

    check_machine(Mine, transitions=600, rounds=1)
    assert ("buy_in", True) in accepted and ("buy_in", False) not in accepted
    assert "funds_not_checked" in refused


def test_a_crash_in_an_action_that_was_only_tried_is_reported_with_that_call(monkeypatch):
    def broken_play(table, action):
        if action is Action.SURRENDER:
            raise KeyError("no such stake")
        return play(table, action)

    monkeypatch.setattr(_probes, "play", broken_play)
    with pytest.raises(AssertionError, match=r"^nothing_crashes: KeyError") as caught:
        check_rules(CASINO)
    assert str(caught.value).endswith("play(table, 'surrender')")


class NeverDeals(table_machine(BLACKJACK)):
    def allows(self, call):
        return False


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: check_rules("house.toml"), "not_rules"),
        (lambda: check_rules(BLACKJACK, transitions=0), "invalid_transitions"),
        (lambda: check_rules(BLACKJACK, transitions=True), "invalid_transitions"),
        (lambda: type("Mine", (TableMachine,), {"table_rules": "casino"}), "not_rules"),
        (lambda: coverage("casino"), "not_rules"),
        (lambda: coverage(dict), "invalid_machine"),
        (lambda: check_rules(BLACKJACK, rounds=0), "invalid_rounds"),
        (lambda: check_rules(BLACKJACK, seed=1.5), "invalid_seed"),
        (lambda: check_machine(TableMachine), "invalid_machine"),
        (lambda: check_machine(NeverDeals, transitions=1), "invalid_machine"),
    ],
)
def test_bad_arguments_are_refused(call, code):
    with pytest.raises(InvalidRules) as caught:
        call()
    assert caught.value.code == code
