"""From a file's bytes to plain data: its encoding, its limits, and TOML or JSON."""

import codecs
import json
import re
import tomllib
from collections import Counter
from decimal import Decimal, InvalidOperation
from typing import Any

from cardrules._text.hints import line_hint
from cardrules._values.errors import InvalidRules, Problem, invalid_rules
from cardrules._values.wording import printable

MAX_CHARACTERS = 4_000_000
"""Room for the largest rules there are: 64 side bets of 64 lines, all with the longest names."""
MAX_BYTES = 4 * MAX_CHARACTERS
MAX_MARKS = 200_000
MAX_DEPTH = 16

_MARKED_ENCODINGS = (  # UTF-32 first, because its little-endian mark begins with UTF-16's.
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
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


class JsonObject(dict[str, Any]):
    """Keeps every pair, because ``json`` lets the last of two equal keys win in silence."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs

    def repeated_key(self) -> str | None:
        counts = Counter(key for key, _ in self.pairs)
        return next((key for key, count in counts.items() if count > 1), None)


class _Number(Decimal):
    """A number with a point or an exponent: exact, and shown in messages without its type."""

    def __repr__(self) -> str:
        return str(self)


def file_error(source: str, code: str, message: str) -> InvalidRules:
    return invalid_rules(source, [Problem("", message)], code)


def decode(content: bytes, source: str) -> str:
    if len(content) > MAX_BYTES:
        raise _too_large(source, f"{MAX_CHARACTERS:,} characters")
    encoding = _encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        message = f"line {line} is not {encoding.upper()} text: save the file as UTF-8"
        raise file_error(source, "invalid_encoding", message) from None
    if not text.lstrip("\ufeff").strip():  # Far more often a failed save than plain blackjack.
        message = 'the file is empty: save it again, or write extends = "blackjack" in it'
        raise file_error(source, "empty_file", message)
    return text


def _encoding_of(content: bytes) -> str:
    for marks, encoding in _MARKED_ENCODINGS:
        if content.startswith(marks):
            return encoding
    # Both formats begin with an ASCII character, whose zero byte gives unmarked UTF-16 away.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(content.find(0, 0, 2), "utf-8")


def parse(text: str, source: str) -> object:
    """JSON if the text opens with a brace, which no TOML does; else TOML."""
    if len(text) > MAX_CHARACTERS:
        raise _too_large(source, f"{MAX_CHARACTERS:,} characters")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = _without_traces_of_pasting(text)
    _check_shape(text, source)
    try:
        if re.match(r"\s*(?:\{|//|/\*|\[\s*\{)", text):
            return json.loads(
                text, object_pairs_hook=JsonObject, parse_float=_Number, parse_constant=_Number
            )
        return tomllib.loads(text, parse_float=_Number)
    except json.JSONDecodeError as error:
        raise _syntax_error(source, text, "JSON", error.lineno, error.msg) from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", place)
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        raise _syntax_error(source, text, "TOML", line, cause) from None
    except (ValueError, InvalidOperation):  # Python's own limits on integers and exponents.
        message = "a number is too large or too fine: use at most 100 digits"
        raise file_error(source, "too_large", message) from None


def _without_traces_of_pasting(text: str) -> str:
    """Drop a Markdown fence, and a web page's odd spaces outside strings. No line moves."""
    if (body := text.strip()).startswith("```") and body.endswith("\n```"):
        text = re.sub("```.*", "", text, count=1).rstrip().removesuffix("```")
    pieces = rf"({_STRING_OR_COMMENT})|{_ODD_SPACE}"
    return re.sub(pieces, lambda found: found[1] or " ", text, count=MAX_MARKS)


def _check_shape(text: str, source: str) -> None:
    """Refuse what would make a parser slow, or overflow its stack."""
    bare, strings = re.subn(_STRING_OR_COMMENT, "_", text, count=MAX_MARKS + 1)
    if max(strings, sum(map(bare.count, ",=.[{\n"))) > MAX_MARKS:
        raise _too_large(source, f"{MAX_MARKS:,} lines, keys and values")
    too_deep = _too_large(source, f"{MAX_DEPTH} levels of nesting")
    if re.search(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}", bare):
        raise too_deep
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_DEPTH:
            raise too_deep
        if depth < 0:
            return  # The parser stops here too, and can name the line.


def _too_large(source: str, limit: str) -> InvalidRules:
    message = f"a rules file may have at most {limit}: check that this is the right file"
    return file_error(source, "too_large", message)


def _syntax_error(source: str, text: str, language: str, number: int, cause: str) -> InvalidRules:
    line = text.split("\n", number)[number - 1].strip()
    shown = printable(line if len(line) <= 100 else f"{line[:100]}...")
    message = f"line {number} is not valid {language} ({printable(cause[:100])})"
    if advice := _advice(line[:200], language, cause):
        message += f": {printable(advice)}"
    return file_error(source, "invalid_syntax", f"{message}\n    {shown}".rstrip())


def _advice(line: str, language: str, cause: str) -> str:
    """The way out of the slips that people make most."""
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return 'use straight quotes (") in place of curly ones'
    if language == "JSON":
        if line.startswith(("//", "/*", "#")):
            return "remove the comment, or write the file as TOML"
        return "put keys and text in double quotes, and commas between items but not after the last"
    if line.startswith("[[") and cause.startswith("Cannot mutate"):
        return f'this list is also given with =; drop that, and add {line} with extends = "a name"'
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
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
