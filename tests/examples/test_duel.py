"""The duel, from stacked hands and at its prompts."""

import io
import re

import pytest

from cardrules import Shoe
from examples import duel
from examples.duel import Duel, move, showdown


def holding(anns, bobs, to_come=""):
    drawn = [("Ann", card) for card in anns.split()] + [("Bob", card) for card in bobs.split()]
    return Duel("secret", Shoe.stacked(to_come), drawn)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(duel.secrets, "token_hex", lambda _: "secret")

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed.replace(",", "\n")))
        duel.main(["--save", str(tmp_path / "duel.json"), *arguments])
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("anns", "bobs", "ending"),
    [
        ("AS 9S", "KH 9H", "Ann takes"),
        ("KS QS 2S", "2H 3H", "Bob takes"),
        ("KS 9S", "AH 8H", "You share"),
        ("KS QS 2S", "KH QH 5H", "You share"),
    ],
)
def test_the_higher_total_takes_the_pot_unless_it_is_bust(anns, bobs, ending):
    assert showdown(holding(anns, bobs)).endswith(f"{ending} the pot of 20.")


def test_one_who_stood_may_draw_again_after_the_other_does():
    game = holding("2S 3S", "2H 3H", "4D 5D")
    for hit in False, True, True, False:
        game = move(game, hit)
    assert (game.hand("Ann")[2:], game.hand("Bob")[2:], game.stands) == (["5D"], ["4D"], 1)


def test_only_a_bust_that_all_can_see_stops_a_player_from_drawing():
    assert move(holding("KS QS JS", "2H 3H", "4D"), hit=True).stands == 0
    assert move(holding("2S KS QS JS", "2H 3H", "4D"), hit=True).stands == 1


def test_a_hidden_card_is_shown_only_when_its_holder_looks(run):
    anns, bobs = (duel.start("secret", ["a", "b"]).hand(name)[0] for name in duel.PLAYERS)
    assert not {anns, bobs, "secret"} & {*re.findall(r"\w+", run(typed="a,b,hit,what,"))}
    assert {anns, bobs} & {*re.findall(r"\w+", run(typed="look,,"))} == {bobs}


def test_a_duel_goes_on_from_its_save(run, tmp_path):
    unbroken = run(typed="a,b,hit,hit,stand,stand")
    assert not [*tmp_path.iterdir()]
    run(typed="a,b,hit")
    assert unbroken.endswith(run(typed="hit,stand,stand"))


def test_the_players_deal_the_same_cards_again(run):
    said = run(typed="a,b" + ",hit" * 52)
    commitment = re.search(r"commitment: (\w+)", said)[1]
    cards = re.search(r"in this order: (.*)", said)[1]
    assert run("--check", commitment, "secret", "a", "b").startswith(cards)
    assert not run("--check", commitment, "secret", "b", "a").startswith(cards)
    with pytest.raises(SystemExit, match="not the secret"):
        run("--check", commitment, "another", "a", "b")


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"shoe": "{}"}'])
def test_another_file_is_refused_and_kept(run, tmp_path, text):
    (path := tmp_path / "duel.json").write_text(text)
    with pytest.raises(SystemExit, match="not a saved duel"):
        run()
    assert path.read_text() == text
