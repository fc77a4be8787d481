"""Seeds, saves, records and replays, and every way of leaving the game."""

import os
import signal
import subprocess
import sys

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    Record,
    Shoe,
    buy_in,
    deal,
    dumps,
    leave,
    loads,
    new_table,
    play,
    record_of,
)
from cardrules._engine.state import revision
from cardrules.presets import CASINO, FREE_BET, HAND_HELD
from tests.cli.running import run, saved, stacked_save, start, words
from tests.saving.editing import edited, sealed

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and file modes")


def files_in(folder):
    """Everything but the empty lock files, which stay."""
    return sorted(path for path in folder.iterdir() if path.suffix != ".lock")


@pytest.mark.parametrize("seed", [0, -3, "tavern"])
def test_a_seed_deals_what_it_deals_in_python(tmp_path, seed):
    path = tmp_path / "game.json"
    run("play", "pontoon", "--seed", seed, "--bankroll", 50, "--save", path, typed=["10"])
    assert saved(path) == deal(new_table(PONTOON, seed=seed, bankrolls={"player": 50}), 10)


def test_a_game_that_is_left_after_every_answer_ends_like_an_unbroken_one(tmp_path):
    typed = ["5 5", "h", "s", "s", "", "s", "s", "7"]
    whole, broken = tmp_path / "whole.json", tmp_path / "broken.json"
    run("play", "casino", "--seed", 4, "--save", whole, typed=typed)
    for answer in typed:
        run("play", "casino", "--seed", 4, "--save", broken, typed=[answer, "quit", "s"])
    assert saved(broken) == saved(whole)
    assert saved(whole).step > 5


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 0), ("SIGKILL", -9)])
def test_a_signal_in_mid_round_loses_nothing(tmp_path, name, status):
    path = stacked_save(tmp_path, BLACKJACK, "KS 9S QS 9H")
    with start("play", "--save", path) as game:
        print("10", file=game.stdin, flush=True)
        next(row for row in game.stdout if "[h] hit" in row)
        game.send_signal(getattr(signal, name))
        assert game.wait(60) == status
        assert game.stderr.read() == ""
    assert path.stat().st_mode & 0o077 == 0
    assert "Bankroll 110." in run("play", "--save", path, typed=["s"]).stdout


def test_a_failed_write_keeps_the_last_save(tmp_path, monkeypatch):
    path = stacked_save(tmp_path, BLACKJACK, "KS 9S QS 9H")
    before = path.read_bytes()

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    assert "No space left" in run("play", "--save", path, typed=["10"], status=1).stderr
    assert path.read_bytes() == before
    assert files_in(tmp_path) == [path]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"my notes", "cannot read"),
        (b"\x89PNG", "not UTF-8 text"),
        (dumps(new_table(BLACKJACK, seed=1)).encode(), "other rules"),
    ],
    ids=["text", "picture", "other rules"],
)
def test_a_file_that_cannot_be_resumed_is_left_alone(tmp_path, content, complaint):
    path = tmp_path / "game.json"
    path.write_bytes(content)
    assert complaint in run("play", "pontoon", "--save", path, typed=["1"], status=1).stderr
    assert path.read_bytes() == content


def test_a_save_that_cannot_be_written_fails_before_play(tmp_path):
    result = run("play", "--save", tmp_path / "missing" / "game.json", status=1)
    assert "cannot write" in result.stderr
    assert result.stdout == ""


def test_every_round_is_recorded_once_across_sittings(tmp_path):
    path, folder = stacked_save(tmp_path, BLACKJACK, "AS 9S KS 9H KS 9S 7S 9H"), tmp_path / "rounds"
    run("play", "--save", path, "--records", folder, typed=["10", "buy in 5", "20"])
    run("play", "--save", path, "--records", folder, typed=["s"])
    records = [loads(file.read_text(), Record) for file in files_in(folder)]
    assert [record.results[0].net for record in records] == [15, -20]


DIE_AT_A_STEP = """
import itertools, os, sys
from cardrules.__main__ import main

steps, fatal = itertools.count(1), int(sys.argv.pop(1))

def mortal(call):
    return lambda *given: os._exit(9) if next(steps) == fatal else call(*given)

os.fsync, os.replace = mortal(os.fsync), mortal(os.replace)
main()
"""


