"""A player as banker: paying, choosing, comparing, cover and passing the bank."""

from fractions import Fraction

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Action,
    Bet,
    IllegalAction,
    InvalidBet,
    PayLine,
    Record,
    Shoe,
    SideBet,
    TurnKind,
    cash_out,
    cost,
    deal,
    default_action,
    dumps,
    events,
    leave,
    legal_actions,
    loads,
    new_table,
    options,
    pass_bank,
    play,
    rebet,
    record_of,
    replay,
    view_of,
    why_not,
)
from cardrules.presets import BAN_LUCK, FREE_BET, HOME_PONTOON, SEVENTEEN_AND_FOUR
from cardrules.testing import check_transition
from tests.engine.helpers import blackjack, refused
from tests.engine.test_preset_rounds import acted

CHOOSING = blackjack(banker_chooses=True)
TWO = {"ann": 10, "bob": 10}


def banked(rules, cards, actions="", bets=None, banker="cat", **funds):
    bankrolls = {"ann": 1000, "bob": 1000, "cat": 1000} | funds
    table = new_table(rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls, banker=banker)
    table = deal(table, bets or {"ann": 10})
    for word in actions.split():
        table = acted(table, word)
    return table


def gains(table):
    return {player: has - 1000 for player, has in table.bankrolls.items() if has != 1000}


def test_a_banker_who_does_not_choose_draws_by_rule_and_pays_every_wager():
    rules = blackjack(insurance=True, side_bets=["perfect_pairs"])
    bets = [Bet("ann", 10, side={"perfect_pairs": 2})]
    table = banked(rules, "KS AH KS 5D 2C", "insure stand", bets)
    assert table.dealer.total == 18
    assert gains(table) == {"ann": 50 - 5 + 10, "cat": -55}


def test_the_banker_places_no_bet_and_is_left_out_of_a_rebet():
    table = banked(blackjack(max_back_bets=1), "KS KH 9D QS QH 9C 2S 3S 4S 5S", "stand stand", TWO)
    for bets in ({"cat": 5}, [Bet("ann", 5, behind={"cat": 5})]):
        with refused(InvalidBet, "banker_bets", "'cat' holds the bank"):
            deal(table, bets)
    assert [box.owner for box in rebet(pass_bank(table, "bob")).boxes] == ["ann"]


def test_a_banker_needs_a_bankroll_only_where_funds_are_checked():
    with refused(InvalidBet, "unknown_player"):
        new_table(BLACKJACK, bankrolls={"ann": 5}, banker="cat")
    table = new_table(BLACKJACK, shoe=Shoe.stacked("AS 9D KH 8C"), banker="cat")
    assert deal(table, {"ann": 10}).bankrolls == {"cat": -15, "ann": 15}


def test_a_bare_amount_is_the_bet_of_the_only_player_who_is_not_the_banker():
    table = new_table(BLACKJACK, seed=1, bankrolls={"cat": 50, "ann": 50}, banker="cat")
    assert deal(table, 10).boxes[0].owner == "ann"


def test_a_choosing_banker_is_asked_until_standing_even_on_the_target():
    table = banked(CHOOSING, "KS 5D QH 6C KD", "stand")
    turn = table.turn
    assert (turn.player, turn.kind, turn.hand.cards) == ("cat", TurnKind.BANK, table.dealer.cards)
    assert (legal_actions(table), default_action(table)) == (("hit", "stand"), Action.HIT)
    table = play(table, "hit")
    assert (table.turn.hand.total, default_action(table)) == (21, Action.STAND)
    assert gains(play(table, "stand")) == {"ann": -10, "cat": 10}


def test_a_banker_may_stand_below_the_houses_total():
    assert gains(banked(CHOOSING, "KS KD 2H 3C", "stand stand")) == {"ann": -10, "cat": 10}


@pytest.mark.parametrize(
    ("changes", "cards", "actions"),
    [
        ({}, "KS 5D QH 6C KD", "hit"),  # No wager is open.
        ({"hole_card": "none"}, "KS AD QH KC", "stand"),  # Its second card makes a natural.
        ({"banker_stops_on": 19}, "KS KD QH 9C", "stand"),
    ],
)
def test_a_banker_is_not_asked(changes, cards, actions):
    table = banked(evolve(CHOOSING, **changes), cards, actions)
    assert table.turn is None
    assert not any(isinstance(event, events.BankerActed) for event in table.events)


