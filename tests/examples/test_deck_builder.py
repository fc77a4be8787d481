"""The deck-builder, played from chosen piles, from seeds and through its command."""

import ast
import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from cardrules import Card
from examples.deck_builder import run as moves
from examples.deck_builder.game import Game
from examples.deck_builder.saving import resume, save
from examples.deck_builder.world import BOUNTY, DEALERS, RELICS, SMALLEST_DECK, cards

ROOT = Path(__file__).parents[2]


@pytest.fixture
def dealt(monkeypatch):
    """A game with every relic, whose two piles start with these cards. Its stake is 4 of 40."""

    def game_with(mine, dealers, **changes):
        piles = iter([cards(mine)[::-1], cards(dealers)[::-1]])
        changes = {"deck": cards(mine), "relics": tuple(RELICS), **changes}
        game = Game(evolve(moves.start("test"), **changes))
        with monkeypatch.context() as patch:
            patch.setattr(Random, "sample", lambda *_: next(piles))
            game.obey("deal")
        return game

    return game_with


def test_each_side_draws_from_its_own_deck(dealt):
    game = dealt("2H 3H KH 4H", "2C 3C 4C 9C 5C")
    for command in "hit", "h", "stand":
        game.obey(command)
    assert game.run.table.boxes[0].hands[0].cards == cards("2H 3H KH 4H")
    assert game.run.table.dealer.cards == cards("2C 3C 4C 9C")
    assert (game.run.chips, game.run.won) == (44, 4)
    assert game.obey("why").startswith("19 beats the dealer's 18.")


def test_the_shops_cards_count_as_marked_and_five_pay_double(dealt):
    game = dealt("JS:Ghost 3C:Leech 7D:Coin KH KC:Mirror", "KC 9C")
    assert "Ghost(0) Leech(-3) = -3" in game.obey("help")
    assert "Coin(1/7) = soft 4" in game.obey("hit")
    assert "K = soft 14" in game.obey("hit")
    assert "You win 8" in game.obey("hit")


def test_the_spyglass_shows_the_hidden_card(dealt):
    game = dealt("KH 5H", "9C 8C")
    assert "Dealer  9 ? = 9" in game.obey("help")
    assert "Dealer  9 8 = 17" in game.obey("peek")
    assert "You have seen that card." in game.obey("peek")
    assert game.run.uses_left("peek") == 3


def test_a_swap_makes_21_but_no_natural_and_the_dealer_draws_on(dealt):
    game = dealt("KH 5H", "AC 2C KC")
    game.obey("swap 5")
    assert game.run.table.dealer.cards == cards("5H 2C KC")
    assert game.run.chips == 44
    assert Card.parse("5H") in game.run.deck


def test_the_candle_burns_a_card_but_not_the_only_one(dealt):
    game = dealt("KH KS:Giant", "9C 8C")
    assert game.run.chips == 36  # Bust on the deal: a settled hand is past saving.
    assert "Press Enter" in game.obey("burn giant")
    game = dealt("KH 5H", "9C 8C")
    assert "You     K = 10" in game.obey("burn 5")
    assert game.obey("burn k").startswith("You cannot burn your only card.")
    assert game.run.uses_left("burn") == 1


def test_a_relic_must_be_bought_and_is_refilled_by_the_next_dealer(dealt):
    assert "sold in the shop" in dealt("KH QH", "9C 8C", relics=()).obey("peek")
    game = dealt("KH QH", "9C 8C", used=("swap", "swap"), won=DEALERS[0].purse - 4)
    assert "spent until the next dealer" in game.obey("swap k")
    assert "The Deckhand is cleaned out!" in game.obey("stand")
    assert (game.run.level, game.run.won, game.run.uses_left("swap")) == (1, 0, 2)
    assert game.run.chips == 40 + 4 + BOUNTY


