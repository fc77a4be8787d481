"""The tavern game, played from stacked shoes and through its command."""

import subprocess
import sys
from pathlib import Path

import pytest

from cardrules import Shoe, new_table, parse_rules
from cardrules.presets import BAN_LUCK
from examples.tavern.adventure import HOUSE_RULES, Adventure


def in_the_tavern(tmp_path, *, mine, landlords, draws="", gold=30):
    """The smith is dealt 19 and the miller 18, so both stick."""
    (first, second), (under, over) = mine.split(), landlords.split()
    shoe = Shoe.stacked(f"KS KH {first} {under} 9S 8H {second} {over} {draws}")
    table = new_table(HOUSE_RULES, shoe=shoe)
    return Adventure(table, tmp_path / "save.json", "tavern", {"gold": gold})


def test_the_house_bonus_is_paid_into_the_inventory(tmp_path):
    game = in_the_tavern(tmp_path, mine="7S 7H", landlords="QD JD", draws="7D")
    assert "The smith chooses to stick.\nThe miller chooses to stick." in game.obey("bet 5")
    assert game.inventory == {"gold": 25}
    assert game.obey("why").startswith("Nothing is won or lost yet.")
    assert "You win 35: 21 beats the dealer's 20; three sevens pays 7:1." in game.obey("twist")
    assert game.obey("why") == "21 beats the dealer's 20; three sevens pays 7:1."
    assert game.inventory == {"gold": 65}
    game.obey("go quay")
    assert "sail" in game.obey("board")


def test_the_landlords_cards_are_told_only_when_turned_over(tmp_path):
    game = in_the_tavern(tmp_path, mine="9C 9D", landlords="QD JD")
    told = game.obey("bet 5")
    assert told.count("The dealer gets a card face down.") == 2
    assert "queen" not in told
    assert "jack" not in told
    assert "turns over the queen of diamonds and the jack of diamonds" in game.obey("stick")
    assert game.inventory == {"gold": 25}


def test_a_bought_card_costs_the_stake_again(tmp_path):
    game = in_the_tavern(tmp_path, mine="5C 6C", landlords="QD JD", draws="8C", gold=10)
    game.obey("bet 5")
    game.obey("buy")
    assert game.inventory == {"gold": 0}


def test_gold_that_the_hero_lacks_cannot_be_staked(tmp_path):
    game = in_the_tavern(tmp_path, mine="5C 6C", landlords="QD JD", draws="8C", gold=9)
    assert game.obey("bet 10") == "You have too little gold."
    game.obey("bet 5")
    before = game.table
    assert "too little gold" in game.obey("buy")
    assert (game.table, game.inventory) == (before, {"gold": 4})


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        *((f"bet {amount}", "whole gold pieces") for amount in ("0", "-3", "1.5", "lots")),
        ("bet 21", "no bet above 20 gold"),
    ],
)
def test_a_bad_bet_costs_nothing(tmp_path, command, answer):
    game = in_the_tavern(tmp_path, mine="5C 6C", landlords="QD JD")
    assert answer in game.obey(command)
    assert (game.table.turn, game.inventory) == (None, {"gold": 30})


@pytest.mark.parametrize("command", ["stick", "split", "dance", "bet 5", "go quay", ""])
def test_a_bad_command_in_a_round_changes_nothing(tmp_path, command):
    game = in_the_tavern(tmp_path, mine="5C 6C", landlords="QD JD")
    game.obey("bet 5")
    before = game.table
    assert game.obey(command).endswith("You hold 5C 6C: 11. (twist, buy for 5 gold)")
    assert (game.table, game.place, game.inventory) == (before, "tavern", {"gold": 25})


def test_the_landlord_says_why_a_hand_cannot_stick(tmp_path):
    game = in_the_tavern(tmp_path, mine="5C 6C", landlords="QD JD")
    game.obey("bet 5")
    assert game.obey("stick").startswith('"Nobody sticks on 11 in my house. You need 15."')


