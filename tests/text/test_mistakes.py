"""What is wrong or ambiguous is refused, in one error that says where and what to do."""

import pickle

import pytest

from cardrules import InvalidRules, describe, format_rules, load_rules, parse_rules, paytable
from cardrules._text.syntax import LIMITS, MAX_BYTES, MAX_TOML_ITEMS


def refusal(argument, function=parse_rules):
    with pytest.raises(InvalidRules) as caught:
        function(argument)
    return caught.value


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("deks = 2", "unknown_key", "deks: unknown key: did you mean 'decks'?"),
        ("blackjack_pays = 1.2", "unknown_key", 'write natural_pays = "6:5"'),
        ('side_bets = ["21+3"]\n[[side_bets]]', "invalid_syntax", "[[side_bets]] with extends"),
        ('extends = "pontoom"', "unknown_preset", "did you mean 'pontoon'?"),
        ('side_bets = ["bustr"]', "unknown_preset", "did you mean 'buster'?"),
        ('terms = { hitt = "x" }', "unknown_key", "terms.hitt: unknown key: did you mean 'hit'?"),
        ("max_hands = 2\nMax-Hands = 2", "repeated_key", "as 'max_hands' and 'Max-Hands'"),
        ('{"decks": 2, "decks": 4}', "repeated_key", "'decks' is given twice"),
        ('{"points": {"A": 1, "A": 2}}', "repeated_key", "'A' is given twice"),
        ('terms = { hit = "a", Hit = "b" }', "repeated_key", "terms.hit: is given twice"),
        ("decks = 6.5", "invalid_field", "decks: must be a whole number from 1 to 100, not 6.5"),
        ("decks = true", "invalid_field", "not True"),
        ('decks = "6/2"', "invalid_field", "not '6/2'"),
        ('decks = "any"', "invalid_field", 'it may also be "infinite"'),
        ("surrender = true", "invalid_field", "'late' or 'early'"),
        ("double_on = false", "invalid_field", "not False"),
        ('double_on = "11-9"', "invalid_field", "not '11-9'"),
        ("insurance = 2", "invalid_field", "must be true or false"),
        ("penetration = 75", "invalid_field", "must be from 0 to 1"),
        ('natural_pays = "150%"', "invalid_field", "is not a ratio"),
        ('natural_pays = "3 for 2"', "invalid_field", "is not a ratio"),
        ('max_bet = "1,500"', "invalid_field", "is ambiguous"),
        ('max_bet = "1.500"', "invalid_field", "is ambiguous"),
        ("max_bet = 1e999999999", "invalid_field", "too large"),
        ("min_bet = nan", "invalid_field", "NaN is not an amount"),
        ("[[bonuses]]\npays = 2", "invalid_field", "bonuses[#1].name: is missing"),
        ('[[bonuses]]\nname = "x"\ndecks = 2', "unknown_key", "move it to the top"),
        ('[terms]\nhit = "x"\ndecks = 2', "unknown_key", "move it to the top"),
        (
            'ranking = [{ name = "five_card_trick", pays = 3 }]',
            "invalid_field",
            "write extends = 'five_card_trick'",
        ),
        ("min_bet = 5\nmax_bet = 2", "contradictory_rules", "5 is above max_bet"),
        ("decks = 2\nnatural_pays = 3:2", "invalid_syntax", 'write natural_pays = "3:2"'),
        ("\r\ninsurance = Yes", "invalid_syntax", "line 2 is not valid TOML"),
        ("\n\ndecks =", "invalid_syntax", "line 3"),
        ("decks = 2\ndecks = 2", "invalid_syntax", "given twice"),
        ("max hands = 2", "invalid_syntax", "join the words"),
        ("name = \u201cx\u201d", "invalid_syntax", "straight quotes"),
        ('{\n"decks": 2\n"chip": 1}', "invalid_syntax", "line 3 is not valid JSON"),
        ('// note\n{"decks": 2}', "invalid_syntax", "remove the comment"),
        ('[{"decks": 2}]', "invalid_field", "must be a table"),
        (b'decks = 2\nname = "Caf\xe9"', "invalid_encoding", "line 2 is not UTF-8"),
        (b"\xef\xbb\xbf\r\n", "empty_file", "is empty"),
    ],
)
def test_one_mistake_is_one_problem(text, code, words):
    error = refusal(text)
    assert (error.code, len(error.problems)) == (code, 1)
    assert words in str(error)


def test_all_problems_come_in_one_error_that_names_the_file(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(
        """deks = 2
        max_hands = 2.5
        insurance = true
        dealer_up_cards = 0
        [[side_bets]]
        name = "mine"
        lines = [{ name = "pair", pays = "lots", same_rank = "perhaps" }]"""
    )
    error = refusal(path, load_rules)
    assert str(error).startswith(f"{path}: 5 problems")
    assert [problem.field for problem in error.problems] == [
        "deks",
        "max_hands",
        "side_bets['mine'].lines['pair'].pays",
        "side_bets['mine'].lines['pair'].same_rank",
        "insurance",
    ]
    assert pickle.loads(pickle.dumps(error)).problems == error.problems


def test_a_refused_value_brings_no_false_contradiction():
    error = refusal('target = "thirty-one"\ndealer_stands_on = 27')
    assert [problem.field for problem in error.problems] == ["target"]


def test_an_unknown_preset_does_not_hide_other_problems():
    error = refusal('extends = "pontoom"\ndecks = 0')
    assert [problem.field for problem in error.problems] == ["extends", "decks"]


def test_the_list_of_problems_ends():
    error = refusal("\n".join(f"key{number} = 1" for number in range(1000)))
    assert len(error.problems) == 100
    assert "not read to the end" in str(error)


@pytest.mark.parametrize("text", ['"\\u001b[2J" = 1', "\x1b[2J", 'extends = "\\u001b[2J"'])
def test_a_message_cannot_steer_a_terminal(text):
    assert "\x1b" not in str(refusal(text))


@pytest.mark.parametrize(
    "make",
    [
        lambda: "#" * (LIMITS.characters + 1),
        lambda: b"#" * (MAX_BYTES + 1),
        lambda: "double_on = [" + "9," * MAX_TOML_ITEMS + "]",
        lambda: "a = " + "[" * 5000,
        lambda: '{"a":' * 5000,
        lambda: "a." * 5000 + "a = 1",
        lambda: '"a".' * 5000 + "a = 1",
        lambda: "decks = " + "9" * 5000,
        lambda: '{"decks": 1e' + "9" * 30 + "}",
    ],
)
def test_limits(make):
    assert refusal(make()).code == "too_large"


def test_a_file_that_cannot_be_read(tmp_path):
    for path in (tmp_path / "missing.toml", tmp_path, "nul\0", "", 0, None):
        assert refusal(path, load_rules).code == "unreadable_file"


def test_text_and_path_mixed_up(tmp_path):
    assert "use parse_rules" in str(refusal("decks = 2", load_rules))
    assert "use load_rules" in str(refusal(tmp_path))


@pytest.mark.parametrize("function", [format_rules, describe, paytable])
def test_a_presets_name_is_not_rules(function):
    assert refusal("pontoon", function).code == "not_rules"
