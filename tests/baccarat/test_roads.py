"""The five roads, worked out by hand."""

import pytest

from cardrules import InvalidRules
from cardrules._baccarat.roads import cells_of
from cardrules.baccarat import roads
from tests.engine.helpers import refused


def winners(letters):
    return [{"B": "banker", "P": "player", "T": None}[each] for each in letters.replace(" ", "")]


def marks(road):
    return " ".join({"red": "R", "blue": "U"}[mark] for streak in road for mark in streak)


def test_a_shoe_with_ties_and_a_long_streak():
    played = winners("B B P T B B B P P B P P P P P P P B T T B P B")
    found = roads(played)
    assert found.bead_plate == tuple(played)
    assert [len(streak) for streak in found.big_road] == [2, 1, 3, 2, 1, 7, 2, 1, 1]
    assert {cell: ties for cell, ties in enumerate(found.ties) if ties} == {2: 1, 16: 2}
    assert marks(found.big_eye_boy) == "U U R U R U U U R R R R R U R U U"
    assert marks(found.small_road) == "R U U U U U R U R R R R U U U U"
    assert marks(found.cockroach_pig) == "R R R R R U R R R U R R R"
    assert found.cockroach_pig[:2] == (("red",) * 5, ("blue",))


def test_ties_before_the_first_winner_are_noted_on_it():
    assert (roads(winners("TT")).big_road, roads(winners("TTBTP")).ties) == ((), (3, 0))


def test_a_long_streak_turns_right_and_a_later_one_turns_above_it():
    cells = cells_of(["B" * 8, "P" * 6, "B"])
    assert cells[4:8] == [(4, 0), (5, 0), (5, 1), (5, 2)]
    assert cells[12:] == [(4, 1), (4, 2), (0, 2)]


@pytest.mark.parametrize("given", ["BPB", 5, [1], ["banker", "player", "tie"]])
def test_anything_but_winners_is_refused(given):
    with refused(InvalidRules, "invalid_field"):
        roads(given)
