"""``check_transition`` on tables that a wrapper could wrongly pair."""

from random import Random

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Card,
    Shoe,
    Suit,
    Table,
    View,
    buy_in,
    cash_out,
    change_rules,
    deal,
    events,
    legal_actions,
    new_table,
    play,
    stack,
    view_of,
)
from cardrules.presets import SNACKJACK
from cardrules.testing import check_round, check_transition
from cardrules.testing._invariants import bank_invariants


def opened(cards="2S 9D 3H 8C 4S 5S", ann=100):
    return new_table(BLACKJACK, shoe=Shoe.stacked(cards), bankrolls={"ann": ann})


IDLE = opened()
DEALT = deal(IDLE, 10)
HIT = play(DEALT, "hit")
OVER = play(HIT, "stand")
RICHER = buy_in(OVER, "ann", 5)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (IDLE, DEALT),
        (DEALT, HIT),
        (HIT, HIT),
        (HIT, stack(HIT, "KS")),
        (OVER, RICHER),
        (RICHER, RICHER),
        (OVER, cash_out(OVER, "ann")),
        (OVER, change_rules(OVER, PONTOON)),
    ],
)
def test_one_call_or_none_passes(before, after):
    check_transition(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(DEALT, OVER, id="a step is skipped"),
        pytest.param(HIT, DEALT, id="a step is undone"),
        pytest.param(RICHER, OVER, id="a buy-in is lost"),
        pytest.param(OVER, buy_in(RICHER, "ann", 5), id="a buy-in is made twice"),
        pytest.param(IDLE, opened(ann=200), id="money appears"),
        pytest.param(IDLE, opened("AS 9D KH 8C 4S 5S"), id="the shoe is swapped"),
        pytest.param(
            DEALT, play(deal(opened("2S 9D 3H 7C 4S 5S"), 10), "hit"), id="a new hole card"
        ),
        pytest.param(DEALT, play(deal(opened("2S 9D 3H 8C KS 5S"), 10), "hit"), id="a second deal"),
    ],
)
def test_tables_that_do_not_follow_fail(before, after):
    with pytest.raises(AssertionError, match=r"^after_follows_before: "):
        check_transition(before, after)


def test_a_view_is_not_a_table():
    with pytest.raises(TypeError, match="not a View"):
        check_transition(DEALT, view_of(HIT))


def test_a_suit_that_the_deck_lacks_raises_no_alarm():
    check_round(SNACKJACK, "AD 3S 3H 3D", "", net=15)


@pytest.mark.parametrize("changes", [{}, {"face_down": True}, {"decks": 3}], ids=str)
def test_nor_does_it_in_any_order_or_in_later_rounds(changes):
    rules, chance = evolve(SNACKJACK, **changes), Random(0)
    cards = [Card(rank, suit) for rank in "A23" for suit in Suit]
    for _ in range(20):
        table = new_table(rules, shoe=Shoe.stacked(chance.choices(cards, k=100)))
        for _ in range(6):
            before = table
            if table.turn:
                table = play(table, chance.choice(legal_actions(table)))
            else:
                table = deal(table, {"ann": 2, "bob": 2})
            check_transition(before, table)


def test_such_a_card_must_still_be_counted(monkeypatch):
    right = View.unseen.fget
    aces = {Card.parse("AS"): 1, Card.parse("AH"): 1}
    monkeypatch.setattr(View, "unseen", property(lambda view: {**right(view), **aces}))
    with pytest.raises(AssertionError, match=r"^unseen_cards_add_up: "):
        check_round(SNACKJACK, "AD 3S 3H 3D", "", net=15)


@pytest.mark.parametrize(("before", "after"), [(IDLE, DEALT), (DEALT, play(DEALT, "double"))])
def test_a_wrong_max_loss_is_caught(monkeypatch, before, after):
    check_transition(before, after)
    monkeypatch.setattr(bank_invariants, "max_loss", lambda *_, **__: 9)
    with pytest.raises(AssertionError, match=r"^max_loss_counts_every_stake: .* should be 10"):
        check_transition(before, after)


def with_each(kind, /, **changes):
    return lambda told: tuple(evolve(it, **changes) if type(it) is kind else it for it in told)


@pytest.mark.parametrize(
    ("owner", "name", "spoil", "invariant"),
    [
        (View, "round_banker", lambda _: "bob", "round_keeps_its_rules_and_banker"),
        (View, "round_rules", lambda _: PONTOON, "round_keeps_its_rules_and_banker"),
        (Table, "boxes", lambda boxes: [evolve(boxes[0], wagers=())], "boxes_list_their_wagers"),
        (View, "dealer", lambda dealer: evolve(dealer, face_down=(0,)), "views_leak_nothing"),
        (View, "events", with_each(events.DealerTurnedOver, indexes=(0,)), "events_tell"),
        (
            Table,
            "events last_events",
            with_each(events.DealerTurnedOver, indexes=(0,)),
            "turned_cards_lie_at_their_indexes",
        ),
        (
            Table,
            "events last_events",
            with_each(events.ActionTaken, kind="insurance"),
            "turns_come_in_order",
        ),
        (
            Table,
            "events last_events",
            lambda told: tuple(it for it in told if it != events.RoundStarted()),
            "events_tell_the_story: RoundStarted",
        ),
    ],
)
def test_a_wrong_field_is_caught(monkeypatch, owner, name, spoil, invariant):
    right = owner.__getattribute__

    def wrong(self, asked):
        return spoil(right(self, asked)) if asked in name.split() else right(self, asked)

    monkeypatch.setattr(owner, "__getattribute__", wrong)
    with pytest.raises(AssertionError, match=f"^{invariant}"):
        check_transition(HIT, OVER)
