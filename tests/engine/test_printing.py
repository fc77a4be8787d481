"""What tables, views, hands, results and shoes look like to a person."""

import pytest

from cardrules import PONTOON, Bet, Shoe, new_table, view_of
from cardrules.presets import CASINO, FREE_BET, HAND_HELD
from tests.engine.helpers import blackjack, position, spades


def test_a_view_prints_the_round_and_the_choices_in_the_tables_terms():
    table = position(PONTOON, "AS 9H 5D KS 7H 5C", bets={"ann": 10, "bob": 5})
    lines = [
        "Pontoon, step 1",
        "Dealer: ?? ??",
        "Box 1, ann: AS KS (soft 21), stake 10",
        "Box 2, bob: 9H 7H (16), stake 5",
        "ann, box 1, hand 1: win +20 on 10 (natural)",
        "To act: bob (box 2, hand 1, play)",
        "Bankrolls: ann 20, bob -5",
    ]
    assert str(table) == str(view_of(table)) == "\n".join(lines)
    assert repr(table) == f"<Table: {'; '.join(lines)}>"
    assert repr(view_of(table)) == f"<View of a spectator: {'; '.join(lines)}>"
    lines[5] += ": twist, stick or buy"
    assert repr(view_of(table, "bob")) == f"<View of 'bob': {'; '.join(lines)}>"


def test_an_empty_table_prints_no_dealer():
    table = new_table(blackjack())
    assert str(table) == "Blackjack, step 0\nBankrolls: none"
    assert str(table.dealer) == "no cards"


def test_a_question_prints_as_words():
    table = position(blackjack(surrender="early"), spades("TT68"))
    assert "To act: ann (box 1, hand 1, early surrender)\n" in str(table)


def test_a_hand_prints_what_shows_and_every_stake():
    hidden = view_of(position(HAND_HELD, "2S 9D 3S 8C AS", "hit"))
    assert str(hidden.hand) == "?? ?? AS (soft 11 showing), stake 10"
    assert str(hidden.dealer) == "9D ?? (9 showing)"
    backed = position(CASINO, "TS 9D 6S 8C KH", "hit", bets=[Bet("ann", 10, {"bob": "2.5"})])
    assert str(backed.boxes[0].hands[0]) == "10S 6S KH (bust 26), stake 10, bob 2.50 behind"
    free = position(FREE_BET, "5S 9D 6S 8C KH", "double")
    assert str(free.boxes[0].hands[0]) == "5S 6S KH (21), stake 10, 10 free"


def test_a_result_prints_its_wager_its_sign_and_why():
    bets = [Bet("ann", 1, side={"perfect_pairs": 2})]
    rules = blackjack(side_bets=["perfect_pairs"])
    table = position(rules, "8S 9D 8H 9C TS 9S", "split stand stand", bets=bets)
    assert list(map(str, table.results)) == [
        "ann, box 1, perfect_pairs: win +12 on 2 (mixed pair)",
        "ann, box 1, hand 1: push 0 on 1 (tie)",
        "ann, box 1, hand 2: lose -1 on 1 (lower total)",
    ]
    (won,) = position(rules, spades("TT98"), "stand", bets=1).results
    assert str(won) == "ann, box 1, hand 1: win +1 on 1 (higher total)"
    (trick,) = position(PONTOON, spades("2T282 22"), "hit hit hit").results
    assert str(trick) == "ann, box 1, hand 1: win +20 on 10 (five card trick)"


@pytest.mark.parametrize(
    "shoe, text",
    [
        (Shoe.stacked("AS KH"), "<Shoe: stacked, 2 cards left>"),
        (new_table(blackjack(decks=2)).shoe, "<Shoe: shuffled, 104 cards left>"),
        (new_table(blackjack(decks=None)).shoe, "<Shoe: shuffled, infinite>"),
    ],
)
def test_a_shoe_prints_its_kind_and_size(shoe, text):
    assert repr(shoe) == text
