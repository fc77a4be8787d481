"""Charts as people publish and type them are read rightly, or refused, and never misread."""

import re
import warnings
from random import Random

import pytest
from attrs import evolve

from cardrules import PONTOON, Action, InvalidRecord
from cardrules.analysis import Chart, house_edge
from cardrules.presets import CASINO, DOUBLE_DOWN_MADNESS, DOUBLE_EXPOSURE
from tests.analysis.chart.printed import CHART, CSV
from tests.analysis.chart.publishing import HABITS, published

HIT, STAND, DOUBLE = Action.HIT, Action.STAND, Action.DOUBLE
SPLIT, SURRENDER = Action.SPLIT, Action.SURRENDER
PLAIN = {name: next(iter(choices)) for name, choices in HABITS.items()}
THEIRS = CSV.replace("hand", "Player")
NO_SURRENDER = THEIRS.replace("Rh", "H")
EIGHTS = "a total's surrender is not applied to a pair that has its own play (pair 8 against"
AMONG_BLANKS = "16,,,,,,,,SUR,SUR,SUR\n15,,,,,,,,,SUR\n"


def aligned(text, pad=str.ljust):
    lines = (line.split(",") for line in text.splitlines())
    return "\n".join(
        "".join([first.ljust(16), *(pad(it, 5) for it in rest)]) for first, *rest in lines
    )


def read(text, rules=CASINO):
    with warnings.catch_warnings(record=True, action="always") as caught:
        chart = Chart.parse(text, rules)
    assert all(each.category is UserWarning and each.filename == __file__ for each in caught)
    return chart, [str(each.message) for each in caught]


def with_row(text, label, cells, new_label=None):
    line = ",".join([new_label or label, *(cells if isinstance(cells, list) else [cells] * 10)])
    return re.sub(rf"(?m)^{label},.*$", line, text)


@pytest.mark.parametrize(("habit", "choice"), [(h, c) for h in HABITS for c in HABITS[h]])
def test_each_habit_alone_and_in_mixtures_is_the_same_chart(habit, choice):
    random = Random(f"{habit} {choice}")
    mixtures = [{h: random.choice(list(HABITS[h])) for h in HABITS} for _ in range(2)]
    for others in [PLAIN, *mixtures]:
        habits = others | {habit: choice}
        assert read(published(**habits))[0] == CHART, habits


def test_a_slip_of_the_hand_never_gives_another_chart():
    random, refused = Random(1), 0
    for _ in range(100):
        habits = {habit: random.choice(list(choices)) for habit, choices in HABITS.items()}
        lines = published(**habits | {"delimiter": ";", "shape": "across"}).splitlines()
        fields = lines[at := random.randrange(len(lines))].split(";")
        place = random.randrange(len(fields))
        dropped, doubled = (
            fields[:place] + fields[place + 1 :],
            fields[: place + 1] + fields[place:],
        )
        lines[at] = ";".join(random.choice([dropped, doubled, []]))
        try:
            assert read("\n".join(lines))[0] == CHART, lines[at]
        except InvalidRecord:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize(
    ("rows", "label"),
    [
        *(
            ("hard [4-8]", label)
            for label in ("8 or less", "4-8", "8 \N{EN DASH} 4", "<=8", "≤ 8", "hard <9", "8-")
        ),
        *(("hard (17|18|19|20)", label) for label in ("17+", "17 and up", "H17-H21", ">16")),
        *(("soft (19|20)", label) for label in ("A8+", '"A,8-10"', "A8 to A10", "19S+")),
        *(("soft 18", label) for label in ("7-A", "Ace 7", "A:7", "18 soft", "Soft_18", "s18.0")),
        *(("pair A", label) for label in ("1111", "P11", "Aces", '"[1, 1]"', "splitA", "PA,A")),
        *(("pair 10", label) for label in ("KK", "10's", "pair of tens", "J/Q", "**T-T**")),
        *(("pair [23]", label) for label in ('"2,2 - 3,3"', '"2-2, 3-3"', "22/33", "pair 2 or 3")),
        *(("pair [8A]", label) for label in ("8-8 or A-A", "8/8 & A/A", "Aces and 8s")),
        ("soft 1[34]", '"A2, A3"'),
    ],
)
def test_a_label_names_its_rows(rows, label):
    first, *others = (match[0] for match in re.finditer(rf"(?m)^{rows},.*\n", CSV))
    text = CSV.replace(first, label + first[first.index(",") :])
    for line in others:
        text = text.replace(line, "")
    assert read(text) == (CHART, [])