@pytest.mark.parametrize("step", range(3, 8))
def test_the_records_agree_with_the_save_wherever_a_game_dies(tmp_path, step):
    """Steps 3 to 7 write and move the record, write and move the save, and number the record."""
    path, folder = stacked_save(tmp_path, BLACKJACK, "AS 9S KS 9H"), tmp_path / "rounds"
    command = ["play", "--save", path, "--records", folder]
    killed = subprocess.run(
        [sys.executable, "-c", DIE_AT_A_STEP, str(step), *command],
        input=b"10\n",
        capture_output=True,
    )
    assert killed.returncode == 9
    run(*command)
    was_played = step == 7
    assert saved(path).bankrolls["ann"] == (115 if was_played else 100)
    assert files_in(tmp_path) == [path, folder]
    records = {file.name: loads(file.read_text(), Record) for file in files_in(folder)}
    assert records == ({"round-0001.json": record_of(saved(path))} if was_played else {})


def test_ctrl_c_just_after_the_save_still_files_the_record(tmp_path, monkeypatch):
    path, folder = stacked_save(tmp_path, BLACKJACK, "AS 9S KS 9H"), tmp_path / "rounds"
    replace = os.replace

    def interrupted(source, target):
        replace(source, target)
        if target.name == path.name and saved(path).results:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupted)
    run("play", "--save", path, "--records", folder, typed=["10"])
    assert [file.name for file in files_in(folder)] == ["round-0001.json"]


def test_a_read_only_save_is_refused(tmp_path):
    path = stacked_save(tmp_path, BLACKJACK, "AS 9S KS 9H")
    path.chmod(0o444)
    result = run("play", "--save", path, typed=["10"], status=1)
    assert (result.stdout, "read-only" in result.stderr) == ("", True)
    assert saved(path).step == 0


def test_a_folder_that_takes_no_records_fails_before_play(tmp_path, monkeypatch):
    open_file = os.open

    def read_only(path, flags, *mode, **where):  # No file mode would stop root.
        if flags & os.O_CREAT and str(path).startswith(str(tmp_path)):
            raise OSError(30, "Read-only file system")
        return open_file(path, flags, *mode, **where)

    monkeypatch.setattr(os, "open", read_only)
    result = run("play", "--records", tmp_path, typed=["10"], status=1)
    assert result.stdout == ""
    assert f"cannot write records in {tmp_path}: Read-only file system" in result.stderr


def test_two_games_share_a_folder_of_records_and_never_a_save(tmp_path):
    path, folder = stacked_save(tmp_path, BLACKJACK, "AS 9S KS 9H"), tmp_path / "rounds"
    with start("play", "--save", path, "--records", folder) as first:
        next(row for row in first.stdout if "Resuming" in row)
        assert "another game is using it" in run("play", "--save", path, status=1).stderr
        run("play", "--seed", 1, "--records", folder, typed=["1", "n", "s"])
        first.communicate("10\n", timeout=60)
    assert [file.name for file in files_in(folder)] == ["round-0001.json", "round-0002.json"]
    assert "bankroll 115" in run("play", "--save", path).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_the_command_reads_the_encodings_that_loads_reads(tmp_path, encoding):
    table = deal(new_table(BLACKJACK, shoe=Shoe.stacked("AS 9S KS 9H"), bankrolls={"a": 10}), 10)
    save, record = tmp_path / "game.json", tmp_path / "round.json"
    save.write_text(dumps(table), encoding=encoding)
    record.write_text(dumps(record_of(table)), encoding=encoding)
    assert "agree with the rules" in run("replay", record).stdout
    assert "bankroll 25" in run("play", "--save", save).stdout
    assert "cardrules replay FILE" in run("play", "--save", record, status=1).stderr
    assert "cardrules play --save FILE" in run("replay", save, status=1).stderr


