"""The deal, the peek, insurance, surrender, back bets, and when each wager is settled."""

from itertools import product

import pytest
from attrs import evolve

from cardrules import (
    FIVE_CARD_CHARLIE,
    NATURAL,
    PONTOON,
    Bet,
    Card,
    Outcome,
    Reason,
    TurnKind,
    cost,
    play,
)
from cardrules import events as e
from cardrules.presets import CASINO, DOUBLE_EXPOSURE, EUROPEAN, FREE_BET
from cardrules.testing import check_round
from tests.engine.helpers import blackjack, position, spades

TWO = {"ann": 10, "bob": 10}


def asked(table, *answers):
    """(kind, player, box) of each turn as the answers are given."""
    turns = []
    for answer in answers:
        turns.append((table.turn.kind, table.turn.player, table.turn.box))
        table = play(table, answer)
    return turns


def test_the_order_of_the_deal():
    table = position(blackjack(), spades("234567"), bets=TWO)
    assert [[c.rank for c in box.hands[0].cards] for box in table.boxes] == [["2", "5"], ["3", "6"]]
    assert [card.rank for card in table.dealer.cards] == ["4", "7"]


def test_the_events_of_a_round():
    table = position(blackjack(), "8S TD 8H 6C 3S TH 9S 5D", "split double stand")
    card = Card.parse
    first, second = table.results
    assert table.events == (
        e.RoundStarted(),
        e.StakePlaced("ann", 0, 0, "main", 10),
        e.CardDealt(0, 0, card("8S")),
        e.DealerCardDealt(card("TD")),
        e.CardDealt(0, 0, card("8H")),
        e.DealerCardDealt(None),
        e.DealerPeeked(natural=False),
        e.ActionTaken("ann", 0, 0, "split"),
        e.HandSplit(0, 0),
        e.StakePlaced("ann", 0, 1, "main", 10),
        e.CardDealt(0, 0, card("3S")),
        e.ActionTaken("ann", 0, 0, "double"),
        e.StakePlaced("ann", 0, 0, "main", 10),
        e.CardDealt(0, 0, card("TH")),
        e.CardDealt(0, 1, card("9S")),
        e.ActionTaken("ann", 0, 1, "stand"),
        e.DealerTurnedOver((card("6C"),), indexes=(1,)),
        e.DealerCardDealt(card("5D")),
        e.WagerSettled(first),
        e.WagerSettled(second),
        e.RoundEnded(void=False),
    )
    assert table.last_events == table.events[-6:]
    assert [(r.hand_index, r.stake, r.net) for r in table.results] == [(0, 20, 0), (1, 10, -10)]


def test_a_resplit_hand_goes_right_after_its_parent():
    table = position(blackjack(), "8S TD 8H 7C 8D 2S", "split split")
    assert [str(hand.cards[0]) for hand in table.boxes[0].hands] == ["8S", "8D", "8H"]
    table = position(blackjack(), "8S TD 8H 7C 8D 2S 3S 4S", "split split stand stand")
    assert table.turn.hand_index == 2


@pytest.mark.parametrize(
    "hole_card, up", list(product(["peek", "peek_ace", "no_peek", "none"], "AT9"))
)
def test_when_the_dealer_peeks(hole_card, up):
    table = position(blackjack(hole_card=hole_card), spades(f"5{up}68"))
    due = up in {"peek": "AT", "peek_ace": "A"}.get(hole_card, "")
    assert (e.DealerPeeked(False) in table.events) == due
    assert len(table.dealer.cards) == (1 if hole_card == "none" else 2)


def test_with_no_card_up_the_dealer_always_peeks_and_with_two_never():
    assert e.DealerPeeked(False) in position(PONTOON, spades("5263")).events
    seen = check_round(evolve(DOUBLE_EXPOSURE, surrender="early"), spades("5A6K"), net=-10)
    assert not any(isinstance(event, e.DealerPeeked) for event in seen.events)


@pytest.mark.parametrize(
    "fields, up, paid_at_once",
    [
        ({}, "T", True),
        ({"hole_card": "none"}, "9", True),
        ({"hole_card": "none"}, "T", False),
        ({"hole_card": "peek_ace"}, "T", False),
        ({"hole_card": "none", "natural_ties": "player"}, "T", True),
    ],
)
def test_a_natural_is_paid_as_soon_as_it_is_certain(fields, up, paid_at_once):
    table = position(blackjack(**fields), spades(f"A5{up}K68"), bets=TWO)
    assert table.turn.player == "bob"
    assert [result.net for result in table.results] == ([15] if paid_at_once else [])


def test_the_dealer_draws_only_while_a_wager_depends_on_it():
    check_round(EUROPEAN, spades("T66T"), "hit", net=-10)
    check_round(EUROPEAN, spades("ATK2"), net=15)
    check_round(blackjack(hole_card="none", surrender="late"), spades("TT62"), "surrender", net=-5)
    check_round(EUROPEAN, spades("TA6T2"), "insure hit", net=-15)


