"""Baccarat in the terminal, in the picture, and under a check of its shuffle."""

from xml.etree import ElementTree

import pytest
from attrs import evolve

from cardrules import InvalidRecord, Shoe, baccarat, dumps, fair, loads, svg
from cardrules.baccarat import DRAGON_TIGER, PUNTO_BANCO
from tests.cli.running import run, words

BANKER_WINS, TIE = "8S 9H KD KC ", "8S 8H KD KC "
SEEDS = {"commitment": fair.commitment("house"), "server_seed": "house", "client_seeds": ["ann"]}
ONE_DECK = evolve(PUNTO_BANCO, decks=1)
SHOE = "BBPTBBBPPBPPPPPPPBTTBPB"


def stacked(folder, cards, players=("ann",)):
    bankrolls = dict.fromkeys(players, 100)
    table = baccarat.new_table(PUNTO_BANCO, shoe=Shoe.stacked(cards), bankrolls=bankrolls)
    (path := folder / "game.json").write_text(dumps(table))
    return path


def saved(path):
    return loads(path.read_text(), baccarat.Table)


def after(winners):
    cards = {"B": BANKER_WINS, "P": "9S 8H KD KC ", "T": TIE}
    table = baccarat.new_table(PUNTO_BANCO, shoe=Shoe.stacked("".join(map(cards.get, winners))))
    for _ in winners:
        table = baccarat.deal(table)
    return table


def test_rules_are_listed_described_written_and_compared(tmp_path):
    assert "dragon_tiger Dragon Tiger 8" in words(run("rules").stdout)
    assert run("rules", "Punto Banco").stdout == baccarat.describe(PUNTO_BANCO) + "\n"
    path = tmp_path / "house.toml"
    path.write_bytes(run("rules", "dragon_tiger", "--set", "decks=6", "--brief").stdout_bytes)
    assert baccarat.load_rules(path) == evolve(DRAGON_TIGER, decks=6)
    assert words(run("rules", "dragon_tiger", path).stdout).endswith("decks 8 6")


@pytest.mark.parametrize(
    ("arguments", "status", "saying"),
    [
        ("chart punto_banco", 1, "nobody makes a decision"),
        ("rules blackjack punto_banco", 2, "compare two of one kind"),
        ("rules baccarat", 1, "did you mean 'punto_banco'?"),
        ("play punto_banco --computers 2", 2, "leave out --computers"),
    ],
)
def test_what_has_no_meaning_is_refused(arguments, status, saying):
    assert saying in run(*arguments.split(), status=status).stderr


def test_a_bet_a_repeat_a_free_coup_and_a_buy_in_are_saved_and_recorded(tmp_path):
    save, folder = stacked(tmp_path, BANKER_WINS + TIE + BANKER_WINS * 2), tmp_path / "records"
    typed = ["banker 20 tie 1", "", "buy in 50", "help", "limits", "pays", "rules", "q"]
    text = run("play", "--save", save, "--records", folder, typed=typed).stdout
    assert "Rounds played: 2. Net +26. Bankroll 176." in text  # 19 - 1, and then 0 + 8.
    run("play", "--save", save, "--records", folder, typed=["buy in 1", "pass", ""])
    assert saved(save).bankrolls == {"ann": 176 + 1 + 18}
    records = [loads(path.read_text(), baccarat.Record) for path in sorted(folder.glob("*.json"))]
    assert [(it.step, len(it.results)) for it in records] == [(0, 2), (1, 2), (2, 0), (3, 2)]


@pytest.mark.parametrize("typed", ["b 20, Dragon 7 5", "dragon_7=5 BANKER=20", "dragon-7 5,b 20"])
def test_bets_as_people_type_them(tmp_path, typed):
    run("play", "--save", save := stacked(tmp_path, TIE), typed=[typed])
    assert saved(save).coup.bets == {"ann": {"banker": 20, "dragon_7": 5}}


def test_a_refused_bet_deals_nothing(tmp_path):
    refusals = {
        "dragon 7": "Say how much, like dragon_7 10",
        "20": "name the wager first",
        "bankr 5": "did you mean 'banker'?",
        "b 1,000": "could be misread",
        "b -5": "must be more than 0",
        "b 60 p 60": "You cannot cover 120: the most is 100.",
        "b 1 banker 2": "given twice",
    }
    text = words(run("play", "--save", save := stacked(tmp_path, TIE), typed=refusals).stdout)
    assert [saying for saying in refusals.values() if saying not in text] == []
    assert saved(save).step == 0


def test_each_person_bets_in_turn_and_names_stay_text(tmp_path):
    save = stacked(tmp_path, BANKER_WINS, ["[red]ann", "bo\x1b[2J"])
    text = run("play", "--save", save, typed=["b 20", "p 500", "p 10"]).stdout
    assert [*saved(save).bankrolls.values()] == [119, 90]
    assert "[red]ann" in text
    assert "\x1b" not in text