@pytest.mark.parametrize(
    ("release", "hand", "draw"),
    [
        ("0.1.0", "JD JH: 20", "five of hearts, making 25"),
        ("0.2.0", "KC 9D: 19", "ten of diamonds, making 29"),
        ("0.3.0", "8S 10H: 18", "six of clubs, making 24"),
    ],
)
def test_an_older_releases_save_goes_on_with_the_cards_that_it_would_have_dealt(
    release, hand, draw
):
    save = Path(__file__).with_name(f"tavern_save_{release}.json")
    game = Adventure(new_table(HOUSE_RULES, seed=1), save)
    assert f"You hold {hand}." in game.obey("load")
    assert f"You get the {draw}." in game.obey("twist")
    assert (game.place, game.inventory) == ("tavern", {"gold": 25, "lantern": 1})
    assert game.obey("bet 5").startswith("The shoe is shuffled.\nThe smith gets")


def test_gold_must_cover_what_the_landlord_may_collect(tmp_path):
    # The landlord's two aces collect three times the stake.
    table = new_table(BAN_LUCK, shoe=Shoe.stacked("KS KH KD AS 9S 8H 9D AH"))
    game = Adventure(table, tmp_path / "save.json", "tavern", {"gold": 30})
    assert game.obey("bet 11") == "You have too little gold."
    assert game.obey("bet 10").endswith("You have 0 gold.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_opens_after_an_editor_has_saved_it(tmp_path, encoding):
    game = in_the_tavern(tmp_path, mine="5C 6C", landlords="QD JD")
    game.obey("save")
    game.save_file.write_text(game.save_file.read_text(), encoding=encoding)
    game.obey("bet 5")
    game.obey("load")
    assert (game.table.turn, game.inventory) == (None, {"gold": 30})


def test_the_inventory_follows_the_tables_own_balance(tmp_path):
    game = Adventure(new_table(HOUSE_RULES, seed=1), tmp_path / "save", "tavern", {"gold": 5000})
    for _ in range(100):
        game.obey("bet 3")
        while game.table.turn:
            for command in "split", "buy", "stick", "twist":
                game.obey(command)
    assert game.table.step > 300
    assert game.inventory["gold"] == 5000 + game.table.bankrolls["You"]


@pytest.mark.parametrize(
    "text", ["", "[]", '{"place": "quay", "inventory": {"gold": 1}, "table": "{}"}', None]
)
def test_a_damaged_or_missing_save_leaves_the_game_as_it_was(tmp_path, text):
    game = in_the_tavern(tmp_path, mine="5C 6C", landlords="QD JD")
    before = game.table
    if text is not None:
        game.save_file.write_text(text)
    assert game.obey("load").startswith(("That will not do", f"{game.save_file} is not"))
    assert (game.table, game.place, game.inventory) == (before, "tavern", {"gold": 30})


def test_a_round_saved_by_one_process_is_finished_alike_by_another(tmp_path):
    def run(seed, commands):
        return subprocess.run(
            [sys.executable, "-m", "examples.tavern", "--seed", seed, "--save", tmp_path / "save"],
            input="\n".join(commands),
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
            check=True,
        ).stdout.split("> ")

    ending = ["twist", "twist", "twist", "inventory"]
    unbroken = run("b", ["go tavern", "bet 5", "save", *ending])
    assert unbroken[3].startswith("Saved.\nYou hold")
    assert run("other", ["load", *ending])[2:] == unbroken[4:]


def test_a_house_with_a_custom_card_and_halves(tmp_path):
    rules = parse_rules('extends = "pontoon"\n[[custom_cards]]\ncard = "JS:imp"\npoints = 0.5')
    table = new_table(rules, shoe=Shoe.stacked("KS KH JS:imp QD AS AH 6D JD"))
    game = Adventure(table, tmp_path / "save.json", "tavern", {"gold": 30})
    assert "You hold JS:imp 6D: 6½." in game.obey("bet 5")
