"""Linked boxes, the switch, the redraw and the first ace, in the testing kit."""

import pytest
from attrs import evolve

from cardrules import Action, Bet, HandClass, InvalidBet
from cardrules.presets import DOUBLE_DOWN_MADNESS, SWITCH, ZAPPIT
from cardrules.testing import check_round, check_rules, coverage, table_rules


def test_each_owner_of_linked_boxes_makes_one_bet():
    check_round(
        SWITCH,
        player={"ann": ["TS 5C", "6H KH"], "bob": ["TC 9C", "TH 8H"]},
        dealer="TD 8D",
        draws="9S",
        bets={"ann": 10, "bob": 4},
        actions="switch stand double decline stand stand",
        net={"ann": 30, "bob": 4},
    )


def test_half_a_pair_of_boxes_is_refused():
    with pytest.raises(InvalidBet, match="a bet opens 2 boxes"):
        check_round(SWITCH, player="TS 9C", dealer="TD 8D", net=10)


def test_a_side_bet_goes_by_the_face_down_cards_as_dealt():
    check_round(
        evolve(SWITCH, face_down=True, redraw_on=[16], side_bets=["perfect_pairs"]),
        player=["8S 8S KS QS", "TH 8H"],
        dealer="TD 8D",
        bets=[Bet("ann", 10, side={"perfect_pairs": 1})],
        actions="switch redraw stand !redraw decline stand",
        net=10 + 0 + 25 - 1,
    )


@pytest.mark.parametrize(("rules", "word"), [(SWITCH, "switch"), (ZAPPIT, "redraw")])
def test_coverage_wins_a_bonus_that_only_an_altered_hand_is_paid(rules, word):
    ace_jack = HandClass(name="ace-jack", ranks="A J", pays="6:5")
    reached = coverage(evolve(rules, natural_pays=2, bonuses=[ace_jack]), transitions=1, rounds=1)
    assert reached.hand_classes["ace-jack"] >= 1
    assert f"{reached.actions[Action.ACCEPT]}  {word}\n" in str(reached)


def test_coverage_wins_a_bonus_with_an_ace_that_cannot_come_first():
    low = HandClass(name="low run", ranks="A 2 3", pays=3)
    reached = coverage(evolve(DOUBLE_DOWN_MADNESS, bonuses=[low]), transitions=1, rounds=1)
    assert reached.hand_classes["low run"] >= 1


@pytest.mark.slow
def test_the_new_rules_hold_face_down_among_all_the_others():
    every_field = ["home_rules", "casino_variants"]
    assert (
        check_rules(table_rules(including=every_field, face_down=True), transitions=300, rounds=1)
        >= 300
    )
