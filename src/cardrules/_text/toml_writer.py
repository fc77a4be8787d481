"""Writes rules as TOML, for which the standard library has only a reader.

Lists are inline where they can be, so that a key added at the end is still a top-level key.
"""

import textwrap
from itertools import groupby
from typing import Any

from cardrules._rules.fields import About, described_fields
from cardrules._rules.table_rules import TableRules
from cardrules._text.rules_data import every_rule_to_data, rules_to_data
from cardrules._text.spellings import EXTENDS
from cardrules._text.toml_values import inline
from cardrules._values import kinds
from cardrules._values.wording import listed

WIDTH = 88

_FIELDS = described_fields(TableRules)
_HEADER = """\
# Table rules for cardrules. A key that is left out takes its value from plain blackjack,
# or from the preset that a line such as extends = "pontoon" names."""


def brief_toml(rules: TableRules) -> str:
    data = {"name": rules.name} | rules_to_data(rules)
    return "".join(f"{_rule(key, value)}\n" for key, value in data.items())


def annotated_toml(rules: TableRules) -> str:
    data = every_rule_to_data(rules)
    blocks = [_HEADER]
    for topic, fields in groupby(_FIELDS.items(), lambda item: item[1].topic):
        blocks.append(f"# --- {topic} ".ljust(WIDTH, "-"))
        blocks += [f"{_comment(key, about)}\n{_rule(key, data[key])}" for key, about in fields]
    return "\n\n".join(blocks) + "\n"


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


def _rule(key: str, value: Any) -> str:
    if key == "half_points" and not value:
        return f"# {key} = false"  # It is left unset, so that typing a half elsewhere is enough.
    if isinstance(kind := _FIELDS[key].kind, kinds.OrNone) and value == "none":
        value = kind.word
    return _setting(key, value)


def _setting(key: str, value: Any) -> str:
    tables = [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
    if any("lines" in table for table in tables):
        # A side bet is too deep to read inline. As the last field, side bets can have headings.
        return "\n".join(_section(key, item) for item in value)
    if tables:
        return f"{key} = [\n" + "".join(f"    {inline(item)},\n" for item in value) + "]"
    return f"{key} = {inline(value)}"


def _section(key: str, entry: str | dict[str, Any]) -> str:
    table = {EXTENDS: entry} if isinstance(entry, str) else entry
    return "\n".join([f"\n[[{key}]]", *(_setting(name, value) for name, value in table.items())])
