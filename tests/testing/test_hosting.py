"""The calls that a host makes: tried on request, checked, and cut down to a short script."""

import re

import pytest
from attrs import evolve
from hypothesis import Phase, find, given, settings

import cardrules
from cardrules import (
    BLACKJACK,
    PONTOON,
    InvalidRules,
    Shoe,
    buy_in,
    change_rules,
    deal,
    default_action,
    events,
    leave,
    new_table,
    play,
    reseed,
    withdraw,
)
from cardrules.presets import CASINO
from cardrules.testing import (
    TableMachine,
    check_machine,
    check_rules,
    check_transition,
    coverage,
    table_machine,
    tables,
)
from cardrules.testing._call import call_of
from cardrules.testing._machine import probes as _probes
from tests.testing.reports import code_in, last_table

HOSTING_CALLS = {"buy_in now", "leave", "withdraw", "change_rules keep_shoe", "reseed"}
HOSTING_EVENTS = events.PlayerLeft, events.Withdrew, events.Reseeded


def kind_of(call):
    return " ".join([call.name, *(word for word in ("now", "keep_shoe") if word in call.keywords)])


def kinds_met(base):
    met = set()

    class Follower(base):
        def allows(self, call):
            met.add(kind_of(call))
            return True

        def on_start(self, table):
            self.copy = table

        def on_call(self, call):
            self.copy = call(self.copy)
            assert self.copy == self.table

    check_machine(Follower, transitions=300, rounds=5)
    return met


def test_a_machine_meets_them_only_on_request():
    class Asking(TableMachine):
        table_rules = CASINO
        including = ("hosting",)

    plain = kinds_met(table_machine(CASINO))
    assert not plain & HOSTING_CALLS
    assert kinds_met(Asking) == plain | HOSTING_CALLS


@pytest.mark.slow
def test_a_request_is_inherited():
    class Hooks(TableMachine):
        including = "hosting"

    class Mine(table_machine(CASINO), Hooks):
        pass

    asking = table_machine(CASINO, including=["hosting"])
    assert coverage(Mine, transitions=1) == coverage(asking, transitions=1)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("run", [check_rules, coverage])
def test_rules_are_always_checked_with_them(run, monkeypatch):
    met = set()

    class AllMet(BaseException):
        pass

    def on_call(self, call):
        met.add(kind_of(call))
        if met >= HOSTING_CALLS:
            raise AllMet

    monkeypatch.setattr(TableMachine, "on_call", on_call)
    with pytest.raises(AllMet):
        run(BLACKJACK)


@settings(max_examples=50)
@given(tables(CASINO))
def test_tables_have_none_of_them_unasked(table):
    assert not any(isinstance(e, (*HOSTING_EVENTS, events.BoughtIn)) for e in table.events)


@pytest.mark.parametrize("kind", HOSTING_EVENTS)
def test_tables_have_them_on_request(kind):
    def has_one(table):
        return any(isinstance(event, kind) for event in table.events)

    quick = settings(max_examples=2000, phases=[Phase.generate], derandomize=True, database=None)
    assert has_one(find(tables(CASINO, including="hosting"), has_one, settings=quick))


@pytest.mark.parametrize("including", ["host", ["hosting", "jokers"], True, None, [["hosting"]]])
def test_an_unknown_request_is_refused(including):
    for ask in (
        lambda: table_machine(CASINO, including=including),
        lambda: type("Mine", (TableMachine,), {"including": including}),
        lambda: find(tables(CASINO, including=including), bool),
    ):
        with pytest.raises(InvalidRules, match="'hosting'") as caught:
            ask()
        assert caught.value.code == "unknown_feature"


# Ann has 11 and no money to double with. Bob has 19, against the dealer's 17.
SHORT = deal(
    new_table(
        BLACKJACK, shoe=Shoe.stacked("5S TS 9D 6H 9H 8C KS"), bankrolls={"ann": 10, "bob": 50}
    ),
    {"ann": 10, "bob": 10},
)
OVER = leave(leave(SHORT, "ann"), "bob")
SEEDED = new_table(evolve(BLACKJACK, decks=1, burn_cards=5), seed=1, bankrolls={"ann": 50})


