"""The sentences for a switch and a redraw."""

import random

import pytest
from attrs import evolve

from cardrules import Action, TurnKind, deal, explain, narrate, new_table, play, view_of
from cardrules.presets import BAN_LUCK, SWITCH, ZAPPIT
from tests.narration.rounds import played


def test_a_switch_makes_no_blackjack():
    assert narrate(view_of(played(SWITCH, "AS TH 6D 5C KH TD", "switch"), "ann")) == (
        "You choose to switch on boxes 1 and 2.",
        "You exchange the five of clubs and the king of hearts, making 21 on box 1 and 15 on "
        "box 2.",
    )


def test_a_face_down_switch_names_no_card():
    table = played(evolve(SWITCH, face_down=True), "9S TH 6D 5C KH TD", "switch")
    assert narrate(view_of(table))[1] == "ann exchanges the second cards."


def test_a_redraw_in_the_tables_own_word():
    table = played(evolve(ZAPPIT, terms={"redraw": "zap"}), "TS KD 6H 7C 8S 9H", "redraw")
    assert narrate(view_of(table)) == (
        "ann chooses to zap.",
        "ann discards the ten of spades and the six of hearts.",
        "ann gets the eight of spades.",
        "ann gets the nine of hearts, making 17.",
    )


@pytest.mark.parametrize("hole_card", ["peek", "no_peek"])
@pytest.mark.parametrize("face_down", [False, True])
def test_each_answer_is_told_as_the_offer_that_was_made(hole_card, face_down):
    rules = evolve(SWITCH, redraw_on=range(12, 19), max_raise=1, ranks="A 5 6 7 K")
    table = new_table(evolve(rules, hole_card=hole_card, face_down=face_down), seed=1)
    chance, met = random.Random(1), set()
    for _ in range(30):
        table = deal(table, {"ann": 10})
        while turn := table.turn:
            action = chance.choice(view_of(table, "ann").legal_actions)
            told = narrate(view_of(table := play(table, action)))[0]
            if action is Action.ACCEPT:
                assert told.startswith(f"ann chooses to {turn.kind}")
            elif action is Action.DECLINE:
                word = "insure" if turn.kind is TurnKind.INSURANCE else turn.kind
                assert told.startswith(f"ann chooses not to {word}")
                met.add(turn.kind)
    assert met == {"raise", "insurance", "switch", "redraw"}


def test_a_class_of_the_banks_own_is_not_said_to_be_the_dealers_as_well():
    table = played(BAN_LUCK, "KS 2H QD 3C 2S 4D 5H", "stand")
    assert explain(view_of(table), table.results[0]).startswith(
        "The five-card hand of the bank beats 20;"
    )
