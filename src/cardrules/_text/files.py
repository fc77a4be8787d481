"""Rules files: TOML to read and write, and JSON to read."""

import os
import warnings

from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._text.reader import read_rules
from cardrules._text.syntax import MAX_BYTES, decode, file_error, parse
from cardrules._text.toml_writer import annotated_toml, brief_toml
from cardrules._values.errors import InvalidRules
from cardrules._values.wording import printable, quoted


def load_rules(path: str | os.PathLike[str]) -> TableRules:
    """Read a TOML or JSON rules file, whatever its name ends in.

    Raises one ``InvalidRules`` that names the file and all of its problems, also when the file
    cannot be opened. What is valid but easily misread, such as ``1.000``, gives a ``UserWarning``.
    """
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
        raise file_error(source, "unreadable_file", message) from error
    return _rules_in(content, source, warn_as=source)


def parse_rules(text: str | bytes) -> TableRules:
    """Read the text of a TOML or JSON rules file, or its bytes, such as an upload.

    Raises one ``InvalidRules`` that names all of its problems, and warns as ``load_rules`` does.
    """
    if not isinstance(text, str | bytes):
        raise InvalidRules(
            "unreadable_file",
            f"{quoted(text)} is not text: pass a file's contents, or use load_rules(path)",
        )
    return _rules_in(text, "invalid rules", warn_as="rules")


def format_rules(rules: TableRules, *, brief: bool = False) -> str:
    """The rules as a TOML file to edit: every field, by topic, under a comment that explains it.

    With ``brief``, only the fields that differ from ``BLACKJACK``, and no comments. Either way
    ``parse_rules`` gives the same rules back.
    """
    return (brief_toml if brief else annotated_toml)(require_rules(rules))


def _rules_in(content: str | bytes, source: str, *, warn_as: str) -> TableRules:
    text = decode(content, source) if isinstance(content, bytes) else content
    rules, doubts = read_rules(parse(text, source), source)
    for doubt in doubts:
        warnings.warn(f"{warn_as}: {doubt}", UserWarning, stacklevel=3)
    return rules
