"""Writes rules as TOML, for which the standard library has only a reader.

Lists are inline where they can be, so that a key added at the end is still a top-level key.
"""

import textwrap
from itertools import groupby
from typing import Any

from cardrules._rules.baccarat.pay_table import PayTable
from cardrules._rules.fields import About, described_fields
from cardrules._text.families import AnyRules, family_of
from cardrules._text.rules_data import every_rule_to_data, rules_to_data
from cardrules._text.spellings import EXTENDS
from cardrules._text.toml_values import inline
from cardrules._values import kinds
from cardrules._values.wording import listed

WIDTH = 88

_HEADER = """\
# Table rules for cardrules. A key that is left out takes its value from plain blackjack,
# or from the preset that a line such as extends = "pontoon" names."""
_HEADER_OF_EXTENDS = """\
# Rules for cardrules. Keep the next line: it says what kind of game this is, and a key
# that is left out takes its value from that preset."""


def brief_toml(rules: AnyRules) -> str:
    lines = _lines(rules, {"name": rules.name} | rules_to_data(rules))
    return "".join(f"{text}\n" for text in lines.values())


def annotated_toml(rules: AnyRules) -> str:
    lines, fields = _lines(rules, every_rule_to_data(rules)), described_fields(type(rules))
    blocks = [f"{_HEADER_OF_EXTENDS}\n{lines.pop(EXTENDS)}" if EXTENDS in lines else _HEADER]
    for topic, keys in groupby(lines, lambda key: fields[key].topic):
        blocks.append(f"# --- {topic} ".ljust(WIDTH, "-"))
        blocks += [f"{_comment(key, fields[key])}\n{lines[key]}" for key in keys]
    return "\n\n".join(blocks) + "\n"


def _lines(rules: AnyRules, data: dict[str, Any]) -> dict[str, str]:
    """Each key's text, in order. Every line below a heading belongs to it, so headings go last."""
    keys = family_of(rules).keys
    lines = {key: _rule(key, keys[key].kind, value) for key, value in data.items()}
    return dict(sorted(lines.items(), key=lambda it: (it[1].startswith("\n"), it[0] != EXTENDS)))


def _comment(key: str, about: About) -> str:
    paragraphs = about.meaning, _hint(key, about.kind)
    return "\n".join(f"# {line}" for text in paragraphs for line in textwrap.wrap(text, WIDTH - 2))


def _hint(key: str, kind: kinds.Kind) -> str:
    """What someone needs to know to change the value, where the value itself does not show it."""
    match kind:
        case kinds.Flag() if key == "half_points":
            return "In this file they are not: write 7.5, and that turns this on."
        case kinds.OrNone(word="any" | "unlimited"):
            return f'For no limit, write "{kind.word}".'
        case kinds.OrNone():
            return _hint(key, kind.kind)
        case kinds.Entries() if key == "bonuses":
            return 'For example [{ name = "three sevens", ranks = [7, 7, 7], pays = "5:1" }].'
        case kinds.Entries() if key == "custom_cards":
            return 'For example [{ card = "JS:joker", points = [0, 5], copies = 2 }].'
        case kinds.Choice():
            return f"Write {listed(map(inline, kind.options))}."
        case kinds.Entries():
            return f"Ready-made: {listed(map(inline, kind.ready_made), 'and')}."
        case kinds.Terms():
            return 'For example { hit = "twist" }.'
        case kinds.Points():
            return "For example { A = [1, 11], K = 10 }."
        case kinds.AcePoints():
            return "For example { 2 = 11, 3 = [1, 10], 4 = 1 }."
    return ""


def _rule(key: str, kind: kinds.Kind, value: Any) -> str:
    if key == "half_points" and not value:
        return f"# {key} = false"  # It is left unset, so that typing a half elsewhere is enough.
    if isinstance(kind, kinds.Entries) and kind.of is PayTable and value:
        return "\n".join(_section(key, item) for item in value)  # One more can then be added.
    if isinstance(kind, kinds.OrNone) and value == "none":
        value = kind.word
    return _setting(key, value)


def _setting(key: str, value: Any) -> str:
    tables = [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
    if any("lines" in table for table in tables):
        # A side bet is too deep to read inline.
        return "\n".join(_section(key, item) for item in value)
    if tables:
        return f"{key} = [\n" + "".join(f"    {inline(item)},\n" for item in value) + "]"
    return f"{key} = {inline(value)}"


def _section(key: str, entry: str | dict[str, Any]) -> str:
    table = {EXTENDS: entry} if isinstance(entry, str) else entry
    return "\n".join([f"\n[[{key}]]", *(_setting(name, value) for name, value in table.items())])