def test_a_round_is_recorded_on_request_and_replayed(tmp_path):
    path, record = stacked_save(tmp_path, BLACKJACK, "5S 9S 6S 9H 9D"), tmp_path / "a round.json"
    typed = ["10", "d", f"record {record}", f"record {path}"]
    assert "exists already" in words(run("play", "--save", path, typed=typed).stdout)
    first, second = run("replay", record, "--pause").stdout.split("step 2 of 2")
    assert "The dealer gets a card face down." in first
    assert "nine of hearts" not in first
    assert "ann chooses to double.\nann stakes 10.\nann gets the nine of diamonds" in second
    assert "ann wins 20: 20 beats the dealer's 18." in second

    record.write_text(record.read_text().replace("9D", "2D"))
    result = run("replay", record, status=1)
    assert (result.stdout, "a round.json" in result.stderr) == ("", True)


def replayed(tmp_path, rules, cards, bets, *actions):
    table = deal(new_table(rules, shoe=Shoe.stacked(cards)), bets)
    for action in actions:
        table = play(table, action)
    (tmp_path / "round.json").write_text(dumps(record_of(table)))
    return run("replay", tmp_path / "round.json").stdout


def test_a_replay_names_back_bettors_and_keeps_names_as_text(tmp_path):
    bets = [Bet("ann", 10, behind={"\x1b[2Jbo": 4})]
    output = replayed(tmp_path, CASINO, "5S 9S 6S 9H 9D", bets, "double", "follow")
    assert r"\x1b[2Jbo wins 8 on ann's hand" in output
    assert "\x1b" not in output


def test_a_face_down_replay_shows_what_the_player_in_turn_saw(tmp_path):
    rules = evolve(HAND_HELD, burn_cards=0)
    output = replayed(tmp_path, rules, "KS 9C 9S QS 8C 9H", {"ann": 1, "bo": 1}, "stand", "stand")
    first = output.split("step 2")[0]
    assert "ann's box 1: 20" in first
    assert "♣" not in first
    assert "clubs" not in first
    assert "bo turns over the nine of clubs and the eight of clubs, making 17." in output


def record_with_seat_changes():
    shoe = Shoe.stacked("5S KH 9S 6S 8H 9H 9D")
    all_in = {"ann": 10, "bo": 10}
    table = deal(new_table(BLACKJACK, shoe=shoe, bankrolls=all_in), all_in)
    table = play(buy_in(table, "ann", 25, now=True), "double")
    return dumps(record_of(leave(table, "bo")))


def test_a_replay_shows_who_bought_in_and_who_left(tmp_path):
    (path := tmp_path / "round.json").write_text(record_with_seat_changes())
    steps = run("replay", path).stdout.split("Blackjack, step ")[1:]
    assert [step.splitlines()[1] for step in steps] == [
        "A new round begins.",
        "ann buys in for 25.",
        "ann chooses to double.",
        "bo leaves, and will be cashed out when the round ends.",
    ]
    assert "bo leaves the table with 10." in steps[-1]


def test_a_round_that_is_now_played_otherwise_is_shown_as_recorded(tmp_path, monkeypatch):
    text = sealed(edited(record_with_seat_changes(), "rules.ties", "dealer"))
    (path := tmp_path / "round.json").write_text(text)
    monkeypatch.setattr(revision, "PRESENT", revision.PRESENT + 1)
    result = run("replay", path, status=1)
    assert [words(row) for row in result.stdout.splitlines()[2:]] == [
        "Box 1 ann 10",
        "Box 2 bo 10",
        "Call ann: buy in for 25",
        "Call ann: double for 10",
        "Call bo: leave",
        "Hand 5S 6S 9D",
        "Hand KH 8H",
        "Dealer 9S 9H",
        "Result ann, box 1, hand 1: win +20 on 20 (higher total)",
        "Result bo, box 2, hand 1: push 0 on 10 (tie)",
    ]
    assert "what the record says, unchecked" in result.stderr


def test_a_replay_draws_a_back_bettor_who_has_only_a_free_stake(tmp_path):
    rules, bets = evolve(FREE_BET, max_back_bets=1), [Bet("ann", 10, behind={"bo": 4})]
    actions = "split", "follow", "stand", "stand"
    output = replayed(tmp_path, rules, "9S 9H 9D 9C KS QS", bets, *actions)
    assert "stake 10 free, wins 10" in output
    assert "bo behind 4 free, wins 4" in output
