import json

import pytest

from cardrules import BLACKJACK, apply, dumps, fair, new_table, record_of, view_of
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
    run("play", "--seed", SEED, "--records", tmp_path, "--save", tmp_path / "game", typed=typed)
    played = len(list(tmp_path.glob("round-*.json")))
    result = run("verify", tmp_path, *OPTIONS)
    assert played >= 4 and f"Verified {played} rounds of Blackjack." in result.stdout
    assert result.stderr == "Skipped game: it is not a round's record.\n"


def test_names_and_stray_files_do_not_mislead(folder):
    (ended,) = rounds(new_table(BLACKJACK, seed=1), 1)
    strays = {
        "notes.txt": b"played on Friday",
        "report.json": b'{"edge": 0.5}',
        "empty.json": b"",
        "photo.png": b"\x89PNG\xff\xfe\x00",
        "table.json": dumps(ended).encode(),
        "view.json": dumps(view_of(ended)).encode(),
    }
    for name, content in strays.items():
        (folder / name).write_bytes(content)
    (folder / "older").mkdir()
    (folder / "1.json").rename(folder / "zebra")
    (folder / "2.json").write_text(json.dumps(json.loads(dumps(RECORDS[1])), indent=2), "utf-16")
    result = run("verify", folder, *OPTIONS)
    assert "Verified 12 rounds" in result.stdout and "The last is 12.json" in result.stdout
    assert all(f"Skipped {name}:" in result.stderr for name in [*strays, "older"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:100],
        lambda text: text.replace('"void":false', '"void":true'),
        lambda text: f"The last round\n{text}",
        lambda text: f"[{text}]",
        lambda text: text.replace('"record"', '"Record"'),
        lambda text: f"{text}\n{text}",
    ],
)
def test_a_damaged_last_record_is_not_taken_for_a_stray(folder, damage, encoding):
    (folder / "12.json").write_text(damage(dumps(RECORDS[-1])), encoding)
    assert "12.json" in complaint(folder)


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
