"""Why a wager ended, for rounds whose cards are chosen by hand."""

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    HandClass,
    IllegalAction,
    Reason,
    TableRules,
    View,
    change_rules,
    deal,
    dumps,
    explain,
    loads,
    narrate,
    new_table,
    play,
    view_of,
)
from cardrules.presets import CASINO, DOUBLE_EXPOSURE, FREE_BET, SPANISH_21
from cardrules.side_bets import MATCH_THE_DEALER, PERFECT_PAIRS
from tests.narration.rounds import played

NO_HOLE = TableRules(hole_card="none", dealer_natural_takes="original", surrender="late")
FOUR_CARDS = HandClass(name="four-card run", min_cards=4, dealer_too=True, ends_hand=True)
TWO_CLASSES = evolve(PONTOON, ranking=(*PONTOON.ranking, FOUR_CARDS))
CAP = "dealer's blackjack takes only the opening bet"

# The cards go to the player, the dealer, the player, the dealer, and then to whoever draws.
ROUNDS = [
    (PONTOON, "KS 2H QD 3C 4H 2D 6S", "stick", ["The dealer's five-card trick beats 20."]),
    (TWO_CLASSES, "KS 2H QD 3C 4H 2D", "stick", ["The dealer's four-card run beats 20."]),
    (PONTOON, "AS 2H QD 3C", "", ["Pontoon pays 2:1."]),
    (PONTOON, "KS AH QD KC", "", ["The dealer's pontoon beats 20."]),
    (
        PONTOON,
        "KS KH 9D 9C",
        "stick",
        ["19 ties with the dealer's 19, and the dealer takes the tie."],
    ),
    (BLACKJACK, "KS 9H 6D 9C 8S", "hit", ["The hand busts with 24."]),
    (BLACKJACK, "KS 9H 6D 7C 8S", "stand", ["The dealer busts with 24."]),
    (BLACKJACK, "KS 9H QD 9C", "stand", ["20 beats the dealer's 18."]),
    (BLACKJACK, "KS 9H 7D 9C", "stand", ["The dealer's 18 beats 17."]),
    (BLACKJACK, "KS 9H 8D 9C", "stand", ["18 ties with the dealer's 18, so nobody wins."]),
    (BLACKJACK, "AS AH KD KC", "", ["Blackjack ties with the dealer's blackjack, so nobody wins."]),
    (
        evolve(DOUBLE_EXPOSURE, ties="player"),
        "KS 9H 8D 9C",
        "stand",
        ["18 ties with the dealer's 18, and the player takes the tie."],
    ),
    (
        TableRules(chip=2),
        "AS 5H KD 9C",
        "",
        ["Blackjack pays 3:2; the win is rounded down to whole chips."],
    ),
    (SPANISH_21, "6H 9H 7H 9C 8H", "hit", ["21 wins, and suited 6-7-8 pays 2:1."]),
    (
        TableRules(bonuses=[HandClass(name="two nines", ranks="9 9", pays=4)]),
        "9S 9H 9D 8C",
        "stand",
        ["18 beats the dealer's 17; two nines pays 4:1."],
    ),
    (
        FREE_BET,
        "KS 9H QD 7C 6S",
        "stand",
        ["The dealer busts with 22, which is a push at this table."],
    ),
    (
        FREE_BET,
        "6S 9H 5D 9C 9S",
        "double",
        ["20 beats the dealer's 18; the free stake of 10 is paid like a real one."],
    ),
    (
        FREE_BET,
        "6S 9H 5D 9C 2S",
        "double",
        ["The dealer's 18 beats 13; the free stake of 10 goes back to the house."],
    ),
    (
        CASINO,
        "KS 9H 6D 9C",
        "surrender",
        ["The hand is given up, so the dealer takes 5 and gives back 5."],
    ),
    (
        NO_HOLE,
        "KS KH 6D AC",
        "surrender",
        ["The dealer's blackjack beats even a hand that was given up."],
    ),
    (
        NO_HOLE,
        "6S KH 5D 9S AC",
        "double",
        [f"The dealer's blackjack beats 20; the {CAP}, so 10 comes back."],
    ),
    (
        NO_HOLE,
        "9S KH 9D KS QS AC",
        "split stand stand",
        ["The dealer's blackjack beats 19.", f"The {CAP}."],
    ),
    (
        CASINO,
        "KS AH 9D KC",
        "insure",
        ["The dealer has blackjack, so insurance pays 2:1.", "The dealer's blackjack beats 19."],
    ),
    (CASINO, "KS AH 9D 5C", "insure", ["The dealer does not have blackjack."]),
]


def explained(view):
    return [explain(view, result) for result in view.results]


@pytest.mark.parametrize(("rules", "cards", "actions", "sentences"), ROUNDS)
def test_a_result_is_explained(rules, cards, actions, sentences):
    view = view_of(played(rules, cards, actions))
    assert explained(view) == explained(loads(dumps(view), View)) == sentences


@pytest.mark.parametrize(
    ("side_bet", "cards", "sentence"),
    [
        (PERFECT_PAIRS, "8S 9H 8C 9C", "Coloured pair pays 12:1."),
        (PERFECT_PAIRS, "8S 9H 7C 9C", "The cards match nothing on the perfect pairs pay table."),
        (MATCH_THE_DEALER, "8S 8S 8C 9C", "Suited match pays 11:1 and match pays 4:1."),
    ],
)
def test_a_side_bet_is_explained(side_bet, cards, sentence):
    bets = [Bet("ann", 10, side={side_bet.name: 5})]
    table = played(TableRules(side_bets=[side_bet]), cards, bets=bets)
    assert explained(view_of(table)) == [sentence]


def test_a_void_round_is_explained():
    rules = TableRules(decks=1, ranks="2 2 2 2 2 2 2 2", ranking=(), max_hands=1)
    view = view_of(play(deal(new_table(rules, seed=1), {"ann": 10}), "stand"))
    assert view.results[0].reason is Reason.SHOE_EMPTY
    assert explained(view) == ["The cards ran out, so the round is void."]
    assert narrate(view)[-2:] == (
        "ann gets 10 back: the cards ran out, so the round is void.",
        "The cards have run out, and the round is void.",
    )


def test_a_result_is_explained_by_the_rules_of_its_round():
    table = change_rules(played(PONTOON, "KS 2H QD 3C 4H 2D 6S", "stick"), BLACKJACK)
    view = view_of(change_rules(table, TableRules(points={"K": 5})))
    assert explained(view) == ["The dealer's five-card trick beats 20."]
    assert explained(loads(dumps(view), View)) == explained(view)


def test_only_a_views_own_results_are_explained():
    won, lost = (played(BLACKJACK, f"KS 9H {card} 9C", "stand") for card in ("QD", "7D"))
    for stranger in lost.results[0], None, 0, "win":
        with pytest.raises(IllegalAction, match=r"view\.results") as refusal:
            explain(view_of(won), stranger)
        assert refusal.value.code == "unknown_result"


def test_a_table_is_not_taken_for_a_view():
    table = played(BLACKJACK, "KS 9H QD 9C", "stand")
    for call in lambda: narrate(table), lambda: explain(table, table.results[0]):
        with pytest.raises(IllegalAction) as refusal:
            call()
        assert refusal.value.code == "not_a_view"