def test_a_trick_waits_for_the_dealer_and_a_charlie_does_not():
    cards = spades("2TT3T6 222")
    assert position(PONTOON, cards, "hit hit hit", bets=TWO).results == ()
    charlie = blackjack(ranking=[NATURAL, FIVE_CARD_CHARLIE])
    assert [r.net for r in position(charlie, cards, "hit hit hit", bets=TWO).results] == [10]
    check_round(evolve(PONTOON, ties="player"), spades("2T36222"), "hit hit hit", net=20)


def test_early_surrender_then_insurance_then_play():
    rules = evolve(CASINO, surrender="early")
    bets = [Bet("ann", 10, behind={"dan": 10, "cat": 10}), Bet("bob", 10), Bet("eve", 10)]
    table = position(rules, spades("TTAA66K8"), bets=bets)
    assert asked(table, "decline", "surrender", *["decline"] * 4, "surrender") == [
        (TurnKind.EARLY_SURRENDER, "ann", 0),
        (TurnKind.EARLY_SURRENDER, "bob", 1),
        (TurnKind.INSURANCE, "ann", 0),
        (TurnKind.INSURANCE, "dan", 0),
        (TurnKind.INSURANCE, "cat", 0),
        (TurnKind.INSURANCE, "eve", 2),
        (TurnKind.PLAY, "ann", 0),
    ]


def test_early_surrender_is_asked_only_before_a_peek():
    early = blackjack(surrender="early")
    check_round(early, spades("T968"), "!decline surrender", net=-5)
    check_round(evolve(early, hole_card="none"), spades("TA6"), "!decline surrender", net=-5)
    check_round(evolve(early, surrender_against_ace=False), spades("TA6K"), net=-10)
    check_round(evolve(early, surrender_against_ace=False), spades("TK6A"), "surrender", net=-5)


def test_the_amount_of_insurance():
    check_round(CASINO, spades("TA9K"), "!insure:5.01 !insure:0 insure:2", net=-6)
    check_round(CASINO, spades("TA9K"), "!insure:4 insure", bankrolls={"ann": 13}, net=-4)
    check_round(CASINO, spades("TA9K"), bankrolls={"ann": 10}, net=-10)
    check_round(evolve(CASINO, chip=1), spades("TA9K"), "!insure:1.5 insure", bets=5, net=-1)
    check_round(evolve(CASINO, chip=1), spades("TA9K"), bets=1, net=-1)
    check_round(evolve(CASINO, insurance_pays=3), spades("TA9K"), "insure", net=5)


def test_the_peek_settles_insurance_and_without_one_it_waits():
    (lost,) = position(CASINO, spades("TA98"), "insure").results
    assert (lost.wager, lost.stake, lost.net, lost.reason) == (
        "insurance",
        5,
        -5,
        "no_dealer_natural",
    )
    assert position(EUROPEAN, spades("TA9"), "insure").results == ()


def test_back_bettors_follow_with_their_own_stake_before_a_card_is_drawn():
    bets = [Bet("ann", 10, behind={"bob": 20, "cat": 4})]
    table = position(CASINO, spades("5T68T"), "double", bets=bets)
    assert (table.turn.kind, table.turn.player, cost(table, "follow")) == ("follow", "bob", 20)
    assert (len(table.turn.hand.cards), table.turn.hand.behind) == (2, {"bob": 20, "cat": 4})
    net = {"ann": 20, "bob": 40, "cat": 4}
    check_round(CASINO, spades("5T68T"), "double !hit follow decline", bets=bets, net=net)


def test_a_back_bettor_who_cannot_pay_or_is_not_on_the_hand_is_not_asked():
    bets, net = [Bet("ann", 10, behind={"bob": 20})], {"ann": 20, "bob": 20}
    check_round(CASINO, spades("5T68T"), "double", bets=bets, bankrolls={"bob": 39}, net=net)
    net = {"ann": 30, "bob": 20}
    check_round(CASINO, spades("9T98T2T"), "split decline stand double", bets=bets, net=net)


def test_a_follower_adds_in_full_when_the_owner_doubles_for_less():
    rules, bets = evolve(CASINO, double_for_less=True), [Bet("ann", 10, behind={"bob": 20})]
    check_round(rules, spades("5T68T"), "double:1 follow", bets=bets, net={"ann": 11, "bob": 40})


def test_a_surrender_halves_every_stake_on_the_hand():
    bets = [Bet("ann", 10, behind={"bob": 20})]
    check_round(CASINO, spades("TT68"), "surrender", bets=bets, net={"ann": -5, "bob": -10})


ORIGINAL = evolve(EUROPEAN, dealer_natural_takes="original", double_on=None)


def test_original_bets_only_charges_each_bettor_in_hand_order():
    bets, net = [Bet("ann", 10, behind={"bob": 4})], {"ann": -10, "bob": -4}
    actions = "split follow double decline stand"
    table = check_round(ORIGINAL, spades("8T8 39 T A"), actions, bets=bets, net=net)
    assert [(r.player, r.outcome, r.stake, r.net) for r in table.results] == [
        ("ann", Outcome.LOSE, 20, -10),
        ("bob", Outcome.LOSE, 4, -4),
        ("ann", Outcome.PUSH, 10, 0),
        ("bob", Outcome.PUSH, 4, 0),
    ]


