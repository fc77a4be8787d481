import json
import os
import sys
from types import SimpleNamespace

import pytest

from cardrules import BLACKJACK, apply, dumps, fair, new_table, record_of, view_of
from cardrules.__main__ import main
from cardrules.effects import Reveal, ShoeCard
from tests.cli.running import run
from tests.fair.hosts import SEED, SEEDS, honest, rounds

RECORDS = honest(BLACKJACK, 12)
SERVER = ["--commitment", SEEDS["commitment"], "--server-seed", "secret"]
OPTIONS = [*SERVER, "--client-seed", "ann", "--client-seed", "Zoë"]


@pytest.fixture
def folder(tmp_path):
    for number, record in enumerate(RECORDS, 1):  # By name, 10 comes before 2.
        (tmp_path / f"{number}.json").write_text(dumps(record))
    return tmp_path


def complaint(folder, *options):
    result = run("verify", folder, *(options or OPTIONS), status=1)
    assert not result.stdout
    return result.stderr


def test_a_game_at_the_terminal_is_verified(tmp_path):
    typed = ["10", "stand", "stand"] * 4
    run("play", "--seed", SEED, "--records", tmp_path, typed=typed)
    played = len(list(tmp_path.glob("round-*.json")))
    result = run("verify", tmp_path, *OPTIONS)
    assert played >= 4 and f"Verified {played} rounds of Blackjack." in result.stdout
    assert result.stderr == ""


def test_names_and_stray_files_do_not_mislead(folder):
    strays = {"notes.txt": b"cardrules, on Friday", "photo.png": b"\x89PNG\xff\xfe\x00"}
    for hidden in ".DS_Store", "._1.json":
        (folder / hidden).write_bytes(b"\0\5\26\7")
    for name, content in strays.items():
        (folder / name).write_bytes(content)
    (folder / "older").mkdir()
    (folder / "1.json").rename(folder / "zebra")
    (folder / "2.json").write_text(json.dumps(json.loads(dumps(RECORDS[1])), indent=2), "utf-16")
    result = run("verify", folder, *OPTIONS)
    assert "Verified 12 rounds" in result.stdout and "The last is 12.json" in result.stdout
    assert all(f"Skipped {name}:" in result.stderr for name in [*strays, "older"])


FORGERIES = {
    "cut short": lambda text: text[:100],
    "changed": lambda text: text.replace('"void":false', '"void":true'),
    "with a heading": lambda text: f"The last round\n{text}",
    "in a list": lambda text: f"[{text}]",
    "twice": lambda text: f"{text}\n{text}",
    "called Record": lambda text: text.replace('"record"', '"Record"'),
    "called a view": lambda text: text.replace('"record"', '"view"'),
    "escaped": lambda text: text.replace('"card', '"\\u0063ard').replace('"void', '"\\u0076oyd'),
    "a true view": lambda _: dumps(view_of(new_table(BLACKJACK, seed=1))),
    "other JSON": lambda _: '{"edge": 0.5}',
}


@pytest.mark.parametrize(("name", "encoding"), [("12.json", "utf-8"), ("12.txt", "utf-16")])
@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_last_record_fails_under_any_name(tmp_path, forgery, name, encoding):
    (tmp_path / "1.json").write_text(dumps(RECORDS[0]))
    (tmp_path / name).write_text(FORGERIES[forgery](dumps(RECORDS[1])), encoding)
    assert name in complaint(tmp_path)


@pytest.mark.parametrize("content", [b"", bytes(2000), b"{", b"\xff" * 9], ids=len)
@pytest.mark.parametrize(
    ("first", "last"),
    [("1.txt", "2.json"), ("1.json", "2.JSON"), ("1.json", ".2.json"), ("1", "2"), ("1.r", "2.r")],
)
def test_a_destroyed_last_record_fails(tmp_path, first, last, content):
    (tmp_path / first).write_text(dumps(RECORDS[0]))
    (tmp_path / last).write_bytes(content)
    assert f"{last}: it is named like a record, and is not one" in complaint(tmp_path)


def test_a_folder_in_a_records_place_fails(folder):
    (folder / "13.json").mkdir()
    assert "13.json" in complaint(folder)


def test_a_true_copy_does_not_cover_for_a_forged_round(folder):
    (folder / "notes.txt").write_text(dumps(RECORDS[2]))
    (folder / "3.json").write_text(FORGERIES["called a view"](dumps(RECORDS[2])))
    assert "3.json" in complaint(folder)


def test_a_deleted_last_round_shows_against_the_count(folder):
    assert "Give --rounds" not in run("verify", folder, *OPTIONS, "--rounds", 12).stdout
    (folder / "12.json").unlink()
    assert "hold 11 rounds, not 12" in complaint(folder, *OPTIONS, "--rounds", 12)


def test_on_windows_a_seed_is_taken_as_typed_and_a_path_may_begin_at_home(
    tmp_path, monkeypatch, capsys
):
    (ended,) = rounds(new_table(BLACKJACK, seed=fair.combine("$HOME", ["~"])), 1)
    (tmp_path / "1.json").write_text(dumps(record_of(ended)))
    seeds = ["--commitment", fair.commitment("$HOME"), "--server-seed", "$HOME"]
    monkeypatch.setattr(sys, "argv", ["cardrules", "verify", "~", *seeds, "--client-seed", "~"])
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    with pytest.raises(SystemExit, match=r"^0$"):
        main()
    assert "Verified 1 round" in capsys.readouterr().out


def test_a_missing_round_is_named_by_its_neighbours(folder):
    (folder / "5.json").unlink()
    assert "missing or out of order (6.json, after 4.json)" in complaint(folder)


def test_a_copy_is_not_counted(folder):
    (folder / "copy.json").write_text(dumps(RECORDS[2]))
    assert "repeated (copy.json, after 3.json)" in complaint(folder)


def test_wrong_seeds(folder):
    assert "the players' seeds" in complaint(folder, *SERVER)
    assert "not the commitment" in complaint(folder, *OPTIONS, "--server-seed", "other")


def test_a_folder_without_records_does_not_pass(tmp_path):
    assert "holds no records" in complaint(tmp_path)
    assert "no such folder" in complaint(tmp_path / "typo")


def test_the_rules_can_be_held_to_those_announced(folder):
    assert "Give --rules" in run("verify", folder, *OPTIONS).stdout
    assert "Give --rules" not in run("verify", folder, *OPTIONS, "--rules", "blackjack").stdout
    assert "penetration" in complaint(folder, *OPTIONS, "--rules", "casino")


def test_a_shuffle_without_players_seeds_is_said_to_prove_little(tmp_path):
    seed = fair.combine("secret", [])
    run("play", "--seed", seed, "--records", tmp_path, typed=["10", "stand"])
    assert "could have chosen the cards" in run("verify", tmp_path, *SERVER).stdout


def test_a_round_that_an_effect_reached_is_named(tmp_path):
    (ended,) = rounds(apply(new_table(BLACKJACK, seed=SEED), Reveal(ShoeCard())), 1)
    (tmp_path / "1.json").write_text(dumps(record_of(ended)))
    said = complaint(tmp_path)
    assert "the host used an effect on its cards" in said and "(1.json)" in said
