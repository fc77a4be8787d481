"""A round written by hands is the round with those cards in the order dealt."""

import pytest

from cardrules import BLACKJACK, PONTOON, Bet, Card, CardRulesError
from cardrules.presets import CASINO, EUROPEAN, HAND_HELD
from cardrules.testing import check_round

ROUNDS = {
    "draws": (
        BLACKJACK,
        {"player": "TS 6H", "dealer": "9D 5C", "draws": "4S 3D"},
        ("TS 9D 6H 5C 4S 3D", "hit !double stand", 10),
    ),
    "whole hands": (
        BLACKJACK,
        {"player": "TS 6H 4S", "dealer": "9D 5C 3D"},
        ("TS 9D 6H 5C 4S 3D", "hit stand", 10),
    ),
    "cards one by one": (
        BLACKJACK,
        {"player": ["TS", Card.parse("9H")], "dealer": iter(["9D", "9C"])},
        ("TS 9D 9H 9C", "stand", 10),
    ),
    "a table's own words": (
        PONTOON,
        {"player": "TS 4H 4S", "dealer": "TD 7C"},
        ("TS TD 4H 7C 4S", "!stick twist stick", 10),
    ),
    "no hole card": (
        EUROPEAN,
        {"player": "5S 6H", "dealer": "TD AC", "draws": "9S"},
        ("5S TD 6H 9S AC", "double", -20),
    ),
    "no hole card, and it is a draw": (
        EUROPEAN,
        {"player": "5S 6H", "dealer": "TD", "draws": "9S AC"},
        ("5S TD 6H 9S AC", "double", -20),
    ),
    "two boxes of one player": (
        BLACKJACK,
        {"player": ["TS 9H", "5C 6C KC"], "dealer": "9D 9C"},
        ("TS 5C 9D 9H 6C 9C KC", "stand double", 30),
    ),
    "face down": (
        HAND_HELD,
        {"player": ["TS 2H 7D", "5C 6C KC"], "dealer": "9D 9C"},
        ("TS 5C 9D 2H 6C 9C 7D KC", "hit stand double", 30),
    ),
    "a split, with draws": (
        BLACKJACK,
        {"player": "8S 8H", "dealer": "TD 8C", "draws": "3C KS 9D"},
        ("8S TD 8H 8C 3C KS 9D", "split double stand", 10),
    ),
    "a split, as it ends": (
        BLACKJACK,
        {"player": "8S 3C KS | 8H 9D", "dealer": "TD 8C"},
        ("8S TD 8H 8C 3C KS 9D", "split double stand", 10),
    ),
    "the first hand is split again": (
        BLACKJACK,
        {"player": "8S AS | 8D AD | 8H AH", "dealer": "TD 8C"},
        ("8S TD 8H 8C 8D AS AD AH", "split split stand stand stand", 30),
    ),
    "the second hand is split again": (
        BLACKJACK,
        {"player": "8S AS | 8D AD | 8H AH", "dealer": "TD 8C"},
        ("8S TD 8D 8C AS 8H AD AH", "split stand split stand stand", 30),
    ),
}


@pytest.mark.parametrize("name", ROUNDS)
def test_the_cards_are_put_in_the_order_dealt(name):
    rules, hands, (cards, actions, net) = ROUNDS[name]
    by_hands = check_round(rules, **hands, actions=actions, net=net)
    bets = [box.bet for box in by_hands.boxes]
    assert by_hands == check_round(rules, cards, actions, bets=bets, net=net)


@pytest.mark.parametrize(
    ("player", "bets", "net"),
    [
        ({"bob": "TS 9H", "cat": "TC 7H"}, 5, {"bob": 5, "cat": -5}),
        ({"bob": "TS 9H", "cat": "TC 7H"}, {"cat": 2, "bob": 7}, {"bob": 7, "cat": -2}),
        ({"bob": ["TS 9H", "TC KH"]}, {"bob": 7}, 14),
        (["TS 9H", "TC 7H"], {"cat": 2, "bob": 7}, {"cat": 2, "bob": -7}),
        (["TS 9H", "TC 7H"], [Bet("a", 1, behind={"b": 4}), Bet("b", 3)], {"a": 1, "b": 1}),
    ],
)
def test_bets_go_to_boxes_by_name_or_in_order(player, bets, net):
    check_round(CASINO, player=player, dealer="9D 9C", actions="stand stand", bets=bets, net=net)


@pytest.mark.parametrize(
    ("player", "dealer", "draws", "actions", "complaint"),
    [
        ("TS 9H", "9D 9C", "", "stand", "the net is 10 for 'ann', not 0"),
        ("TS 9H", "9D 9C", "", "", "the round is not over"),
        ("TS 9H", "9D 9C", "", "hit", "box 1 needs another card"),
        ("TS 9H", "9D 2C", "", "stand", "the dealer needs another card"),
        ("TS 9H 2S", "9D 9C", "", "stand", "without dealing 2S to box 1"),
        ("TS 9H", "9D 9C 2S", "", "stand", "without dealing 2S to the dealer"),
        ("TS 9H", "9D 9C", "2S", "stand", "without dealing the draws 2S"),
        ("TS 9H", "9D 9C", "", "split", "action 1, 'split', failed"),
        ("TS 9H", "9D 9C", "", "!hit stand", "'!hit', was not refused"),
        ("8S 2C | 8H", "9D 9C", "", "hit stand", r"ends with 8S 8H 2C, not 8S 2C \| 8H"),
        ("8S 2C 5C | 8H 3C", "9D 9C", "", "split stand hit stand", r"ends with 8S 2C \| 8H 5C 3C"),
    ],
)
def test_a_round_that_goes_another_way_fails(player, dealer, draws, actions, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_round(BLACKJACK, player=player, dealer=dealer, draws=draws, actions=actions, net=0)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({}, "invalid_round"),
        ({"player": "AS KH"}, "invalid_round"),
        ({"cards": "stand", "player": "AS KH", "dealer": "5D 6C"}, "invalid_round"),
        ({"cards": "AS 5D KH 6C", "draws": "2S"}, "invalid_round"),
        ({"player": "AS KH |", "dealer": "5D 6C"}, "invalid_card"),
        ({"player": {}, "dealer": "5D 6C"}, "invalid_card"),
        ({"player": 21, "dealer": "5D 6C"}, "invalid_card"),
        ({"player": ["AS", "KX"], "dealer": "5D 6C"}, "invalid_card"),
        ({"player": "AS KH", "dealer": "5D 6C", "bets": {"a": 1, "b": 1}}, "invalid_bets"),
        ({"player": {"a": "AS KH"}, "dealer": "5D 6C", "bets": {"b": 1}}, "invalid_bets"),
    ],
    ids=str,
)
def test_a_badly_written_round_is_refused(given, code):
    with pytest.raises(CardRulesError) as caught:
        check_round(BLACKJACK, **given, net=15)
    assert caught.value.code == code
