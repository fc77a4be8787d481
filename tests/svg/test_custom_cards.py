"""Custom cards and effects in the picture."""

import pytest
from attrs import evolve

from cardrules import BLACKJACK, CustomCard, apply, change_rules, play, view_of
from cardrules.effects import DealerCard, Discard, HandCard, Reveal, ShoeCard
from cardrules.presets import HAND_HELD
from cardrules.svg import draw
from tests.svg.scenes import played
from tests.svg.test_svg import SCENES, description, said


@pytest.mark.parametrize(
    ("scene", "phrase"),
    [
        ("custom", "J joker 0"),
        ("custom", "7 Lucky Seven -3 or 7"),
        ("custom", "K matta 1…7"),
        ("seen", "17 face down: 8♣"),
        ("seen", "In the shoe 2 next 3 card 2"),
        ("seen", "and 1 more"),
        ("swapped", "face down: 6♣"),
        ("swapped", "face down: K♠ had its cards changed"),
    ],
)
def test_the_picture_says(scene, phrase):
    assert phrase in said(SCENES[scene])


def test_the_description_shortens_nothing():
    told = description(SCENES["seen"])
    assert '"matta" (the king of clubs), which counts 1, 2, 3, 4, 5, 6 or 7' in told
    assert "Dealer: the nine of hearts and the eight of clubs face down (17)" in told
    assert "In the shoe, card 6: the seven of spades." in told


def test_a_private_look_leaves_no_trace_in_anothers_picture():
    def picture(hole, top):
        table = played(BLACKJACK, f"KS 9H 6D {hole} {top}", {"Ann": 10})
        table = apply(apply(table, Reveal(DealerCard(1), "Ann")), Reveal(ShoeCard(), "Ann"))
        return draw(view_of(table))

    assert picture("8C", "2S") == picture("3D", "QH")


def test_face_down_belongs_to_the_place_and_ends_when_it_is_turned_over():
    table = played(HAND_HELD, "KS 9H 6D 8C 2S 3S", {"Ann": 10})
    for place in (DealerCard(1), HandCard(0, 0, 1)):
        table = apply(table, Reveal(place))
    table = apply(apply(table, Discard(DealerCard(0))), Discard(HandCard(0, 0, 0)))
    told = description(view_of(table))
    assert "Dealer: the eight of clubs face down" in told
    assert "Ann: the six of diamonds face down" in told
    assert "six of diamonds face down" not in description(view_of(table, "Ann"))
    table = played(HAND_HELD, "KS 9H 6D 8C", {"Ann": 10})
    assert "face down" not in said(view_of(play(apply(table, Reveal(DealerCard(1))), "stand")))


def test_a_round_keeps_the_points_of_its_own_rules():
    rules = evolve(BLACKJACK, custom_cards=[CustomCard("JS:joker", 4)])
    table = change_rules(played(rules, "JS:joker 9H 6D 8C", 10, "stand"), BLACKJACK)
    assert "J joker 4" in said(view_of(table))