def test_the_terminal_draws_the_roads(tmp_path):
    (save := tmp_path / "game.json").write_text(dumps(after(SHOE)))
    rows = run("play", "--save", save, charset="ascii").stdout.splitlines()
    top = next(n for n, row in enumerate(rows) if row.startswith("Bead plate"))
    assert [row[26:] for row in rows[top + 1 : top + 7]] == [
        "B P1B P B P B2P B",
        "B   B P   P B",
        "    B     P",
        "          P",
        "          P",
        "          P P",
    ]
    assert rows[top + 1].startswith("B B P =")
    assert words(rows[top + 7]) == "Big eye boy Small road Cockroach pig"


def test_a_record_is_replayed_with_its_burn_card(tmp_path):
    run("play", "dragon_tiger", "--seed", 1, typed=["dragon 7", f"record {tmp_path}/coup.json"])
    text = run("replay", path := tmp_path / "coup.json").stdout
    assert all(part in text for part in ("is turned up", "player stakes 7 on dragon", "agree"))
    assert "not a saved game" in run("play", "--save", path, status=1).stderr


@pytest.fixture(scope="module")
def coups():
    """Enough for several shoes, after a reseed."""
    table = baccarat.reseed(
        baccarat.deal(baccarat.new_table(ONE_DECK)), fair.combine("house", ["ann"])
    )
    tables = (table := baccarat.deal(table, {"ann": {"player": 5}}) for _ in range(20))
    return [*map(baccarat.record_of, tables)]


def test_honest_coups_are_verified(coups):
    assert sum(coup.shuffled for coup in coups) > 1
    assert fair.verify(coups, **SEEDS, rules=ONE_DECK, rounds=20) == 20


def renumbered(coups):
    return [evolve(coup, step=step) for step, coup in enumerate(coups)]


def overpaid(coup):
    return evolve(coup, results=tuple(evolve(each, net=99) for each in coup.results))


@pytest.mark.parametrize(
    ("forge", "code", "number"),
    [
        (lambda c: c[1:], "wrong_cards", 1),
        (lambda c: c[:2] + c[3:], "wrong_sequence", 3),
        (lambda c: c[:2] + c[1:], "wrong_sequence", 3),
        (lambda c: renumbered(c[:2] + c[3:]), "wrong_cards", 3),
        (lambda c: renumbered(c[:2] + c[1:]), "wrong_cards", 3),
        (lambda c: [evolve(c[0], burn_card=c[0].cards[0])], "wrong_cards", 1),
        (lambda c: [c[0], evolve(c[1], shuffled=True)], "wrong_cards", 2),
        (lambda c: [c[0], overpaid(c[1])], "inconsistent_save", 2),
        (lambda c: [c[0], evolve(c[1], rules=PUNTO_BANCO)], "wrong_rules", 2),
    ],
)
def test_a_forged_missing_or_repeated_coup_fails(coups, forge, code, number):
    with pytest.raises(InvalidRecord) as caught:
        fair.verify(forge(coups), **SEEDS)
    assert (caught.value.code, caught.value.details["round"]) == (code, number)


def test_the_command_verifies_a_folder(coups, tmp_path):
    for coup in coups[:3]:
        (tmp_path / f"{9 - coup.step}.json").write_text(dumps(coup))
    command = ["verify", tmp_path, "--commitment", SEEDS["commitment"], "--server-seed", "house"]
    assert "Verified 3 rounds of Punto banco" in run(*command, "--client-seed", "ann").stdout
    assert "check the players' seeds" in run(*command, status=1).stderr
    assert "in decks" in run(*command, "--rules", "punto_banco", status=1).stderr
    assert "kind of game" in run(*command, "--rules", "blackjack", status=1).stderr


def drawn(table, player=None):
    view = baccarat.view_of(table, player)
    assert view._repr_svg_() == svg.draw(view)
    return ElementTree.fromstring(svg.draw(view))


def test_the_picture_marks_each_road():
    radii = [each.get("r") for each in drawn(after(SHOE)).iterfind(".//{*}circle")]
    assert [radii.count(radius) for radius in ("8", "7", "5", "5.5")] == [23, 20, 17, 16]


def test_the_picture_shows_the_viewer_in_a_crowd_and_names_stay_text():
    viewer = "<script>&"
    bets = {name: {"banker": 20} for name in [*map(str, range(99)), viewer]}
    table = baccarat.new_table(PUNTO_BANCO, shoe=Shoe.stacked(BANKER_WINS))
    texts = [each.text for each in drawn(baccarat.deal(table, bets), viewer).iterfind(".//{*}text")]
    assert {viewer, "Banker wins", "natural 9", "wins 19", "and 76 more"} <= set(texts)