def test_below_the_banks_least_total_only_a_hit_is_open():
    table = banked(BAN_LUCK, "KS 9D QH 6C", "stand")
    assert legal_actions(table) == (Action.HIT,)
    for action in ("stand", "compare"):
        error = why_not(table, action)
        assert (error.code, error.details["total"]) == ("banker_min_stand_total", 15)


def test_with_no_card_left_the_banker_stands_and_the_round_replays():
    rules = evolve(CHOOSING, decks=1, ranks="2 2 2 2 2", ranking=[])
    table = new_table(rules, seed=1, bankrolls={"ann": 10, "cat": 10}, banker="cat")
    table = play(play(deal(table, 10), "stand"), "hit")
    assert events.BankOutOfCards() in table.last_events
    assert table.bankrolls == {"ann": 0, "cat": 20}
    *_, last = replay(loads(dumps(record_of(table)), Record))
    assert last.results == table.results


def test_a_choosing_banker_sees_no_face_down_card_until_the_bank_has_stopped():
    def seen(cards):
        table = banked(BAN_LUCK, cards, "hit stand stand", TWO)
        view = view_of(table, "cat")
        return dumps(view), options(view), str(why_not(table, "double"))

    assert seen("5S KH KD 4S QH 7C 9S") == seen("7C 9H KD 3H 8D 7C 8S")


def test_comparing_early_settles_one_box_against_the_banks_present_hand():
    table = banked(BAN_LUCK, "KS KH KD QS 6H 7C 4C", "stand stand", TWO)
    shown = [(o.label, o.box) for o in options(view_of(table, "cat"))]
    assert shown == [("hit", None), ("stand", None), ("compare", 0), ("compare", 1)]
    table = play(table, "compare", box=1)
    assert [(result.player, result.net) for result in table.results] == [("bob", -10)]
    assert [box.hands[0].cards.count(None) for box in view_of(table, "cat").boxes] == [2, 0]
    for action, box in (("compare", 1), ("compare", 7), ("compare", True), ("hit", 0)):
        with refused(IllegalAction, "box_not_open"):
            play(table, action, box=box)
    table = play(play(table, "hit"), "accept")
    assert (table.turn, gains(table)) == (None, {"ann": -10, "bob": -10, "cat": 20})
    assert [getattr(move, "box", None) for move in record_of(table).actions[2:]] == [1, None, 0]


def test_a_leaving_banker_plays_as_the_house_and_then_hands_it_the_bank():
    table = play(leave(banked(CHOOSING, "KS 5D QH 6C 7D"), "cat"), "stand")
    assert table.dealer.total == 18
    assert table.last_events[-2:] == (events.BankPassed("cat", None), events.CashedOut("cat", 990))
    assert table.banker is None


def test_the_house_takes_over_from_a_banker_who_cashes_out():
    table = new_table(BLACKJACK, bankrolls={"cat": 5}, banker="cat")
    assert cash_out(table, "cat").banker is pass_bank(table, None).banker is None
    with refused(IllegalAction, "round_in_progress"):
        pass_bank(banked(BLACKJACK, "5S 9H 6D 8C"), "bob")


@pytest.mark.parametrize(
    ("funds", "heir"),
    [({}, "ann"), ({"ann": 10}, "bob"), ({"ann": 10, "bob": "0.50"}, "cat")],
)
def test_the_bank_goes_round_to_the_next_who_can_cover_the_least_bet(funds, heir):
    """With 10, ann has nothing left to raise with, and loses it all."""
    table = banked(SEVENTEEN_AND_FOUR, "7S 9D", "decline " * (not funds) + "stand stand", **funds)
    assert table.banker == heir


def test_the_house_never_passes_the_bank_and_a_void_round_does_not_either():
    assert banked(HOME_PONTOON, "AS 9D KH 8C", "decline", banker=None).banker is None
    rules = blackjack(decks=1, ranks="2 2 2 2 2", ranking=[], bank_passes="in_turn")
    table = new_table(rules, seed=1, bankrolls={"ann": 10, "cat": 10}, banker="cat")
    table = play(deal(table, 10), "stand")
    assert (table.events[-1], table.banker) == (events.RoundEnded(void=True), "cat")


