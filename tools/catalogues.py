"""Collect what players are told into the gettext template, and bring each language up to date.

Run `python -m tools.catalogues`, translate whatever it lists, and run it again.
"""

import ast
import re
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from cardrules import LANGUAGES, Action, TableRules, TurnKind, baccarat
from cardrules._rules.hand_class import HAND_CLASSES
from cardrules._values.action import ACCEPTING
from cardrules._values.language import placeholders
from cardrules.presets import PRESETS
from cardrules.side_bets import SIDE_BETS

SOURCE = Path(__file__).parents[1] / "src" / "cardrules"
TEMPLATE = SOURCE / "locale" / "cardrules.pot"
TRANSLATED = {
    code: SOURCE / "locale" / code / "LC_MESSAGES" / "cardrules.po"
    for code in LANGUAGES
    if code != "en"
}
SAYING = re.compile(r"(.*\.)?say|messages|.*\.about(_the_bank)?")
"""The functions whose literal arguments are messages."""

HEADER = """\
# What cardrules tells a player.
# Keep each {placeholder} as it is, in whatever order your language needs.
# A sentence with "you" is for the viewer, and its twin with {player} is for everyone else.
# A clause in lower case follows a colon, and gets a capital when it stands alone. Give it one
# yourself if your language wants it after a colon too.
# A card or a name has one form for every case, so word your sentences around that form.
#"""
MEANINGS = {
    "action": "the word on a button, such as 'stand'. A house may set its own, so quote it",
    "bank": "the total or name of the bank's hand, such as '19' or 'blackjack'",
    "cards": "a list such as 'the ace of spades and a card face down'",
    "double": "the word on the button that doubles",
    "hand": "a total, or a name such as 'blackjack', 'perfect pair' or baccarat's 'banker'",
    "hit": "the word on the button that takes a card",
    "natural": "the table's word for a natural, such as 'blackjack'; in baccarat, its total",
    "nth": "such as 'first' or '12th'",
    "outcome": "such as 'wins 10' or 'push'",
    "place": "such as 'your first card' or 'the next card in the shoe'",
    "reason": "a whole clause, such as 'the dealer busts with 24'",
    "remark": "a whole clause, such as 'the win is rounded down to whole chips'",
    "total": "such as '17', 'soft 17' or '21 (blackjack)'",
    "wager": "such as 'insurance', 'box 2' or 'perfect pairs for box 2'",
    "where": "such as 'box 2, hand 1' or 'your hand'",
}


def template() -> Catalog:
    catalogue = Catalog(
        project="cardrules",
        version="",
        header_comment=HEADER,
        creation_date=datetime(2026, 12, 31, tzinfo=UTC),
        msgid_bugs_address="none",
    )
    catalogue.add("en", context="language tag", auto_comments=["Your language's code, like 'de'."])
    catalogue.add(".", context="decimal mark")
    for path in sorted(SOURCE.rglob("*.py")):
        for message in messages_in(path):
            english = message if isinstance(message, str) else message[1]
            names = sorted(placeholders(english))
            catalogue.add(
                (message, message) if message is english and "count" in names else message,
                locations=[(path.relative_to(SOURCE).as_posix(), None)],
                flags=["python-brace-format"] if names else [],
                auto_comments=[f"{{{it}}}: {MEANINGS[it]}." for it in names if it in MEANINGS],
            )
    for name in names_in_use():
        catalogue.add(name, context="name")
    for rules in PRESETS.values():
        for name, term in rules.terms.items():
            catalogue.add(term, context=f"term for {name}")
    return catalogue


def messages_in(path: Path):
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if SAYING.fullmatch(ast.unparse(call.func)):
            literals = (each for each in call.args if isinstance(each, ast.Constant | ast.Tuple))
            yield from map(ast.literal_eval, literals)


def names_in_use():
    """The English name of everything that is ready-made."""
    term = TableRules().term
    yield from map(term, [*Action, *ACCEPTING.values(), TurnKind.INSURANCE, *HAND_CLASSES])
    for rules in PRESETS.values():
        yield from [rules.name, *map(term, rules.ranking + rules.bonuses)]
    for bet in SIDE_BETS.values():
        yield from [term(bet.name), *(line.name for line in bet.lines)]
    for rules in baccarat.PRESETS.values():
        yield from [rules.name, *rules.hands]
        for wager in rules.pay_tables.values():
            yield from [rules.term(wager.name), *(line.name for line in wager.lines)]


def read(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def as_text(catalogue: Catalog) -> bytes:
    write_po(file := BytesIO(), catalogue, width=100, ignore_obsolete=True)
    return file.getvalue()


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def forms(text) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [text]


def faults(catalogue: Catalog, english: Catalog):
    """Each message that a catalogue lacks, and each that has the wrong placeholders."""
    for message in (message for message in english if message.id):
        found, wanted = catalogue.get(message.id, message.context), forms(message.id)[-1]
        if found is None or found.fuzzy or not all(forms(found.string)):
            yield f"no translation of {wanted!r}"
            continue
        *others, last = forms(found.string)
        if message.pluralizable and len(others) + 1 != catalogue.num_plurals:
            yield f"the wrong number of plural forms for {wanted!r}"
        # A form for one may spell the number out.
        if any(placeholders(it) | {"count"} != placeholders(wanted) for it in others) or (
            placeholders(last) != placeholders(wanted)
        ):
            yield f"the wrong placeholders for {wanted!r}"


if __name__ == "__main__":
    TEMPLATE.write_bytes(as_text(english := template()))
    for code, path in TRANSLATED.items():
        (catalogue := read(path)).update(english, no_fuzzy_matching=True)
        path.write_bytes(as_text(catalogue))
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        for fault in faults(catalogue, english):
            print(f"{code}: {fault}")