LAYOUTS = {
    "a column for the kind": re.sub(r"(hard|soft|pair) ", r"\1,", CSV).replace(
        "hand", "type,value"
    ),
    "a kind named once": re.sub(
        r"(hard|soft|pair) (\w+)",
        lambda m: f"{m[1] * (m[0] in ('hard 4', 'soft 12', 'pair A'))},{m[2]}",
        CSV,
    ).replace("hand", ","),
    "numbered lines": "".join(f"{n or ''},{line}\n" for n, line in enumerate(THEIRS.splitlines())),
    "no corner": CSV.removeprefix("hand,"),
    "labels on the right": re.sub(r"(?m)^([^,]+),(.*)$", r"\2,\1", THEIRS),
    "a key beside": CSV.replace("\nhard 5", ",H,Hit\nhard 5").replace("\nhard 6", ",,P\nhard 6"),
    "a key on one line": CSV + "Key,H,Hit,S,Stand,Dh,Double,P,Split,Rh,Surrender\n",
    "other columns below": re.sub(r"(?m)^(pair \w+),(.*),(\w+)$", r"\1,\3,\2", CSV).replace(
        "pair A", "Pairs,A,2,3,4,5,6,7,8,9,10\npair A"
    ),
    "a table of surrenders": CSV.replace("Rh", "H")
    + "Late surrender\n16,,,,,,,,SUR,SUR,SUR\n15,,,,,,,,,SUR\n14\n",
    "surrenders under a header of their own": NO_SURRENDER
    + "\nSurrender,9,10,A\n16,Y,Y,Y\n15,N,Y,N\n",
    "the same, with a title": NO_SURRENDER + "Late surrender\nHand,8,9,10,A\n16,,Y,Y,Y\n15,,,Y\n",
    "the same, above the plays": "Surrender,9,10,A\n16,Y,Y,Y\n15,N,Y,N\n" + NO_SURRENDER,
    "the same, with no corner": NO_SURRENDER + "Surrender\n9,10,A\n16,Y,Y,Y\n15,,Y\n",
    "the same, among the plays": NO_SURRENDER.replace(
        "pair A", "Surrender,10,A,9\n16,Y,Y,Y\n15,Y,N,N\nPairs\npair A"
    ),
    "the same, with spaces": aligned(NO_SURRENDER + "Late surrender,9,10,A\n16,Y,Y,Y\n15,,Y\n"),
    "surrenders placed by spaces": aligned(NO_SURRENDER + "Surrender\n" + AMONG_BLANKS),
    "the same, to the right": aligned(NO_SURRENDER + "Surrender\n" + AMONG_BLANKS, str.rjust),
    "the same, beside a bar": aligned(
        NO_SURRENDER + "Surrender |,2,3,4,5,6,7,8,9,10,A\n" + AMONG_BLANKS
    ),
    "surrenders with notes": NO_SURRENDER
    + "Surrender,9,10,A,Notes\nDecks,6\n16,Y,Y,Y,not 8-8\n15,N,Y,N\n",
    "surrenders among unheaded plays": NO_SURRENDER.replace(
        "pair A", "Surrender,9,10,A\n16,Y,Y,Y\n15,N,Y,N\npair A"
    ),
    "surrender among the rules above": "Surrender,Late\nDecks,6\nH17,Yes\nPeek,Yes\n" + THEIRS,
    "surrender among the rules below": THEIRS + "Surrender,Late\nDecks,6\nDealer peeks,Yes\n",
    "a key for drawing": CSV.replace(",H", ",X") + "X = draw\n",
    "rows of surrenders": CSV.replace("Rh", "H")
    + "surrender16,N,N,N,N,N,N,N,Y,Y,Y\nsurrender15,N,N,N,N,N,N,N,N,Y,N\n",
    "its own letters": CSV.replace("Ds", "B").replace("Rh", "X")
    + "X = surrender, otherwise hit\nB,Double if allowed else stand\n",
    "a key with the plays first": "Hit: H, Stand: S\n" + CSV,
    "the same, in cells": "Key,Stand,S,Hit,H,Double,Dh,Split,P\n" + CSV,
    "bare totals after soft ones that say so": "\n".join(
        [
            CSV.partition("\n")[0],
            "Soft totals",
            *re.findall(r"(?m)^soft.*", CSV),
            *re.findall(r"(?m)(?:(?<=^hard )|^pair).*", CSV),
        ]
    ),
    "a key that adds a fallback": CSV.replace("Dh", "D") + "D = double, otherwise hit\n",
    "cells without a header": published(**PLAIN | {"shape": "down"}).partition("\n")[2],
    "cells among other columns": "ev,dealer_up,player_total,is_soft,is_pair,best_move\n"
    + "".join(
        f"0.1,{cell.dealer},{cell.row.value},{cell.row.kind == 'soft'},"
        f"{int(cell.row.kind == 'pair')},{'/'.join(actions)}\n"
        for cell, actions in CHART.cells.items()
    ),
    "a key in a sentence": CSV.replace(",", " ")
    + "Here H hit, S stand, D double, P split, R surrender",
    "empty rows by the thousand": CSV + ",,,,,,,,,,\n" * 30_000,
    "full-width letters": CSV.translate({code: code + 0xFEE0 for code in b"HSDhs0123456789"}),
    "full stops": CSV.replace("Dh", "Dbl./hit."),
    "the fallback first": CSV.replace("Dh", "H/D").replace("Ds", "S/D").replace("Rh", "H/R"),
    "a key for Sr": CSV.replace("Rh", "Sr") + "Sr = surrender\n",
    "a key that changes S": CSV.replace(",S", ",St").replace(",P", ",S") + "St: stand, S: split",
    "pairs by their totals": re.sub(r"pair (\d+)", lambda m: f"pair {2 * int(m[1])}", CSV),
    "the same, aces too": re.sub(
        r"pair (\w+)", lambda m: f"pair {2 * int(m[1].replace('A', '1'))}", CSV
    ),
    "the header in a note": "# Dealer shows 2 3 4 5 6 7 8 9 10 A. Good luck.\n"
    + CSV.partition("\n")[2].replace(",", " "),
    "two pairs in one label, among spaces": re.sub("pair 8.*\n", "", CSV)
    .replace("pair A", "Pairs\n8 or A")
    .replace(",", " "),
    "the usual rows left out": re.sub(r"(hard (4|19|20)|soft (12|20)),.*\n", "", CSV),
    "as it is printed": str(CHART),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_read_as_the_same_chart(layout):
    chart, messages = read(LAYOUTS[layout])
    assert chart == CHART
    has_surrender_table = "Rh" not in LAYOUTS[layout] and re.search("SUR|,Y| Y", LAYOUTS[layout])
    assert [EIGHTS in message for message in messages] == [True] * bool(has_surrender_table)


@pytest.mark.parametrize(("answer", "actions"), [("N", (SPLIT,)), ("Y", (SURRENDER, SPLIT))])
def test_a_line_for_the_pair_settles_whether_eights_surrender(answer, actions):
    chart, messages = read(NO_SURRENDER + f"Surrender,10,A\n16,Y,Y\n8-8,N,{answer}\n")
    assert (chart["pair 8", 10], chart["pair 8", "A"], messages) == ((SPLIT,), actions, [])


@pytest.mark.parametrize(
    ("row", "text", "actions"),
    [
        ("hard 11", "D", (DOUBLE, HIT)),
        ("soft 17", "Double", (DOUBLE, HIT)),
        ("soft 18", "DD", (DOUBLE, STAND)),
        ("soft 19", "D", (DOUBLE, HIT)),  # The row for soft 18 has "Ds".
        ("hard 16", "R", (SURRENDER, HIT)),
        ("hard 17", "Sur", (SURRENDER, STAND)),
        ("hard 16", "Sr", (SURRENDER, HIT)),
        ("hard 16", "SrH", (SURRENDER, HIT)),
        ("hard 11", "hit or double", (DOUBLE, HIT)),
        ("pair 4", "Ph", (SPLIT,)),
        ("pair 4", "H/P", (SPLIT,)),
    ],
)
def test_a_play_has_its_usual_meaning(row, text, actions):
    chart, messages = read(with_row(THEIRS, row, text))
    assert (chart[row, 10], messages) == (actions, [])


def test_a_double_comes_first_where_some_hands_of_the_row_cannot_hit():
    rules = evolve(CASINO, double_split_aces=True)
    assert read(CSV.replace("Dh", "H/D"), rules)[0].cells == CHART.cells


@pytest.mark.parametrize(("text", "actions"), [("Ph", (HIT,)), ("P/D", (DOUBLE, HIT)), ("Y/N", ())])
def test_a_split_that_needs_doubling_follows_the_rules(text, actions):
    rules = evolve(CASINO, double_after_split=False)
    assert read(with_row(CSV, "pair 4", text), rules)[0]["pair 4", 5] == actions


@pytest.mark.parametrize("text", ["R", "Usp", "RSp", "Rp"])
def test_eights_that_cannot_surrender_are_split(text):
    chart, _ = read(with_row(THEIRS, "pair 8", ["P"] * 9 + [text]))
    assert chart["pair 8", "A"] == (SURRENDER, SPLIT)


def test_a_chart_whose_every_split_might_need_doubling_is_refused():
    with pytest.raises(InvalidRecord, match="no plain P"):
        read(THEIRS.replace(",P", ",Ph"), evolve(CASINO, double_after_split=False))


def test_marks_that_lie_under_no_card_are_refused():
    with pytest.raises(InvalidRecord, match="write N in each blank"):
        read(aligned(NO_SURRENDER) + "\nSurrender\n16 SUR SUR SUR\n")


def test_a_chart_may_never_split():
    assert read(THEIRS.replace(",P", ",stand"))[0]["pair A", 6] == (STAND,)
    chart, told = read(THEIRS.replace(",P", ",H"))
    assert (chart["pair 8", 6], told) == ((HIT,), [])


def test_a_pair_that_is_not_split_goes_by_its_total():
    totals, pairs = CSV.split("pair A")
    yes_or_no = totals + "pair A" + re.sub(",(H|S|Dh)", ",N", pairs).replace(",P", ",Y")
    left_out = re.sub(r"pair (5|10).*\n", "", CSV)
    for text in (yes_or_no, left_out):
        assert house_edge(CASINO, read(text)[0]) == pytest.approx(0.0033322, abs=1e-6)


def test_rows_that_are_passed_over_are_named():
    chart, [message] = read(CSV + "hard 3" + ",H" * 10)
    assert chart == CHART
    assert "passed over ('hard 3')" in message


@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        (DOUBLE_EXPOSURE, "hard (19|20)"),
        (PONTOON, "soft (19|2.)"),
        (PONTOON, "hard 4"),
        (DOUBLE_DOWN_MADNESS, "hard 2 "),
    ],
)
def test_rows_are_not_filled_in_where_the_usual_play_may_be_wrong(rules, rows):
    text = Chart(rules=rules, cells={}).to_csv().replace("-", "H")
    with pytest.raises(InvalidRecord, match=f"no plays for {rows}"):
        read(re.sub(f"(?m)^{rows}.*\n", "", text), rules)


