"""Several seats at one terminal: people, computer players and the bank."""

import random
import sys

import pytest
from attrs import evolve

from cardrules import BLACKJACK, Action, Record, Shoe, deal, dumps, loads, new_table, play, view_of
from cardrules._cli.game.computer import decide
from cardrules._cli.game.tally import Tally
from cardrules._engine.state import revision
from cardrules.presets import (
    BAN_LUCK,
    HOME_PONTOON,
    SEVEN_AND_A_HALF,
    SEVENTEEN_AND_FOUR,
    SWITCH,
    ZAPPIT,
)
from tests.cli.running import run, saved, words

CLEARED = "(The screen is cleared.)"
ROBOT = "Computer 1"
HOME_GAMES = ["home_pontoon", "ban_luck", "seven_and_a_half", "seventeen_and_four"]


@pytest.fixture
def game(tmp_path):
    """Play the cards with the answers, and give the output and the table that is left."""

    def play(rules, cards, seats, banker, *typed, options=(), **how):
        bankrolls = seats if isinstance(seats, dict) else dict.fromkeys(seats, 1000)
        table = new_table(rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls, banker=banker)
        (path := tmp_path / "game.json").write_text(dumps(table))
        return run("play", "--save", path, *options, typed=typed, **how).stdout, saved(path)

    return play


@pytest.mark.parametrize(
    ("arguments", "bankrolls", "banker"),
    [
        ("ban_luck", {"player": 100}, None),
        ("ban_luck --computers 1", {"player": 1000, ROBOT: 1000}, ROBOT),
        ("ban_luck --computers 1 --banker house", {"player": 100, ROBOT: 100}, None),
        ("--player ann --player Bo", {"ann": 100, "Bo": 100}, None),
        ("--player ann --player Bo --banker bo --bankroll 7", {"ann": 7, "Bo": 7}, "Bo"),
        ("--player ann --computers 1 --banker computer", {"ann": 1000, ROBOT: 1000}, ROBOT),
    ],
)
def test_the_options_seat_the_table(tmp_path, arguments, bankrolls, banker):
    run("play", *arguments.split(), "--save", tmp_path / "game.json")
    table = saved(tmp_path / "game.json")
    assert (dict(table.bankrolls), table.banker) == (bankrolls, banker)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--player", "ann", "--player", "ANN"], "twice"),
        (["--player", "computer 2"], "choose another name"),
        (["--player", " "], "choose another name"),
        (["--banker", "cy"], "name player or house"),
        (["--banker", "player"], "needs someone to bet"),
        (["--computers", 7], "--set max_boxes=8"),
    ],
)
def test_seats_that_cannot_play_are_refused(arguments, complaint):
    assert complaint in words(run("play", *arguments, status=2).stderr)


def test_face_down_cards_show_only_between_taking_the_keyboard_and_a_clear(game):
    # ann has hearts, bo has clubs, and the bank spades.
    typed = ["10", "10", "", "n", "", "n", "", "buy 15", "s", "s", "", "s", "s"]
    output, table = game(HOME_PONTOON, "5H KC 9S 4H 9C 9S 7H", ["ann", "bo", "cy"], "cy", *typed)
    *private, last = output.split(CLEARED)
    owners = [("ann", "♥", "♣"), ("bo", "♣", "♥")] * 2
    for screen, (owner, own, others) in zip(private, owners, strict=True):
        public, _, cards = screen.rpartition(f"Pass the keyboard to {owner}")
        assert not set(public) & set("♥♣♠")
        assert own in cards
        assert not set(cards) & {others, "♠"}
    banks_turn, showdown = last.split("cy:  [t] twist  [s] stick")
    assert "▸ cy's bank: 18" in banks_turn
    assert not set(banks_turn) & set("♥♣")
    assert "This round: ann -25, bo +10, cy +15" in showdown
    assert dict(table.bankrolls) == {"ann": 975, "bo": 1010, "cy": 1015}


def test_a_terminal_is_wiped_with_its_scrollback_even_on_quitting(game):
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm"}
    output, _ = game(HOME_PONTOON, "5H 9S", ["ann", "bo"], "bo", "10", "", "q", env=terminal)
    before, after = output.split("\x1b[2J\x1b[H\x1b[3J")
    assert "♥" in before
    assert "♥" not in after


def test_a_face_up_game_needs_no_handing_over(game):
    output, table = game(BLACKJACK, "KS KH 9S QS 7H 9H", ["ann", "bo"], None, "10", "5", "s", "s")
    assert "keyboard" not in output
    assert "bo:  [h] hit" in output
    assert dict(table.bankrolls) == {"ann": 1010, "bo": 995}


