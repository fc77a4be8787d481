"""The sentences for raises, face-down draws, half points and a player as banker."""

import random
import re

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    deal,
    explain,
    legal_actions,
    narrate,
    new_table,
    pass_bank,
    play,
    view_of,
)
from cardrules.presets import (
    BAN_LUCK,
    CASINO,
    EUROPEAN,
    HOME_PONTOON,
    SEVEN_AND_A_HALF,
    SEVENTEEN_AND_FOUR,
)
from tests.narration.rounds import played


def told(table, viewer=None):
    return list(narrate(view_of(table, viewer)))


def explained(table, viewer=None):
    return [explain(view_of(table, viewer), result) for result in table.results]


def test_a_raise_is_called_a_raise():
    table = played(HOME_PONTOON, "5S 9H 4D 9C")
    assert told(play(table, "accept", amount=15))[:2] == ["ann chooses to raise.", "ann stakes 15."]
    assert told(play(table, "decline"), "ann")[0] == "You choose not to raise."


def test_only_its_owner_is_told_a_bought_card():
    table = played(HOME_PONTOON, "5S 9H 4D 9C 7H", "decline buy", banker="bo")
    assert told(table, "ann")[2:] == [
        "You get a card face down.",
        "You look at the seven of hearts, making 16.",
    ]
    assert told(table, "bo")[2:] == ["ann gets a card face down.", "ann looks at the card."]
    assert told(play(play(table, "stick"), "stick"), "bo") == [
        "You choose to stick.",
        "ann turns over the five of spades and the four of diamonds.",
        "ann turns over the seven of hearts, making 16.",
        "ann loses 30: your 18 beats 16.",
        "The round is over.",
    ]


def test_one_card_is_a_hand_and_halves_are_halves():
    table = played(SEVEN_AND_A_HALF, "KS 5H 7D", banker="bo")
    assert told(table, "ann")[-1] == "You look at the king of spades, making ½."
    assert told(play(play(play(table, "decline"), "hit"), "stand"), "ann") == [
        "bo chooses to stand.",
        "You win 20: 7½ pays 2:1.",
        "The round is over.",
        "The bank passes from bo to you.",
    ]


def test_a_multiple_is_said_to_be_collected():
    table = played(HOME_PONTOON, "5S AH 4D KC", "decline", banker="bo")
    assert "You peek, and have pontoon." in told(table, "bo")
    assert explained(table) == ["bo's pontoon beats 9; bo collects 2 times the stake."]
    assert explained(table, "bo") == ["Your pontoon beats 9; you collect 2 times the stake."]


def test_a_capped_multiple_is_of_the_opening_bet():
    rules = evolve(EUROPEAN, dealer_natural_takes="original", natural_collects=2)
    assert explained(played(rules, "5S AH 6D 9C KC", "decline double")) == [
        "The dealer's blackjack beats 20; the dealer collects 2 times the opening bet."
    ]


def test_two_aces_are_called_by_their_own_name():
    table = played(BAN_LUCK, "AS AH KD AC")
    assert "The dealer peeks, and has ban-ban or ban-luck." in told(table)
    assert explained(table) == [
        "The dealer's ban-ban beats ban-luck; the dealer collects 3 times the stake."
    ]


def test_an_early_comparison_is_explained_by_the_banks_hand_of_the_time():
    bets = {"ann": 10, "cy": 10}
    table = played(BAN_LUCK, "KS KH KD 6S 9H 7D QC", "stand stand accept", bets, banker="bo")
    assert told(table, "ann")[0] == "bo chooses to compare with your hand."
    assert explained(play(table, "hit")) == ["bo's 17 beats 16.", "bo busts with 27."]


def test_the_house_passes_the_bank_too():
    table = pass_bank(new_table(BLACKJACK), "bo")
    assert told(table) == ["The bank passes from the house to bo."]
    assert told(pass_bank(table, None), "bo") == ["The bank passes from you to the house."]


def test_a_banker_with_no_card_left_has_to_stand():
    rules = evolve(BLACKJACK, decks=1, ranks="9 9 9 9", ranking=(), banker_chooses=True)
    table = play(deal(new_table(rules, seed=1, banker="bo"), {"ann": 10}), "stand")
    assert "No card is left, so you have to stand." in told(table, "bo")


@pytest.mark.parametrize(
    "rules",
    [HOME_PONTOON, BAN_LUCK, SEVEN_AND_A_HALF, SEVENTEEN_AND_FOUR, CASINO],
    ids=lambda rules: rules.name,
)
def test_a_banked_game_has_no_dealer_and_gives_nothing_away(rules):
    players = ["ann", "bo", "cy"]
    chance = random.Random(3)
    table = new_table(rules, seed=3, bankrolls=dict.fromkeys(players, 10_000), banker="bo")
    for _ in range(200):
        if table.turn:
            table = play(table, chance.choice(legal_actions(table)))
        else:
            table = deal(table, {player: 10 for player in players if player != table.banker})
        for viewer in None, *players:
            view = view_of(table, viewer)
            text = " ".join([*narrate(view), *explained(table, viewer)])
            assert not re.search("dealer|follow|None", text)
            hands = [view.dealer, *(hand for box in view.boxes for hand in box.hands)]
            seen = {(c.rank.name.lower(), c.suit) for hand in hands for c in hand.cards if c}
            assert set(re.findall(r"the (\w+) of (\w+s)\b", text)) <= seen
            for box in view.boxes:
                if None in box.hands[0].cards and len(box.hands) == 1 and box.owner != viewer:
                    assert not re.search(rf"{box.owner} [^.]*making", text)
