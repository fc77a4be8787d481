"""Effects in the testing kit: applied on request, and refereed."""

import pytest
from attrs import evolve
from hypothesis import Phase, find, settings

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    Shoe,
    apply,
    buy_in,
    deal,
    events,
    leave,
    new_table,
    play,
    view_of,
)
from cardrules._engine.views import secrecy
from cardrules.effects import DealerCard, Discard, HandCard, Insert, Replace, Reveal, ShoeCard, Swap
from cardrules.testing import (
    TableMachine,
    check_machine,
    check_rules,
    check_transition,
    table_rules,
    tables,
)

FUNDS = {"ann": 100, "bob": 100, "cat": 100}
TWO_BETS = [Bet("ann", 10), Bet("bob", 10)]


def checked(rules, cards, *calls):
    """Each call is an effect, an action, a list of bets, or a function of the table."""
    table = new_table(rules, shoe=Shoe.stacked(cards), bankrolls=FUNDS)
    for call in calls:
        make = {str: play, list: deal}.get(type(call), apply)
        before, table = table, call(table) if callable(call) else make(table, call)
        check_transition(before, table)
    return table


def test_a_changed_hand_of_21_is_refereed_as_no_natural():
    swap = Swap(HandCard(0, 0, 1), ShoeCard())
    table = checked(BLACKJACK, "AS 9D 5H 9C KS", [Bet("ann", 10)], swap)
    assert table.bankrolls["ann"] == 110


def test_a_changed_dealer_loses_the_insurance_and_ends_its_offer():
    rules, hole = evolve(BLACKJACK, insurance=True), Replace(DealerCard(1), "KD")
    table = checked(rules, "TS TH AD 9S 9H 5C", TWO_BETS, "insure", hole)
    assert (table.turn.player, table.turn.kind, table.bankrolls["ann"]) == ("ann", "play", 85)


def test_a_card_that_was_never_seen_can_come_and_go():
    discard = Discard(DealerCard(1))
    table = checked(BLACKJACK, "TS 9D 9H 5C KS", [Bet("ann", 10)], discard, "stand")
    assert table.bankrolls["ann"] == 100


def test_a_look_at_the_shoe_is_followed_into_a_later_round():
    one_round = [Bet("ann", 10), Bet("bob", 10)], "stand", "stand"
    cards = "TS TH TD 9S 9H 9D " + "KS KH KD 8S 8H 8D"
    table = checked(BLACKJACK, cards, Reveal(ShoeCard(11), "bob"), *one_round, TWO_BETS, "stand")
    assert [str(view_of(table, it).dealer.cards[1]) for it in ("ann", "bob")] == ["None", "8D"]


def test_an_effect_keeps_its_place_among_changes_of_seats():
    table = checked(
        BLACKJACK,
        "TS TH TD 9S 8H 9D",
        TWO_BETS,
        lambda table: buy_in(table, "cat", 5, now=True),
        Reveal(DealerCard(1), "cat"),
        *[lambda table: leave(table, "bob")] * 2,
        Replace(HandCard(0, 0, 1), "AS"),
    )
    assert (table.turn, dict(table.bankrolls)) == (None, {"ann": 110, "cat": 105})


def test_a_leak_is_named_and_cut_down_to_code_that_shows_it(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setitem(secrecy.PRIVATE, events.CardRevealed, lambda event: event)
        with pytest.raises(
            AssertionError, match=r"^(effects_show|views_leak|private_l)"
        ) as failure:
            check_rules(BLACKJACK)
        code = str(failure.value).partition("To repeat it:\n")[2]
        code = f"from cardrules import *\nfrom cardrules.testing import *\n{code}"
        with pytest.raises(AssertionError):
            exec(code, {})
    exec(code, {})
    assert "effects.Reveal(" in code and len(code.splitlines()) < 12


@pytest.mark.parametrize("asked_for", [[], ["effects"]])
def test_a_machine_meets_effects_only_on_request(asked_for):
    met, refused = set(), set()

    class Follower(TableMachine):
        table_rules = PONTOON
        including = asked_for

        def on_call(self, call):
            met.update(type(it) for it in call.arguments if call.name == "apply")

        def on_refusal(self, call, error):
            refused.add(call.name)

    check_machine(Follower, transitions=300, rounds=5)
    assert met == ({Reveal, Swap, Replace, Discard} if asked_for else set())
    assert ("apply" in refused) == bool(asked_for)


def test_a_machine_that_refuses_every_effect_still_plays():
    class Honest(TableMachine):
        table_rules = BLACKJACK
        including = "effects"

        def allows(self, call):
            return call.name != "apply"

    assert check_machine(Honest, transitions=50, rounds=5) >= 50


def test_tables_have_effects_on_request():
    quickly = settings(phases=[Phase.generate], database=None, derandomize=True)
    table = find(
        tables(table_rules(), including="effects"), lambda it: it.dealer.altered, settings=quickly
    )
    assert {events.CardsSwapped, events.CardReplaced, events.CardDiscarded} & {
        type(event) for event in table.events
    }


def test_a_hand_that_an_insert_makes_too_long_is_no_longer_offered_early_surrender():
    rules = evolve(BLACKJACK, surrender="early")
    before = deal(new_table(rules, shoe=Shoe.stacked("2S KD 3H 8C")), 10)
    after = apply(before, Insert(HandCard(0, 0, 0), "4S"))
    assert (before.turn.kind, after.turn.kind) == ("early_surrender", "play")
    check_transition(before, after)
