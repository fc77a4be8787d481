"""Custom cards and effects in words."""

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Card,
    CustomCard,
    Shoe,
    apply,
    deal,
    explain,
    narrate,
    new_table,
    play,
    reseed,
    view_of,
)
from cardrules.effects import DealerCard, Discard, HandCard, Replace, Reveal, ShoeCard, Swap
from cardrules.presets import BAN_LUCK, HOME_PONTOON
from tests.narration.rounds import played

ODD = Card("2", "C", label="a\n\x1b[2J")
JOKERS = evolve(
    BLACKJACK,
    max_hand_cards=4,
    custom_cards=[CustomCard("JS:joker", 0), CustomCard("3H:debt", -3), CustomCard(ODD)],
)
CARDS = "KS 9H 6D 8C AH 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS 2D"
"""Ann has 16 against 17, and the ace of hearts comes next."""


def told(table, viewer="ann"):
    return list(narrate(view_of(table, viewer)))


def why(table, place=-1):
    return explain(view_of(table), table.results[place])


@pytest.mark.parametrize(
    ("effect", "to_ann", "to_others"),
    [
        (
            Reveal(DealerCard(1), "ann"),
            ["You see that the dealer's second card is the eight of clubs, making 17."],
            ["ann looks at the dealer's second card."],
        ),
        (Reveal(ShoeCard()), ["The next card in the shoe is the ace of hearts."], None),
        (
            Reveal(ShoeCard(11), "ann"),
            ["You see that the 12th card in the shoe is the queen of spades."],
            ["ann looks at the 12th card in the shoe."],
        ),
        (
            Swap(HandCard(0, 0, 0), ShoeCard(1)),
            [
                "Your first card changes places with the second card in the shoe.",
                "Your first card is the two of spades, making 8.",
            ],
            [
                "ann's first card changes places with the second card in the shoe.",
                "ann's first card is the two of spades, making 8.",
            ],
        ),
        (Replace(DealerCard(1), "5S"), ["The dealer's second card is replaced."], None),
        (
            Replace(DealerCard(0), "JS:joker"),
            [
                "The dealer's first card, the nine of hearts, is replaced.",
                'The dealer\'s first card is "joker" (the jack of spades).',
            ],
            None,
        ),
        (
            Discard(HandCard(0, 0, 1)),
            ["Your second card, the six of diamonds, is discarded, leaving 10."],
            ["ann's second card, the six of diamonds, is discarded, leaving 10."],
        ),
        (Discard(ShoeCard()), ["The next card in the shoe is discarded."], None),
    ],
)
def test_each_effect(effect, to_ann, to_others):
    table = apply(played(JOKERS, CARDS), effect)
    assert told(table) == to_ann
    assert told(table, None) == (to_others or to_ann)


def test_a_discard_is_named_only_to_whoever_had_seen_it():
    table = apply(apply(played(JOKERS, CARDS), Reveal(ShoeCard(), "ann")), Discard(ShoeCard()))
    assert told(table) == ["The next card in the shoe, the ace of hearts, is discarded."]
    assert told(table, None) == ["The next card in the shoe is discarded."]


def test_a_card_seen_before_the_deal_is_known_face_down():
    table = apply(new_table(BLACKJACK, shoe=Shoe.stacked(CARDS)), Reveal(ShoeCard(3), "ann"))
    table = deal(table, {"ann": 10})
    assert "The dealer gets the eight of clubs face down, making 17." in told(table)
    assert "The dealer gets a card face down." in told(table, None)


def test_a_shoe_that_effects_had_reached_is_replaced():
    table = reseed(apply(new_table(BLACKJACK, seed=1), Reveal(ShoeCard())), seed=2)
    assert "The shoe gives way to a new one." in told(table)


def test_changed_cards_make_no_blackjack():
    table = apply(played(BLACKJACK, CARDS), Swap(HandCard(0, 0, 1), ShoeCard()))
    assert (
        why(table)
        == "21 beats the dealer's 17; the hand is no blackjack, as its cards were changed."
    )


def test_nor_do_the_dealers():
    table = play(apply(played(BLACKJACK, "KS QH 9D 8C"), Replace(DealerCard(1), "AS")), "stand")
    assert why(table) == (
        "The dealer's 21 beats 19; the dealer's hand is no blackjack, as its cards were changed."
    )


def test_changed_cards_make_no_ban_ban():
    table = apply(played(BAN_LUCK, "AS KD 7H 9C"), Replace(HandCard(0, 0, 1), "AH"))
    assert why(table).endswith("; the hand is no ban-ban, as its cards were changed.")


def test_insurance_that_a_change_loses():
    table = played(evolve(BLACKJACK, hole_card="no_peek", insurance=True), "KS AH 9D KC", "insure")
    table = apply(table, Replace(DealerCard(1), "QS"))
    assert why(table, 0) == "The dealer's hand is no blackjack, as its cards were changed."


def test_negative_totals_and_full_hands():
    table = played(JOKERS, "JS:joker 2H 3H:debt 2D JS:joker JS:joker 2S 2C", "hit hit")
    assert told(table)[1] == (
        'You get "joker" (the jack of spades), making -3 with the most cards allowed.'
    )
    assert why(table) == "The dealer's 8 beats -3; the dealer has to stop at 4 cards."


def test_a_label_stays_on_one_line():
    sentences = told(played(JOKERS, [ODD, "9H", "6D", "8C"]))
    assert 'You get "a\\n\\x1b[2J" (the two of clubs).' in sentences


def test_a_hand_cut_to_one_card_is_not_being_asked_to_raise():
    table = played(evolve(HOME_PONTOON, redraw_on=[14]), CARDS, "decline")
    table = apply(table, Discard(HandCard(0, 0, 1)))
    assert told(play(table, "decline"))[0] == "You choose not to redraw."