def parts_in(folder):
    """One file for each kind of hand, with bare numbers for labels."""
    for kind in ("hard", "soft", "pair"):
        lines = re.findall(f"(?m)^{kind} (.*)", CSV)
        (folder / f"my_{kind}.csv").write_text("\n".join([THEIRS.partition("\n")[0], *lines]))
    return sorted(folder.iterdir())


def test_a_chart_in_several_files_is_read_from_a_list_of_them(tmp_path):
    parts = parts_in(tmp_path)
    assert Chart.load(parts, CASINO) == CHART
    for part in parts:
        with pytest.raises(InvalidRecord, match="files together"):
            Chart.load(part, CASINO)


def test_parts_that_disagree_are_named(tmp_path):
    hard, pairs, soft = parts_in(tmp_path)
    with pytest.raises(
        InvalidRecord, match=r"other\.csv, line 2: hard 12 .* my_hard\.csv, line 10"
    ):
        Chart.load([hard, pairs, soft.rename(tmp_path / "other.csv")], CASINO)


def test_a_first_choice_that_may_be_barred_stays_first():
    text = Chart(rules=PONTOON, cells={}).to_csv().replace("hand", "Player").replace("-", "twist")
    chart, messages = read(with_row(text, "hard 14 with 2 cards", ["stick/buy"]) + "H,Hit", PONTOON)
    assert (chart["hard 14 with 2 cards"], messages) == ((STAND, DOUBLE), [])


