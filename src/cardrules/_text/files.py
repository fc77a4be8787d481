"""Rules files: TOML to read and write, and JSON to read."""

import os

from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._text.families import MAIN, AnyRules, Family
from cardrules._text.reader import read_rules
from cardrules._text.released_files import is_released_file
from cardrules._text.slips import rules_below_terms, slips
from cardrules._text.syntax import LIMITS, MAX_BYTES, parse
from cardrules._text.toml_writer import annotated_toml, brief_toml
from cardrules._values.errors import InvalidRules, Problem, Unreadable, invalid_rules
from cardrules._values.json_text import over_the_limit, to_text
from cardrules._values.wording import printable, quoted


def load_rules(path: str | os.PathLike[str]) -> TableRules:
    """Read a TOML or JSON rules file, whatever its name ends in.

    Raises one ``InvalidRules`` that names the file and all of its problems, also when the file
    cannot be opened.
    """
    return require_rules(read_file(path, MAIN))


def read_file(path: str | os.PathLike[str], family: Family | None = None) -> AnyRules:
    """The rules in a file, which must be of ``family`` if one is given."""
    if not isinstance(path, str | os.PathLike):
        raise InvalidRules("unreadable_file", f"{quoted(path)} is not a path: pass a str or a Path")
    name = os.fsdecode(path)
    source = printable(name) if 0 < len(name) <= 500 else quoted(name)
    try:
        with open(name, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        way_out = "for the text of a file, use parse_rules" if "=" in name else "check the path"
        message = f"cannot read the file ({cause}): {way_out}"
        raise invalid_rules(source, [Problem("", message)], "unreadable_file") from error
    return _rules_in(content, source, family)


def parse_rules(text: str | bytes) -> TableRules:
    """Read the text of a TOML or JSON rules file, or its bytes, such as an upload.

    Raises one ``InvalidRules`` that names all of its problems.
    """
    return require_rules(read_text(text, MAIN))


def read_text(text: str | bytes, family: Family) -> AnyRules:
    if not isinstance(text, str | bytes):
        raise InvalidRules(
            "unreadable_file",
            f"{quoted(text)} is not text: pass a file's contents, or use load_rules(path)",
        )
    return _rules_in(text, "invalid rules", family)


def format_rules(rules: TableRules, *, brief: bool = False) -> str:
    """The rules as a TOML file to edit: every field, by topic, under a comment that explains it.

    With ``brief``, only the fields that differ from ``BLACKJACK``, and no comments. Either way
    ``parse_rules`` gives the same rules back.
    """
    return (brief_toml if brief else annotated_toml)(require_rules(rules))


def _rules_in(content: str | bytes, source: str, family: Family | None) -> AnyRules:
    try:
        text = _decoded(content, family or MAIN) if isinstance(content, bytes) else content
        data = parse(text)
    except Unreadable as error:
        way_out = ": check that this is the right file" if error.code == "too_large" else ""
        raise invalid_rules(source, [Problem("", f"{error}{way_out}")], error.code) from None
    reading = read_rules(data, source, family)
    problems = [*slips(reading.given, reading.rules, reading.base)]
    if isinstance(reading.rules, TableRules):
        if problems and is_released_file(text, reading.given, reading.rules):
            problems = []
        problems += rules_below_terms(text, reading.rules)
    if problems:
        raise invalid_rules(source, problems, "ambiguous_rule")
    return reading.rules


def _decoded(content: bytes, family: Family) -> str:
    if len(content) > MAX_BYTES:
        raise over_the_limit(f"{LIMITS.characters:,} characters")
    if not (text := to_text(content)).strip():  # This is more often a failed save than blackjack.
        message = f'the file is empty: save it again, or write extends = "{family.base}" in it'
        raise Unreadable("empty_file", message)
    return text
