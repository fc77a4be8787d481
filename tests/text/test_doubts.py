"""What is valid but easily misread loads as it is written, with a warning."""

import pytest

from cardrules import HandClass, PayLine, SideBet, TableRules, load_rules, parse_rules


@pytest.mark.parametrize(
    ("text", "read", "advice"),
    [
        (
            '[terms]\nhit = "twist"\nsurrender = "late"',
            {"terms": {"hit": "twist", "surrender": "late"}},
            r'move surrender = "late" above \[terms\]',
        ),
        ('natural_pays = "1.000:1"', {"natural_pays": 1}, 'read as 1:1: .*thousand.* "1000:1"'),
        ("max_bet = 2.500", {"max_bet": "2.5"}, "read as 2.5: .* write 2500,"),
        ('{"max_bet": 10.000}', {"max_bet": 10}, "read as 10: .* write 10000,"),
        (
            'bonuses = [{ name = "x", total = 21, pays = "5.000 to 1" }]',
            {"bonuses": [HandClass(name="x", total=21, pays=5)]},
            r"bonuses\['x'\].pays: .* \"5000:1\"",
        ),
        (
            '[[side_bets]]\nname = "x"\nlines = [{ name = "y", total = 9, pays = 2, bust = "no" }]',
            {"side_bets": [SideBet(name="x", lines=[PayLine(name="y", total=9, pays=2)])]},
            r"lines\['y'\].bust: false sets no condition",
        ),
    ],
)
def test_one_warning_names_the_file_the_fix_and_the_caller(tmp_path, text, read, advice):
    path = tmp_path / "house.toml"
    path.write_text(text)
    with pytest.warns(UserWarning, match=f"house.toml: .*{advice}") as caught:
        assert load_rules(path) == TableRules(**read)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        '[terms]\nsurrender = "give up"',
        '[[side_bets]]\nextends = "perfect_pairs"\n'
        'lines = [{ extends = "coloured pair", same_colour = false }]',
        'surrender = "early"\nterms = { surrender = "early" }',
        '{"terms": {"surrender": "late"}}',
        "chip = 0.500\nmin_bet = 2.50\nmax_bet = 1000.000",
        'natural_pays = "1.125:1"\ndecks = 6.000\npenetration = 1.000',
    ],
)
def test_no_warning_where_there_is_no_doubt(text):
    assert isinstance(parse_rules(text), TableRules)