@pytest.mark.parametrize(
    ("answer", "stake"),
    [("y", 50), ("n", 10), ("15", 25), ("raise 15", 25), ("Raise by 5", 15), ("raise to 15", 10)],
)
def test_a_raise_is_typed(game, answer, stake):
    output, table = game(SEVEN_AND_A_HALF, "KS 5H", ["ann"], None, "10", answer)
    assert "▸ Player: ½" in output
    assert "follow" not in output.lower()
    assert table.turn.hand.stake == stake


@pytest.mark.parametrize("answer", ["c 2", "compare Computer 1", "compare with box 2"])
def test_a_banker_compares_the_box_that_is_named(game, answer):
    seats = ["Computer 2", ROBOT, "ann"]
    output, table = game(BAN_LUCK, "KS KH KD 9S 7H 8D", seats, "ann", "", "c", "c 3", answer)
    assert "[c 1] compare with Computer 2" in output
    assert output.count("Name one open box") == 2
    assert [(result.player, result.net) for result in table.results] == [(ROBOT, -10)]


@pytest.mark.parametrize(
    ("bankrolls", "reason"),
    [
        ({"ann": 1000, "bo": 70}, "bo's bank cannot cover 50: the most is 10."),
        ({"ann": 30, "bo": 1000}, "collect 3 times a stake: the most is 10."),
    ],
)
def test_a_bet_that_is_not_covered_is_asked_for_again(game, bankrolls, reason):
    output, table = game(BAN_LUCK, "KS KD 9S 8D", bankrolls, "bo", "50", "10")
    assert reason in words(output)
    assert table.boxes[0].bet.amount == 10


def test_those_who_cannot_bet_sit_out(game):
    bankrolls = {"ann": 0, "bo": 100, "cy": 100, ROBOT: 100, "di": 70}
    output, table = game(BAN_LUCK, "KS KD 9S 8D", bankrolls, "di", "", "10", "")
    assert "You cannot cover the smallest bet" in output
    assert "The bank can cover no more bets" in output
    assert f"{ROBOT} sits out" in output
    assert [box.owner for box in table.boxes] == ["bo"]


def test_a_round_with_no_bets_is_asked_for_again(game):
    output, table = game(BAN_LUCK, "KS KD 9S 8D", ["ann", ROBOT], ROBOT, "pass", "5")
    assert "Nobody has bet" in output
    assert table.turn.hand.stake == 5


@pytest.mark.parametrize(
    ("bankrolls", "banker", "typed", "heir"),
    [
        ({"ann": 6, "bo": 6, ROBOT: 7}, "ann", [""], ROBOT),
        ({"ann": 6, "bo": 6}, "ann", [""], None),
        ({"ann": 6, "bo": 6}, "ann", ["buy in 1"], "ann"),
        ({"ann": 7, ROBOT: 6}, ROBOT, [], "ann"),
        ({"ann": 7, "bo": 7}, "ann", ["bank BO"], "bo"),
        ({"ann": 7, "bo": 7}, "ann", ["bank house"], None),
    ],
)
def test_the_bank_leaves_one_who_is_short_or_gives_it_up(game, bankrolls, banker, typed, heir):
    assert game(BAN_LUCK, "KS", bankrolls, banker, *typed)[1].banker == heir


def test_a_broke_computer_buys_in_and_a_person_can_for_another(game):
    output, table = game(BAN_LUCK, "KS", {"ann": 5, "Bo": 9, ROBOT: 2}, "Bo", "buy in 5 for bo")
    assert f"{ROBOT} buys in for 100." in output
    assert dict(table.bankrolls) == {"ann": 5, "Bo": 14, ROBOT: 102}


def test_the_bank_passes_between_a_computer_and_a_person(game):
    typed = ["10", "n", "h", "s", "", "h", "s"]
    cards = "KS 9H 7D 9C" + " AS 8S 9S TH"
    output, table = game(SEVENTEEN_AND_FOUR, cards, ["ann", ROBOT], ROBOT, *typed)
    assert f"You lose 10: {ROBOT}'s 18 beats 11." in output
    assert f"The bank passes from {ROBOT} to you." in output
    assert f"{ROBOT} wins 50: 20 beats your 18." in output  # It raised the most on its ace.
    assert f"ann: net -60, bankroll 940.\n{ROBOT}: net +60, bankroll 1060." in output
    assert table.banker == ROBOT