@pytest.mark.parametrize(
    ("bets", "funds", "code", "short", "most"),
    [
        ({"ann": 10}, {"ann": 19}, "insufficient_funds", "ann", Fraction(19, 2)),
        ({"ann": 10}, {"cat": 19}, "bank_too_small", "cat", Fraction(19, 2)),
        ({"ann": 10}, {"ann": 18, "cat": 12}, "bank_too_small", "cat", 6),
        (TWO, {"cat": 30}, "bank_too_small", "cat", 5),
        ([Bet("ann", 10)] * 2, {"ann": 30}, "insufficient_funds", "ann", 5),
    ],
)
def test_a_bet_that_is_not_covered_names_who_is_short_and_the_most(bets, funds, code, short, most):
    """In home Pontoon a hand can win, or lose, twice its stake."""
    with pytest.raises(InvalidBet, match=f"'{short}'.* can cover at most") as caught:
        banked(HOME_PONTOON, "2S 3S 4S", bets=bets, **funds)
    details = caught.value.details
    assert (caught.value.code, details["player"], details["limit"]) == (code, short, most)


def test_a_default_amount_is_the_most_that_is_covered():
    assert cost(banked(HOME_PONTOON, "2S 3S"), "raise") == 40
    assert cost(banked(HOME_PONTOON, "2S 3S", ann=50), "raise") == 15
    table = banked(HOME_PONTOON, "2S 3S", cat=44)
    assert cost(table, "raise") == 12
    with refused(InvalidBet, "bank_too_small", "at most 12"):
        play(table, "raise", amount=13)


def test_the_banker_covers_side_bets_insurance_and_free_stakes():
    rules = evolve(FREE_BET, side_bets=["perfect_pairs"])
    with refused(InvalidBet, "bank_too_small", "at most 1$"):
        banked(rules, "", bets=[Bet("ann", 10, side={"perfect_pairs": 2})], cat=15 + 25)
    assert cost(banked(rules, "5S AH 6D 8C", cat=15 + 6), "insure") == 3
    assert Action.DOUBLE in legal_actions(banked(rules, "5S 9H 6D 8C", cat=30))
    assert why_not(banked(rules, "5S 9H 6D 8C", cat=29), "double").code == "bank_too_small"


@pytest.mark.parametrize(("has", "may_double"), [(45, True), (44, False)])
def test_the_banker_covers_every_box_at_once(has, may_double):
    """Two bets and a double, each of 10 at 3:2."""
    table = banked(BLACKJACK, "5S 9S 9H 6D 9D 8C", bets=TWO, cat=has)
    assert (Action.DOUBLE in legal_actions(table)) == may_double


def test_a_side_bet_that_is_paid_on_each_card_is_covered_twice():
    match = SideBet(
        name="match",
        looks_at="each_with_up_card",
        lines=[PayLine(name="a", same_rank=True, pays=4)],
    )
    rules, bets = blackjack(side_bets=[match]), [Bet("ann", 10, side={"match": 2})]
    with refused(InvalidBet, "bank_too_small", "at most 1$"):
        banked(rules, "", bets=bets, cat=15 + 2 * 4)


def test_a_player_covers_all_their_boxes_together():
    """Each 10 can lose 20."""
    bets = [Bet("ann", 10)] * 3
    rules = evolve(HOME_PONTOON, max_boxes_per_player=3)
    assert banked(rules, "2S " * 8, bets=bets, ann=60).bankrolls["ann"] == 30
    with refused(InvalidBet, "insufficient_funds", "box 3"):
        banked(rules, "", bets=bets, ann=59)


@pytest.mark.parametrize(("has", "heir"), [(30, "bob"), (29, "cat")])
def test_an_heir_covers_the_least_bet_in_chips_on_each_linked_box(has, heir):
    """Two boxes of 10 at 3:2. Ann loses all that she has."""
    rules = blackjack(bank_passes="in_turn", min_bet=6, chip=5, boxes_per_bet=2)
    table = banked(rules, "KS KH KD 8S 8H QC", "stand stand", ann=20, bob=has)
    assert table.banker == heir


@pytest.mark.parametrize(("second", "nets"), [("5C", [15]), ("KC", [0, -10])])
def test_a_natural_is_settled_before_the_banker_chooses(second, nets):
    rules = evolve(CHOOSING, hole_card="none")
    table = banked(rules, f"AS KH AD KS 8H {second}", "stand", bets=TWO)
    assert [result.net for result in table.results] == nets


