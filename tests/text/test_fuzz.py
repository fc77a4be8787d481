"""Damaged files raise InvalidRules and nothing else, and what is accepted is sound."""

import json
import tomllib
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from cardrules import InvalidRules, describe, format_rules, parse_rules
from cardrules._values.wording import printable
from cardrules.presets import PRESETS

HOUSES = Path(__file__).parents[2] / "examples" / "houses"
TOML_FILES = [format_rules(rules, brief=True) for rules in PRESETS.values()]
TOML_FILES += [path.read_text("utf-8") for path in sorted(HOUSES.glob("*.toml"))]

FRAGMENTS = [
    *(character.encode() for character in "\"'[]{}=,.:#\\\n\r\0-%/09 \xa0\u0663"),
    *(b"\xff\xfe", b"\xef\xbb\xbf", b'"""', b"\\ud800", b"e999999999", b"nan", b"-inf", b"null"),
    *(b"1979-05-27", b"07:32:00", b"0x" + b"f" * 5000, b"[[bonuses]]\n", b"```\n"),
]
ODD_VALUES = [
    *(None, True, 0, -1, 2, 21, 6.5, 10**200, 1e308, float("inf"), float("nan")),
    *("", " ", "none", "natural", "1/0", "0:0", "%", "1e999999999%", "9-999", "\ud800", "x" * 999),
    *([], [[]], [None], [{}], ["natural"] * 99, {}, {"": {}}, {"name": []}, {"A": [1, 2, 3]}),
]


def damaged_bytes(random):
    text = random.choice(TOML_FILES)
    if random.random() < 0.4:
        text = json.dumps(tomllib.loads(text), indent=1)
    content = bytearray(text.encode(random.choice(["utf-8"] * 9 + ["utf-16"])))
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(content) + 1)
        content[start : start + random.choice([0, 0, 1, 3, 40])] = random.choice(FRAGMENTS)
    return bytes(content)


def damaged_values(random):
    data = tomllib.loads(random.choice(TOML_FILES))
    holder, key = random.choice(list(_places(data)))
    if isinstance(holder, dict) and random.random() < 0.3:
        key = random.choice(["extends", "name", "terms", "lines", "ranks", "points", "suit"])
    holder[key] = random.choice(ODD_VALUES)
    return json.dumps(data)


def _places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _places(value)


def outcome(content):
    try:
        rules = parse_rules(content)
    except InvalidRules as error:
        assert all(printable(line) == line for line in str(error).split("\n")), content
        assert len(str(error)) < 2000 * len(error.problems), content
        return error.code
    assert parse_rules(format_rules(rules, brief=True)) == rules, content
    assert describe(rules), content
    return "accepted"


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (damaged_bytes, {"invalid_syntax", "invalid_encoding", "unknown_key"}),
        (damaged_values, {"invalid_field", "unknown_preset", "contradictory_rules"}),
    ],
)
def test_only_our_errors_appear(damage, expected):
    outcomes = Counter(outcome(damage(Random(seed))) for seed in range(1000))
    assert outcomes.keys() >= {"accepted", *expected}