@pytest.mark.parametrize(
    "calls",
    [
        [(buy_in, "ann", 10), (play, "double"), (leave, "bob")],
        [(buy_in, "cat", 10), (leave, "cat"), (leave, "cat"), (play, "hit"), (play, "stand")],
        [(leave, "bob"), (buy_in, "bob", 5), (leave, "ann"), (reseed, None)],
        [(play, "stand"), (play, "stand"), (withdraw, "bob", 60), (leave, "bob")],
    ],
)
def test_each_call_passes(calls):
    table = SHORT
    for function, *arguments in calls:
        before = table
        table = function(table, *arguments, **({"now": True} if function is buy_in else {}))
        check_transition(before, table)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(SHORT, OVER, id="two leave at once"),
        pytest.param(leave(SHORT, "bob"), play(SHORT, "stand"), id="a leaver is forgotten"),
        pytest.param(buy_in(SHORT, "ann", 5, now=True), play(SHORT, "hit"), id="a top-up is lost"),
        pytest.param(SEEDED, reseed(withdraw(SEEDED, "ann", 5), 2), id="money goes in a reseed"),
    ],
)
def test_tables_that_do_not_follow_fail(before, after):
    with pytest.raises(AssertionError, match=r"^after_follows_before: "):
        check_transition(before, after)


def test_a_kept_shoe_may_run_out_under_rules_that_burn_fewer():
    deep = evolve(SEEDED.rules, burn_cards=0, penetration=1)
    table = deal(SEEDED, 1)
    while events.DiscardsReshuffled() not in table.events:
        before = table
        if table.turn:
            table = play(table, default_action(table))
        elif table.rules != deep:
            table = change_rules(table, deep, keep_shoe=True)
        else:
            table = deal(table, 1)
            assert events.Shuffled(0) not in table.events
        check_transition(before, table)


def test_the_line_that_a_probe_would_print_is_true_of_a_sound_table(monkeypatch):
    claims = set()

    def require(holds, name, fault, table, claim=None):
        if claim:
            assert eval(claim, {**vars(cardrules), "table": table}), claim
            claims.add("".join(filter(str.isalpha, claim))[:11])

    monkeypatch.setattr(_probes, "_require", require)
    table = new_table(PONTOON, seed=1)
    _probes.saves_restore_the_table(OVER)
    _probes.samples_agree_with_the_view(deal(table, 10), lambda viewers: viewers[-1])
    for rare in call_of(reseed, 2), call_of(change_rules, PONTOON, keep_shoe=True):
        _probes.host_gets_the_shoe_asked_for(table, rare, rare(table))
    assert len(claims) == 7  # A table, a view, a record, its seats, a sample, a seed, a kept shoe.


def calls_in(error):
    return [name for name in re.findall(r"game.call\((\w+)", code_in(error)) if name != "stack"]


def test_a_failure_about_a_leaver_is_cut_down_to_a_deal_and_the_leaving():
    class NoLeaving(table_machine(PONTOON, including="hosting")):
        def on_call(self, call):
            assert not any(isinstance(e, events.PlayerLeft) for e in self.table.last_events)

    with pytest.raises(AssertionError) as caught:
        check_machine(NoLeaving)
    assert calls_in(caught.value) == ["deal", "leave"]
    assert len(last_table(caught.value, NoLeaving).boxes) == 1


@pytest.mark.slow
def test_a_failure_between_rounds_is_cut_down_to_the_calls_that_matter():
    class NoWithdrawals(table_machine(BLACKJACK, including="hosting")):
        def on_call(self, call):
            assert call.name != "withdraw"

    with pytest.raises(AssertionError) as caught:
        check_machine(NoWithdrawals)
    assert calls_in(caught.value) == ["withdraw"]
    assert isinstance(last_table(caught.value, NoWithdrawals).last_events[0], events.Withdrew)
