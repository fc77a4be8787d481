"""Custom cards and effects at the terminal."""

import os
from pathlib import Path

from attrs import evolve

from cardrules import (
    BLACKJACK,
    Card,
    CustomCard,
    Shoe,
    apply,
    deal,
    dumps,
    load_rules,
    new_table,
    play,
    record_of,
)
from cardrules.effects import DealerCard, HandCard, Reveal, ShoeCard, Swap
from tests.cli.running import run, saved, stacked_save, words

SETTE = Path(__file__).parents[2] / "examples" / "houses" / "sette_e_mezzo.toml"


def cheated():
    table = deal(new_table(BLACKJACK, shoe=Shoe.stacked("KS 9H 6D 8C 3S 2S")), {"ann": 10})
    table = apply(apply(table, Reveal(DealerCard(1), "ann")), Reveal(ShoeCard(1), "ann"))
    return apply(table, Swap(HandCard(0, 0, 1), ShoeCard()))


def test_the_wild_king_is_played(tmp_path):
    save = stacked_save(tmp_path, load_rules(SETTE), "KC:matta 6H JD")
    said = words(run("play", "--save", save, typed=["10", "n", "h", "q"]).output)
    assert "K♣* matta counts ½, 1, 2, 3, 4, 5, 6 or 7" in said
    assert saved(save).bankrolls == {"ann": 120}


def test_a_label_cannot_steer_the_terminal_or_widen_it(tmp_path):
    card = Card("2", "S", label="\x1b[2J[bold]" + "x" * 180)
    rules = evolve(BLACKJACK, custom_cards=[CustomCard(card, -3)])
    save = stacked_save(tmp_path, rules, [card, "9H", "2D", "8C"])
    said = run("play", "--save", save, typed=["10", "q"]).output
    assert "2♠* \\x1b[2J[bold]xxxxxxxxxxx... counts -3" in said and "Player: -1" in said


def test_a_record_with_effects_is_replayed(tmp_path):
    (path := tmp_path / "round.json").write_text(
        dumps(record_of(play(cheated(), "stand"), private=True))
    )
    said = words(run("replay", path).output)
    assert "ann looks at the dealer's second card" in said and "face down: 8♣" in said
    assert "ann's second card is the three of spades, making 13" in said
    assert "cards changed" in said and "The record is private" in said


def test_a_record_that_gives_cards_away_is_kept_from_the_players(tmp_path):
    save, folder, asked = tmp_path / "game.json", tmp_path / "rounds", tmp_path / "round.json"
    save.write_text(dumps(cheated()))
    said = run("play", "--save", save, "--records", folder, typed=["s", f"record {asked}"]).output
    assert "would give hidden cards away" in said and not asked.exists()
    (kept,) = folder.glob("*.json")
    assert kept.name == "round-0001.private.json"
    assert os.name != "posix" or kept.stat().st_mode & 0o077 == 0
    assert "The record is private" in run("replay", kept).output


def test_a_setting_adds_cards_and_a_comparison_names_them():
    setting = 'custom_cards=[{card="KC:matta", points=-0.5}]'
    said = words(run("rules", SETTE, SETTE, "--set", setting, env={"COLUMNS": "300"}).output)
    assert "custom_cards.KC:matta.points 0.5, 1, 2, 3, 4, 5, 6, 7 -0.5" in said