def test_each_dealer_plays_by_their_own_rules(dealt):
    ties = [dealt("KH QH", "KC QC", level=level) for level in (1, 2)]
    for game in ties:
        game.obey("stand")
    assert [game.run.chips for game in ties] == [40, 40 - DEALERS[2].stake]


def test_the_shop_sells_each_thing_once_and_leaves_a_chip():
    game = Game(evolve(moves.start("test"), shop=("Mirror", "Moon", "Leech", "swap")))
    for command in "buy mirror", "buy mirror", "BUY  Moon":
        game.obey(command)
    assert (game.run.deck[-3:], game.run.chips) == (cards("KH KC:Mirror QS:Moon"), 10)
    assert "must keep a chip" in game.obey("buy leech")
    game.obey("buy swap")
    assert (game.run.relics, game.run.chips) == (("swap",), 1)


def test_a_deck_can_be_thinned_only_so_far():
    game = Game(moves.start("test"))
    for card in "2345":
        game.obey(f"drop {card}")
    assert "A deck needs 8 cards." in game.obey("drop 6")
    assert (game.run.deck, game.run.chips) == (cards("AH 6H 7H 8H 9H 10H QH KH"), 24)


def test_no_hand_can_empty_a_deck():
    assert 5 + RELICS["burn"].uses <= SMALLEST_DECK
    assert all(each.rules.max_hand_cards <= len(each.deck) for each in DEALERS)


@pytest.mark.parametrize("command", ["", "split", "swap", "swap 4", "burn 0", "peek 2", "buy moon"])
def test_a_bad_command_in_a_hand_changes_nothing(dealt, command):
    game = dealt("KH 5H", "9C 8C")
    before = game.run, list(game.past)
    assert "You     K 5 = 15" in game.obey(command)
    assert (game.run, game.past) == before


def test_undo_takes_back_even_a_bust_three_times(dealt):
    game = dealt("KH 5H QH", "9C 8C")
    before = game.run
    for _ in range(3):
        assert "busts with 25" in game.obey("hit")
        game.obey("undo")
        assert game.run == before
    game.obey("hit")
    assert game.obey("undo").startswith("You have no undo left.")


def next_command(run, careful):
    if run.table.turn:
        return "hit" if not careful or run.table.turn.hand.total < 17 else "stand"
    wanted = [item for item in run.shop or () if item in ("Ghost", "Leech", "Mirror", "Moon")]
    return f"buy {wanted[0]}" if wanted and run.chips > 25 else "deal"


def test_a_run_can_be_won_and_lost():
    endings = Counter()
    for seed in range(8):
        for careful in True, False:
            game = Game(moves.start(str(seed)))
            while not (game.run.is_won or game.run.is_lost):
                told = game.obey(next_command(game.run, careful))
            assert ("The boat is yours" if game.run.is_won else "has your last chip") in told
            endings[game.run.is_won] += 1
            ended = game.run
            for command in "deal", "hit", "decks", "why":
                game.obey(command)
            assert game.run is ended
    assert endings.keys() == {True, False}


def test_a_save_keeps_what_was_seen_and_can_be_undone(dealt, tmp_path):
    game = dealt("7D:Coin 5H 2H", "9C JS:Ghost")
    game.obey("peek")
    game.obey("swap coin")
    save(game, tmp_path / "save")
    resumed, _ = resume(tmp_path / "save")
    assert resumed == game
    assert "Dealer  9 Ghost(0) = 9" in resumed.obey("undo")