def test_a_hand_in_the_top_class_takes_the_bank_even_if_a_better_class_pays_it():
    rules = blackjack(bank_passes="to_top_class", ranking=["five_card_charlie", "five_card_trick"])
    table = banked(rules, "2D 3C 3H 2S AS 4S 7D", "hit hit hit")
    assert (table.results[0].hand_class.name, table.banker) == ("five_card_charlie", "ann")


def test_a_comparison_settles_the_side_bet_that_waited_for_the_linked_boxs_cards():
    """The second box lies face down. The first has split, which turns it over."""
    rules = evolve(
        CHOOSING,
        banker_compares_early=True,
        boxes_per_bet=2,
        switch_second_cards=True,
        face_down=True,
        side_bets=["perfect_pairs"],
    )
    bets = [Bet("ann", 10, side={"perfect_pairs": 1})]
    table = banked(rules, "8S 9S 7C 8H KS 5C KD KH", "decline split stand stand stand", bets=bets)
    assert table.results == ()
    table = play(table, "compare", box=1)
    assert table.turn.kind is TurnKind.BANK
    assert [(each.box, each.net) for each in table.results] == [(1, -1), (1, 10), (0, 6)]


@pytest.mark.parametrize(
    ("side_bet", "actions", "hidden"),
    [
        ("perfect_pairs", "switch stand stand", 0),
        ("perfect_pairs", "decline stand stand", 2),  # The other box has a 9H of its own.
        ("perfect_pairs", "switch decline stand redraw stand", 2),  # The redraw showed the 9H.
        ("end", "switch stand stand", 2),
        (None, "switch stand stand", 2),
    ],
)
def test_a_comparison_turns_the_linked_hand_over_only_for_a_side_bets_card(
    side_bet, actions, hidden
):
    end = SideBet(name="end", looks_at="final_hand", lines=[PayLine(name="18", pays=2, total=18)])
    rules = evolve(
        CHOOSING,
        banker_compares_early=True,
        boxes_per_bet=2,
        switch_second_cards=True,
        face_down=True,
        side_bets=["perfect_pairs", end],
        redraw_on=[15] if "redraw" in actions else [],
    )
    bets = [Bet("ann", 10, side={side_bet: 1} if side_bet else {})]
    before = banked(rules, "9S 6S 9C 9H 9H 9D KS 9H", actions, bets)
    table = play(before, "compare", box=0)
    assert view_of(table, "cat").boxes[1].hands[0].cards.count(None) == hidden
    paid = [each.net for each in table.results if (each.box, each.wager) == (0, "perfect_pairs")]
    assert paid == ([6] if side_bet == "perfect_pairs" else [])
    assert loads(dumps(table), type(table)) == table
    check_transition(before, table)


def test_a_box_stays_open_to_compare_while_a_side_bet_or_a_split_hand_is():
    def comparable(table):
        return [option.box for option in options(view_of(table, "cat")) if option.box is not None]

    rules = evolve(CHOOSING, banker_compares_early=True)
    split = banked(rules, "8S KH 9D 8H 6H 9C KS KD KC", "split hit stand stand", TWO)
    assert (len(split.results), comparable(split)) == (1, [0, 1])
    assert comparable(play(split, "compare", box=0)) == [1]
    linked = evolve(rules, boxes_per_bet=2, switch_second_cards=True, face_down=True)
    bets = [Bet("ann", 10, side={"perfect_pairs": 1})]
    linked = evolve(linked, side_bets=["perfect_pairs"])
    waiting = banked(linked, "KS 9S 7C QH KD 5C KH", "decline hit stand", bets)
    assert ([result.box for result in waiting.results], comparable(waiting)) == ([0], [0, 1])


def test_a_printed_table_names_the_banker_of_the_round_and_then_the_next():
    table = banked(SEVENTEEN_AND_FOUR, "KS 9D", "decline stand")
    assert "Bank, cat: 9D (9)" in str(table)
    assert "To act: cat (the bank)" in str(table)
    assert "Next banker" not in str(table)
    lines = str(play(table, "stand")).splitlines()
    assert (lines[1], lines[-2]) == ("Bank, cat: 9D (9)", "Next banker: ann")


def test_tables_differ_by_who_holds_the_bank_and_who_gets_it_next():
    def table(seats, banker):
        return new_table(BLACKJACK, seed=1, bankrolls=dict.fromkeys(seats, 100), banker=banker)

    assert table("abc", "a") == table("abc", "a")
    assert table("abc", "a") not in (table("abc", "b"), table("acb", "a"), table("abc", None))
    assert table("abc", None) == table("acb", None)
