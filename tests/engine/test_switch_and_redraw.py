"""Linked boxes, the switch, the redraw and a lone ace, each alone on an ordinary table."""

import pytest
from attrs import evolve

from cardrules import (
    Action,
    Bet,
    Card,
    IllegalAction,
    InvalidBet,
    InvalidRules,
    Shoe,
    ShoeExhausted,
    TurnKind,
    deal,
    default_action,
    events,
    legal_actions,
    new_table,
    options,
    play,
    rebet,
    record_of,
    stack,
    view_of,
    why_not,
)
from cardrules.presets import DOUBLE_DOWN_MADNESS, SWITCH, ZAPPIT
from tests.engine.helpers import blackjack, position, refused, spades

ANSWERS = (Action.ACCEPT, Action.DECLINE)


def hands(table):
    return [" ".join(map(str, hand.cards)) for box in table.boxes for hand in box.hands]


def nets(table):
    return [result.net for result in table.results]


def test_one_bet_opens_linked_boxes_with_all_its_stakes():
    rules = blackjack(boxes_per_bet=2, max_back_bets=1, side_bets=["perfect_pairs"])
    bet = Bet("ann", 10, behind={"bob": 4}, side={"perfect_pairs": 1})
    table = position(rules, spades("T9 7 9T T"), bets=[bet], bankrolls={"ann": 100, "bob": 100})
    assert [box.bet for box in table.boxes] == [bet, bet]
    assert table.bankrolls == {"ann": 78, "bob": 92}
    table = play(play(table, "stand"), "stand")
    assert record_of(table).bets == (bet,)
    assert len(rebet(stack(table, spades("T9 7 9T T"))).boxes) == 2


def test_linked_boxes_count_toward_the_limits():
    with refused(InvalidBet, "too_many_boxes", "8 boxes .*'dee'"):
        deal(new_table(SWITCH, seed=1), dict.fromkeys(["ann", "bob", "cy", "dee"], 5))
    with refused(InvalidBet, "too_many_boxes", "bets on 4 boxes"):
        deal(new_table(SWITCH, seed=1), [Bet("ann", 5), Bet("ann", 5)])
    with refused(InvalidBet, "insufficient_funds", "10 on each of 2 boxes.* 7.50"):
        deal(new_table(SWITCH, seed=1, bankrolls={"ann": 15}), 10)


def test_the_switch_exchanges_the_second_cards():
    table = position(SWITCH, "TS 5H 7D 6C KH TD")
    assert (table.turn.kind, legal_actions(table)) == (TurnKind.SWITCH, ANSWERS)
    assert default_action(table) is Action.DECLINE
    assert [option.label for option in options(view_of(table, "ann"))] == ["switch", "decline"]
    table = play(table, "switch")
    assert hands(table) == ["10S KH", "5H 6C"]
    assert events.CardsSwitched(0, 1) in table.last_events
    assert (table.turn.kind, table.turn.box) == (TurnKind.PLAY, 0)
    assert play(table, "stand").turn.kind is TurnKind.PLAY


def test_a_natural_waits_for_the_answer():
    table = position(SWITCH, spades("A9 7 K9 T"))
    assert table.results == ()
    assert nets(play(table, "decline")) == [10]


def test_a_dealers_natural_pushes_only_a_dealt_one_and_nobody_switches():
    table = position(SWITCH, spades("AA K K9 A"))
    assert (table.turn, nets(table)) == (None, [0, -10])


def test_a_switched_ace_and_king_ties_with_three_cards():
    table = position(SWITCH, spades("A9 6 9K T 5"), "switch stand")
    assert nets(table) == [0, -10]
    assert [box.hands[0].altered for box in table.boxes] == [True, True]


def test_each_pair_is_asked_when_its_turn_comes():
    table = position(SWITCH, spades("TTTT 7 9999 T"), bets={"ann": 5, "bob": 5})
    asked = []
    while table.turn:
        asked.append((table.turn.box, table.turn.kind))
        table = play(table, default_action(table))
    assert asked == [
        (0, "switch"),
        (0, "play"),
        (1, "play"),
        (2, "switch"),
        (2, "play"),
        (3, "play"),
    ]