DIGITS = re.sub(r",([HSDPR])[hs]?", lambda play: f",{'HSDPR'.index(play[1])}", CSV)
COURTS = published(**PLAIN | {"headings": "courts"})
FIELDS = [line.split(",") for line in CSV.splitlines()]
REFUSED = [
    ("line 2: hard 4 against 2: the plays are digits", DIGITS),
    ("the plays are digits", DIGITS.partition("\n")[2]),
    ("the plays have no labels", re.sub(r"(?m)^[^,]*,", "", CSV).partition("\n")[2]),
    ("line 2: its plays have no label", re.sub(r"(?m)^[^,]*,", "", CSV)),
    ("there is no header", CSV.partition("\n")[2]),
    ("'hrad 20' is not a hand", CSV.replace("hard 20", "hrad 20")),
    ("'halt' is not a play", with_row(CSV, "hard 20", "halt")),
    ("two columns give hard 15 against 10, as 'Rh' and 'H'", COURTS.replace("Rh,H", "H,H")),
    ("hard 13 against 2 is 'H' here and 'S' on line 11", CSV.replace("soft 13", "13")),
    ("'P' splits, which only a pair can", with_row(CSV, "soft 12", "P")),
    ("S may mean split or surrender", CSV.replace(",S", ",St").replace(",P", ",S")),
    ("S may mean split or surrender", CSV.replace(",S", ",Stay").replace("Rh", "S")),
    ("S may mean split, since the chart has no P", THEIRS.replace(",P", ",S")),
    ("'-' could mean hit or stand", with_row(THEIRS, "hard 8", "-")),
    ("'-' could mean hit or stand", with_row(CSV, "hard 8", "-").replace("Dh", "D")),
    ("'Hd' could mean hit or double", THEIRS.replace("Dh", "Hd")),
    ("'Sh' could mean stand or hit", THEIRS.replace("Rh", "Sh")),
    ("'H/S' could mean hit or stand", with_row(CSV, "hard 16", "H/S")),
    ("'Sr' could mean stand or surrender", CSV.replace("Rh", "Sr").replace("Dh", "D")),
    ("may be a key: write it like 'S = split'", THEIRS + "H hit, S split"),
    ("line 1 may only number the columns", CSV.replace(CSV.split()[0], "0,1,2,3,4,5,6,7,8,9,10")),
    ("surrenders stop short", NO_SURRENDER + "Surrender\n16,Y,Y,Y\n"),
    ("surrenders stop short", NO_SURRENDER + "Surrender,2-8,9,10,A\n15,N,N,Y,N\n"),
    ("surrenders stop short", aligned(NO_SURRENDER + "Surrender\n,10,A\n15,Y,N\n")),
    ("words among its surrenders", aligned(NO_SURRENDER + "Surrender,9,10,A\n15,,Y,,always\n")),
    (
        "there is no header",
        "\n".join(map(",".join, zip(*FIELDS, strict=True))).replace("hard", "H"),
    ),
    ("no plays for hard 18", re.sub(r"hard 18.*\n", "", CSV)),
    ("no plays for hard 9", re.sub(r"hard [4-9].*\n", "", CSV)),
    ("no plays for soft 13", re.sub(r"soft 1[23].*\n", "", CSV)),
    ("no plays for soft 18", re.sub(r"soft (18|19|20).*\n", "", CSV)),
    ("no plays for pair A", CSV[: CSV.index("pair A")]),
    ("no plays for hard 4 against A", LAYOUTS["cells without a header"].replace("hard 4,A,H", "")),
    ("'B' is not what the dealer shows", "hand,dealer,play\nhard 4,B,H"),
    ("both 'action' and 'other action'", "hand,dealer,action,other action"),
    ("over 20,000 lines", CSV + "a note\n" * 20_000),
    ("over 200,000 cells", CSV + ("x," * 1_000 + "\n") * 200),
]


@pytest.mark.parametrize(("cause", "text"), REFUSED, ids=[cause for cause, _ in REFUSED])
def test_what_cannot_be_known_is_refused_by_name(cause, text):
    with pytest.raises(InvalidRecord, match=re.escape(cause)):
        read(text)
