"""The one reader of JSON, and of a file's bytes."""

from decimal import Decimal

import pytest

from cardrules._values.errors import Unreadable
from cardrules._values.json_text import Limits, parse_json, to_text

LIMITS = Limits(characters=10_000, marks=100)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read_without_its_mark(encoding):
    assert to_text("hard,7½ ♠".encode(encoding)) == "hard,7½ ♠"


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_code_page_is_not_guessed(mark):
    with pytest.raises(Unreadable, match="line 2 is not UTF-8 text: save the file as UTF-8"):
        to_text(mark + "a\n7½".encode("cp1252"))


def test_data_at_the_limit_of_nesting_is_read():
    text = "\ufeff" + "[" * 16 + '"[[{", 0.1' + "]" * 16
    data = parse_json(text, LIMITS, Decimal)
    for _ in range(15):
        [data] = data
    assert data == ["[[{", Decimal("0.1")]


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ('{"a": {"b": 1, "\\u0062": 2}}', "repeated_key", "'b' is given twice"),
        ('{\n"a": 1\n"b": 2}', "invalid_syntax", "line 3 is not valid JSON"),
        ("[" * 17, "too_large", "16 levels"),
        (" " * 10_001, "too_large", "10,000 characters"),
        (str([1] * 101), "too_large", "100 quotes"),
        ("9" * 5000, "too_large", "digits"),
        ("1e" + "9" * 30, "too_large", "digits"),
    ],
    ids=range(7),
)
def test_refusals(text, code, words):
    with pytest.raises(Unreadable, match=words) as caught:
        parse_json(text, LIMITS, Decimal)
    assert caught.value.code == code