DAMAGE = {
    "empty": lambda text: b"",
    "cut short": lambda text: text[:-50].encode(),
    "not text": lambda text: b"\xff\x00\x80" * 9,
    "another file": lambda text: b"[1, 2]",
    "nested": lambda text: b"[" * 100_000,
    "one digit": lambda text: text.replace('"level": 0', '"level": 9').encode(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_set_aside_and_costs_one_move(dealt, tmp_path, damage):
    game, file = dealt("2H 3H 4H", "9C 8C"), tmp_path / "save"
    save(game, file)
    before = game.run
    game.obey("hit")
    save(game, file)
    file.write_bytes(damaged := DAMAGE[damage](file.read_text()))
    resumed, remarks = resume(file)
    assert resumed.run == before
    assert "cannot be read" in remarks[0]
    save(resumed, file)
    assert [each.read_bytes() for each in tmp_path.glob("*damaged*")] == [damaged]


def test_a_save_with_a_card_that_the_game_has_lost_is_set_aside(tmp_path):
    save(Game(evolve(moves.start("test"), deck=cards("2H:Dodo"))), tmp_path / "save")
    game, (remark,) = resume(tmp_path / "save")
    assert game is None
    assert "cannot be read" in remark


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_opens_after_an_editor_has_saved_it(tmp_path, encoding):
    game, file = Game(moves.start("test")), tmp_path / "save"
    save(game, file)
    file.write_text(json.dumps(json.loads(file.read_text()), indent=2), encoding=encoding)
    assert resume(file)[0] == game


def played(file, *commands):
    return subprocess.run(
        [sys.executable, "-m", "examples.deck_builder", "--seed", "1", "--save", file],
        input="".join(f"{command}\n" for command in commands),
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split("> ")


def test_a_hand_begun_by_one_process_is_finished_alike_by_another(tmp_path):
    opening, ending = ["buy peek", "", "peek"], ["hit", "undo", "stand", "", "stand"]
    unbroken = played(tmp_path / "one", *opening, *ending)
    assert "peek x3" in played(tmp_path / "two", *opening)[-2]
    assert played(tmp_path / "two", *ending)[1:] == unbroken[4:]


def test_a_save_that_cannot_be_written_does_not_end_the_game(tmp_path):
    told = played(tmp_path / "missing" / "save", "buy peek", "decks")
    assert "That move was not saved" in told[1]
    assert "chips 36" in told[2]


def test_a_folder_is_refused_as_the_save():
    with pytest.raises(subprocess.CalledProcessError) as caught:
        played(".")
    assert "name another file with --save" in caught.value.stderr


def test_the_manuals_hand_is_played_as_printed():
    page = (ROOT / "docs" / "deck-builder.md").read_text(encoding="utf-8")
    printed = page.split("```text\n")[1].split("```")[0].splitlines()
    game = Game(moves.start("2"))
    for command in "buy leech", "buy coin", "buy peek", "deal", "hit":
        game.obey(command)
    told = [f"> {command}\n{game.obey(command)}" for command in ("hit", "peek", "hit")]
    assert set(printed) - set("\n".join(told).splitlines()) == {"..."}


def test_it_uses_public_names_only():
    files = (ROOT / "examples" / "deck_builder").glob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    assert {name for name in modules if "cardrules" in name} == {"cardrules", "cardrules.effects"}


def test_a_hand_that_release_0_3_0_saved_is_played_on(tmp_path):
    shutil.copy(Path(__file__).with_name("deck_builder_save_0.3.0.json"), tmp_path / "save")
    game, _ = resume(tmp_path / "save")
    assert "Dealer  9 8 = 17" in game.obey("help")
    assert "You get the three of hearts, making soft 20." in game.obey("hit")
    game.obey("stand")
    assert game.run.chips == 44


def test_a_hand_that_release_0_2_0_saved_keeps_its_peek_its_undo_and_its_cards(tmp_path):
    shutil.copy(Path(__file__).with_name("deck_builder_save_0.2.0.json"), tmp_path / "save")
    game, _ = resume(tmp_path / "save")
    assert "Dealer  6 4 = 10" in game.obey("help")
    assert "Dealer  6 ? = 6" in game.obey("undo")
    assert "You get the nine of hearts, making 20." in game.obey("hit")
    save(game, tmp_path / "save")
    game, _ = resume(tmp_path / "save")
    assert "You win 4: the dealer busts with 25." in game.obey("stand")
    assert game.run.chips == 34
    assert game.obey("deal").startswith("You get")
