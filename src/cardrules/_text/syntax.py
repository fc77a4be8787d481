"""Parses the text of a rules file as TOML or JSON, and explains its syntax errors."""

import re
import tomllib
from decimal import Decimal

from cardrules._text.hints import line_hint
from cardrules._values.errors import Unreadable
from cardrules._values.json_text import (
    MAX_DEPTH,
    Limits,
    check_nesting,
    over_the_limit,
    parse_json,
)
from cardrules._values.money import MAX_DIGITS
from cardrules._values.wording import printable

LIMITS = Limits(characters=4_000_000, marks=1_200_000)
"""Room for 64 side bets of 64 lines, each with the longest name and ten conditions."""
MAX_BYTES = 4 * LIMITS.characters
MAX_TOML_ITEMS = 200_000

_ODD_SPACE = r"[\xa0\u2000-\u200b\u202f\u3000]++"
_BARE_VALUE = r"""([^\s"'\[{#=][^"'#\\]*?)\s*(?:#.*)?"""
# Each closing quote is optional, so that one pass is enough even where quotes are unbalanced.
_STRING_OR_COMMENT = "|".join(
    [
        r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    ]
)


class _Number(Decimal):
    """A number with a point or an exponent: exact, and shown in messages without its type."""

    def __repr__(self) -> str:
        return str(self)


def parse(text: str) -> object:
    """The data in the text, or raise ``Unreadable``. It is JSON if it opens with a brace."""
    LIMITS.check(text)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = _without_traces_of_pasting(text)
    is_json = bool(re.match(r"\s*(?:\{|//|/\*|\[\s*\{)", text))
    try:
        return parse_json(text, LIMITS, _Number) if is_json else parse_toml(text)
    except Unreadable as error:
        if error.line is None:
            raise
        line = text.split("\n", error.line)[error.line - 1].strip()
        advice = _advice(line[:200], str(error), is_json=is_json)
        shown = printable(line if len(line) <= 100 else f"{line[:100]}...")
        raise Unreadable(
            error.code, f"{error}: {printable(advice)}\n    {shown}".rstrip()
        ) from None


def has_comment(text: str) -> bool:
    return any(found[0].startswith("#") for found in re.finditer(_STRING_OR_COMMENT, text))


def parse_toml(text: str) -> dict[str, object]:
    _check_toml_size(text)
    try:
        return tomllib.loads(text, parse_float=_Number)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", where)
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        message = f"line {line} is not valid TOML ({printable(cause[:100])})"
        raise Unreadable("invalid_syntax", message, line) from None
    except (ValueError, ArithmeticError):  # Python has its own limits on integers and exponents.
        raise over_the_limit(f"{MAX_DIGITS} digits in a number") from None


def _without_traces_of_pasting(text: str) -> str:
    """Drop a Markdown fence, and a web page's odd spaces outside strings. No line moves."""
    if (body := text.strip()).startswith("```") and body.endswith("\n```"):
        text = re.sub("```.*", "", text, count=1).rstrip().removesuffix("```")
    pieces = rf"({_STRING_OR_COMMENT})|{_ODD_SPACE}"
    return re.sub(pieces, lambda found: found[1] or " ", text, count=MAX_TOML_ITEMS)


def _check_toml_size(text: str) -> None:
    """Refuse what would make the parser slow, or overflow its stack."""
    bare, strings = re.subn(_STRING_OR_COMMENT, "_", text, count=MAX_TOML_ITEMS + 1)
    if max(strings, sum(map(bare.count, ",=.[{\n"))) > MAX_TOML_ITEMS:
        raise over_the_limit(f"{MAX_TOML_ITEMS:,} lines, keys and values")
    if re.search(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}", bare):  # Dotted keys nest too.
        raise over_the_limit(f"{MAX_DEPTH} levels of nesting")
    check_nesting(re.sub(r"[^\[\]{}]+", "", bare))


def _advice(line: str, cause: str, *, is_json: bool) -> str:
    """How to mend a line that has one of the common syntax errors."""
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return 'use straight quotes (") in place of curly ones'
    if is_json:
        if line.startswith(("//", "/*", "#")):
            return "remove the comment, or write the file as TOML"
        return "put keys and text in double quotes, and commas between items but not after the last"
    if line.startswith("[[") and "(Cannot mutate" in cause:
        return f'this list is also given with =; drop that, and add {line} with extends = "a name"'
    if re.search(r"\((Cannot overwrite|Cannot declare|Duplicate)", cause):
        return "the key is given twice, so keep one"
    if bare := re.fullmatch(rf"([\w-]+)\s*=\s*{_BARE_VALUE}", line):
        return line_hint(bare[1], bare[2])
    if line == "---" or re.match(r"(?:- +)?[\w-]+:(?!//)", line):
        return f"YAML is not read; in TOML, {_yaml_as_toml(line)}"
    if re.match(r"[\w-]+ +[\w -]+=", line):
        return "join the words of a key with _"
    return 'write key = value, with any text in "quotes"'


def _yaml_as_toml(line: str) -> str:
    unquoted = re.sub(r"""["'\[\]]""", "", line)
    pair = re.fullmatch(rf"([\w-]+):\s*{_BARE_VALUE}", unquoted)
    return line_hint(pair[1], pair[2]) if pair else "write each rule like decks = 2"