def test_a_side_bet_goes_by_the_cards_as_dealt_and_waits_until_both_boxes_show():
    rules = evolve(SWITCH, face_down=True, side_bets=["perfect_pairs"])
    bets = [Bet("ann", 10, side={"perfect_pairs": 1})]
    table = position(rules, "8S KH 7D 8S 9C TD 2C", "switch double", bets=bets)
    assert table.results == ()
    assert view_of(table).boxes[1].hands[0].cards == (None, None)
    assert nets(play(table, "stand"))[:2] == [25, -1]


@pytest.mark.parametrize(
    ("cards", "offered"), [("T4", False), ("T5", True), ("99", True), ("T9", False), ("A6", False)]
)
def test_a_redraw_is_offered_on_the_hard_totals(cards, offered):
    table = position(ZAPPIT, spades(f"{cards[0]}7{cards[1]}T"))
    assert (table.turn.kind is TurnKind.REDRAW) == offered


def test_redrawn_cards_are_seen_and_the_new_hand_is_no_natural():
    table = position(ZAPPIT, "TS 7D 6H TD AC KC")
    after = play(table, "redraw")
    assert events.HandRedrawn(0, (Card.parse("TS"), Card.parse("6H"))) in after.last_events
    assert (hands(after), nets(after)) == (["AC KC"], [10])
    assert view_of(after).unseen[Card.parse("6H")] == 5


def test_a_split_hand_is_not_offered_a_redraw():
    table = position(ZAPPIT, spades("8 7 8 T 9 8"), "decline split")
    assert table.turn.kind is play(table, "stand").turn.kind is TurnKind.PLAY


def test_face_down_every_box_is_asked_and_only_its_owner_learns_why_it_must_decline():
    rules = evolve(ZAPPIT, face_down=True)
    low, high = (position(rules, spades(f"T7{second}T 98")) for second in "26")
    assert view_of(low) == view_of(high)
    assert (legal_actions(low), legal_actions(high)) == ((Action.DECLINE,), ANSWERS)
    assert why_not(low, "redraw").code == "redraw_on"
    with refused(IllegalAction, "redraw_on", "on 12: this table needs a hard 15, 16, 17 or 18"):
        play(low, "redraw")
    redrawn = play(high, "redraw")
    assert view_of(redrawn).hand.cards == (None, None)
    assert view_of(redrawn, "ann").hand.total == 17


def test_a_switched_hand_may_be_redrawn():
    table = position(evolve(SWITCH, redraw_on=[16]), spades("TT 7 96 T 55"), "switch redraw")
    assert hands(table) == ["5S 5S", "10S 9S"]


def test_a_first_ace_gets_one_card_and_a_later_one_is_free():
    assert position(DOUBLE_DOWN_MADNESS, spades("A 9 8 2"), "hit").turn is None
    assert position(DOUBLE_DOWN_MADNESS, spades("2 9 8 A"), "hit").turn.hand.total == 13
    rules = evolve(DOUBLE_DOWN_MADNESS, first_ace_gets_one_card=False)
    assert position(rules, spades("A 9 8 2"), "hit").turn.hand.total == 13


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"switch_second_cards": True}, "set boxes_per_bet to 2"),
        ({"switch_second_cards": True, "boxes_per_bet": 2, "surrender": "early"}, "'late'"),
        ({"redraw_on": [16], "cards_dealt": 1}, "set cards_dealt to 2"),
        ({"boxes_per_bet": 4}, "above max_boxes_per_player"),
    ],
)
def test_contradictions_are_named(changes, cause):
    with refused(InvalidRules, "contradictory_rules", cause):
        blackjack(**changes)


def test_a_stacked_shoe_that_runs_out_in_a_redraw_loses_nothing():
    table = deal(new_table(ZAPPIT, shoe=Shoe.stacked("TS 7D 6H TD AC")), 10)
    with refused(ShoeExhausted, "shoe_exhausted", "none for box 1"):
        play(table, "redraw")
    assert hands(play(stack(table, "9C"), "redraw")) == ["AC 9C"]
