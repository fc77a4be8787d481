"""Switch, Zappit and burning at the terminal."""

from attrs import evolve

from cardrules.presets import HOME_PONTOON, SWITCH, ZAPPIT
from tests.cli.running import run, saved, stacked_save, words


def test_switch_is_played_bet_again_and_replayed(tmp_path):
    save, record = stacked_save(tmp_path, SWITCH, "AS TH 9D 5C KH TD " * 2), tmp_path / "round.json"
    typed = ["10", "switch", "s", f"record {record}", "", "q"]
    said = words(run("play", "--save", save, typed=typed).output)
    assert "Switch, making 21 and 15? [y] yes" in said
    assert "[Enter] bet 10 on each of 2 boxes" in said
    assert [box.bet.amount for box in saved(save).boxes] == [10, 10]
    assert "ann exchanges the five of clubs and the king" in words(run("replay", record).output)


def test_a_redraw_shows_its_discards(tmp_path):
    save = stacked_save(tmp_path, ZAPPIT, "TS KD 6H 7C 9S 9H")
    said = words(run("play", "--save", save, typed=["10", "y", "s", "q"]).output)
    assert "Redraw, for two new cards?" in said
    assert "discarded 10♠ 6♥" in said
    assert saved(save).bankrolls == {"ann": 110}


def test_a_face_down_hand_that_cannot_redraw_is_not_asked(tmp_path):
    save = stacked_save(tmp_path, evolve(HOME_PONTOON, redraw_on=[14]), "TS KD 9H 7C")
    assert "Redraw" not in run("play", "--save", save, typed=["10", "n", "stick", "q"]).output
    assert saved(save).bankrolls == {"ann": 110}