def test_original_bets_only_is_for_naturals_and_each_box_and_not_insurance():
    check_round(ORIGINAL, spades("TT2T 5"), "double", net=-20)
    check_round(ORIGINAL, spades("5T49 56"), "double", net=-20)
    check_round(ORIGINAL, spades("TT6T"), "hit", net=-10)
    check_round(ORIGINAL, spades("T92T"), "double", net=-20)
    check_round(ORIGINAL, spades("5A49K"), "insure double", net=0)
    bets = [Bet("ann", 10), Bet("ann", 20)]
    check_round(ORIGINAL, spades("55T4499A"), "double double", bets=bets, net=-30)


def stakes_placed(table):
    return [event for event in table.events if isinstance(event, e.StakePlaced)]


def test_every_stake_is_announced_with_its_box_and_wager():
    rules = evolve(FREE_BET, side_bets=["buster"], max_back_bets=1)
    bets = [Bet("ann", 10), Bet("bob", 20, behind={"cat": 4}, side={"buster": 3})]
    actions = "decline insure insure stand split follow"
    assert stakes_placed(position(rules, spades("T8A T87 2"), actions, bets=bets)) == [
        e.StakePlaced("ann", 0, 0, "main", 10),
        e.StakePlaced("bob", 1, 0, "main", 20),
        e.StakePlaced("cat", 1, 0, "main", 4),
        e.StakePlaced("bob", 1, 0, "buster", 3),
        e.StakePlaced("bob", 1, 0, "insurance", 10),
        e.StakePlaced("cat", 1, 0, "insurance", 2),
        e.StakePlaced("bob", 1, 1, "main", 0, 20),
        e.StakePlaced("cat", 1, 1, "main", 0, 4),
    ]


def test_every_insurance_bet_is_paid():
    table = position(CASINO, spades("99A99K"), "insure insure:2", bets=TWO)
    assert [
        (r.player, r.box, r.net, r.reason) for r in table.results if r.wager == "insurance"
    ] == [
        ("ann", 0, 10, Reason.DEALER_NATURAL),
        ("bob", 1, 4, Reason.DEALER_NATURAL),
    ]


def test_a_follower_joins_the_new_hand_of_the_box_that_split():
    bets = [Bet("ann", 10), Bet("bob", 10, behind={"cat": 4})]
    table = position(CASINO, spades("T89 T88 2"), "stand split follow", bets=bets)
    assert [[hand.behind for hand in box.hands] for box in table.boxes] == [
        [{}],
        [{"cat": 4}, {"cat": 4}],
    ]


def test_each_follower_doubles_for_free():
    bets = [Bet("ann", 10, behind={"bob": 4, "cat": 2})]
    table = position(
        evolve(FREE_BET, max_back_bets=2), spades("5T68T"), "double follow follow", bets=bets
    )
    assert [(r.stake, r.free_stake, r.net) for r in table.results] == [
        (10, 10, 20),
        (4, 4, 8),
        (2, 2, 4),
    ]


def test_a_natural_on_a_later_box_is_paid_before_the_first_is_played():
    table = position(blackjack(), spades("5A9 6K8"), bets=TWO)
    assert [(result.player, result.net) for result in table.results] == [("bob", 15)]


def test_a_natural_waits_through_other_boxes_while_the_dealer_may_have_one():
    table = position(blackjack(hole_card="no_peek"), spades("A5T K6A 2"), "hit", bets=TWO)
    assert table.results == ()
    assert [result.net for result in play(table, "stand").results] == [0, -10]


def test_the_dealer_draws_nothing_for_a_late_surrender_or_a_lost_insurance():
    rules = blackjack(hole_card="no_peek", surrender="late", insurance=True)
    check_round(rules, spades("TA62"), "insure surrender", net=-10)


def test_the_cap_passes_over_settled_and_tied_hands():
    rules = blackjack(hole_card="none", dealer_natural_takes="original")
    bets = TWO | {"cat": 10}
    table = position(rules, spades("TA5T 6K6 T 9 A"), "hit double", bets=bets)
    assert sorted((r.player, r.outcome, r.net) for r in table.results) == [
        ("ann", "lose", -10),
        ("bob", "push", 0),
        ("cat", "lose", -10),
    ]


def test_only_a_natural_is_capped():
    rules = blackjack(hole_card="none", dealer_natural_takes="original")
    check_round(rules, spades("5T6 2 9"), "double", net=-20)
    check_round(evolve(rules, dealer_natural_takes="all"), spades("5T6 2 A"), "double", net=-20)


def test_two_cards_up_that_are_no_natural_bring_no_peek():
    table = position(DOUBLE_EXPOSURE, spades("5A69"))
    assert not any(isinstance(event, e.DealerPeeked) for event in table.events)


def test_a_natural_is_paid_at_the_peek_that_follows_insurance():
    table = position(CASINO, spades("5AA 6K8"), "decline decline", bets=TWO)
    assert [(result.player, result.net) for result in table.results] == [("bob", 15)]