@pytest.mark.parametrize(("has_analysis", "stake"), [(True, 20), (False, 10)])
def test_a_computer_plays_basic_strategy_if_it_can(game, monkeypatch, has_analysis, stake):
    if not has_analysis:
        monkeypatch.setitem(sys.modules, "cardrules.analysis", None)
    rules = evolve(BLACKJACK, name=f"Analysis: {has_analysis}")  # The strategy is cached by rules.
    _, table = game(rules, "5S 6H 6D KC 9S 2H", ["ann", ROBOT], "ann", "")
    hand = table.boxes[0].hands[0]
    assert (hand.total, hand.stake) == (20, stake)  # Every chart doubles 11 against a six.


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("rules", "cards", "advice"),
    [
        (SEVEN_AND_A_HALF, "7S KD", "raise"),
        (SEVEN_AND_A_HALF, "4S KD", "decline"),
        (SWITCH, "KS 6H 7D 5S KH 9D", "switch"),  # 15 and 16 become 20 and 11.
        (SWITCH, "KS 6H 7D KH 5S 9D", "decline"),
        (evolve(ZAPPIT, decks=None), "KS 9D 6H 9S", "redraw"),
    ],
)
def test_a_hint_and_a_computer_answer_an_offer_alike(game, rules, cards, advice):
    assert f"Hint: {advice} " in game(rules, cards, ["ann"], None, "10", "?")[0]
    table = deal(new_table(rules, shoe=Shoe.stacked(cards)), 10)
    action, _ = decide(view_of(table, "player"))
    assert action is (Action.DECLINE if advice == "decline" else Action.ACCEPT)


def test_against_a_choosing_banker_a_hint_is_basic_strategy_and_the_bankers_is_the_houses_rule(
    game,
):
    output = words(game(SEVEN_AND_A_HALF, "7S KD", ["ann", ROBOT], ROBOT, "10", "?")[0])
    assert "Hint: raise, by basic strategy against the house" in output
    output = words(game(BAN_LUCK, "KS KD 9S 8D", ["ann", ROBOT], "ann", "", "?")[0])
    assert "Hint: the house stands on" in output


def test_a_banked_round_is_recorded_and_replayed(game, tmp_path, monkeypatch):
    rules, typed = evolve(BAN_LUCK, max_raise=1), ["10", "", "5", "s", "c"]
    game(rules, "KS KD 9S 8D", ["ann", "bo"], "bo", *typed, options=["--records", tmp_path])
    path = tmp_path / "round-0001.json"
    assert loads(path.read_text(), Record).banker == "bo"
    shown = run("replay", path).stdout
    for expected in "▸ bo's bank: 18", "bo chooses to compare", "ann wins 15: 19 beats bo's 18.":
        assert expected in shown
    monkeypatch.setattr(revision, "PRESENT", revision.PRESENT + 1)
    monkeypatch.setattr("cardrules._engine.round.settlement.net_result", lambda *_: 0)
    unchecked = words(run("replay", path, status=1).stdout)
    for expected in "Banker bo", "ann: raise for 5", "bo: compare with box 1":
        assert expected in unchecked


def test_a_multiplayer_game_that_is_left_after_every_answer_ends_the_same(tmp_path):
    arguments = "play", "seventeen_and_four", "--computers", 2, "--seed", 4, "--save"
    typed = ["5", "", "n", "h", "s"] * 4
    run(*arguments, tmp_path / "whole.json", typed=typed)
    for answer in typed:
        run(*arguments, tmp_path / "broken.json", typed=[answer])
    assert saved(tmp_path / "broken.json") == saved(tmp_path / "whole.json")
    assert saved(tmp_path / "whole.json").step > 10


@pytest.mark.sampled(2)
@pytest.mark.parametrize("preset", [*HOME_GAMES, "hand_held"])
def test_mashing_the_keys_on_thin_bankrolls_never_ends_the_game(preset):
    keys = ["", "", "", "3", "c 1", "b 2", "pass", "bank ann", "buy in 4", *"hhsssntybp"]
    typed = random.Random(preset).choices(keys, k=150)
    seats = "--player", "ann", "--player", "bo", "--computers", 2, "--banker", "computer"
    output = run("play", preset, "--seed", 1, "--bankroll", 12, *seats, typed=typed).stdout
    assert output.count("\n> ") == len(typed) + 1
    assert "Rounds played: 0." not in output
    assert max(map(len, output.splitlines())) <= 80


def test_quitting_in_mid_round_counts_what_is_already_settled():
    shoe, bankrolls = Shoe.stacked("KS 9H 9D 6S 9C 8D QS"), dict.fromkeys(["ann", "bo", "cy"], 100)
    table = new_table(BLACKJACK, shoe=shoe, bankrolls=bankrolls, banker="cy")
    table = play(deal(table, {"ann": 10, "bo": 10}), "hit")
    assert list(Tally().summary(table))[1:4:2] == [
        "ann: net -10, bankroll 90.",
        "cy: net +10, bankroll 110.",
    ]
