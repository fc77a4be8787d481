"""Says what to write in place of a wrong key, name or line.

A value is checked before it is advised, so following a hint does not lead to another refusal.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from cardrules._rules.baccarat.pay_table import CoupLine, PayTable
from cardrules._rules.conditions import Also, Conditions
from cardrules._rules.custom_card import CustomCard
from cardrules._rules.fields import About, described_fields
from cardrules._rules.hand_class import HandClass
from cardrules._rules.side_bet import PayLine, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._text.families import BACCARAT, EVERY_PRESET, MAIN, Family
from cardrules._text.halves import counts_points
from cardrules._text.other_words import (
    JOKER,
    OTHER_BACCARAT_KEYS,
    OTHER_CARD_KEYS,
    OTHER_ENTRY_KEYS,
    OTHER_KEYS,
    OTHER_NAMES,
    SECOND_MEANINGS,
    Counterpart,
    opposite,
    unchanged,
)
from cardrules._text.spellings import (
    EXTENDS,
    as_list,
    has_half,
    known_word,
    read_value,
    span_ends,
    squashed,
    written_value,
)
from cardrules._text.toml_values import inline
from cardrules._values import kinds
from cardrules._values.errors import BadValue, Problem
from cardrules._values.wording import listed, nearest, points_in_words, suggestion, swaps_a_word
from cardrules.presets import PRESETS

_CARD_KEYS = described_fields(CustomCard)
_EVERY_FIELD = {
    **BACCARAT.keys,
    **described_fields(CoupLine),
    **_CARD_KEYS,
    **described_fields(HandClass),
    **described_fields(PayLine),
    **described_fields(SideBet),
    **MAIN.keys,
    EXTENDS: About(kinds.Choice(*EVERY_PRESET), "", ""),
}
_OTHER_KEYS = {
    TableRules: OTHER_KEYS,
    BACCARAT.cls: OTHER_BACCARAT_KEYS,
    CustomCard: OTHER_CARD_KEYS,
}

_ONLY_IN_BACCARAT: Mapping[type, Collection[str]] = {
    MAIN.cls: BACCARAT.keys.keys() - {"hands", "naturals"},
    PayLine: ("winner", "wins_by"),
}
_MISTAKEN_FOR = {
    HandClass: (PayLine, "a side bet's line"),
    PayLine: (HandClass, "a hand class"),
    Also: (PayLine, "the line itself"),
    SideBet: (PayLine, "one of its lines"),
    PayTable: (CoupLine, "one of its lines"),
}
"""Hand classes and pay lines share their conditions, but not their other keys."""

_AFFIXES = re.compile(
    "(?:player|dealer)?"
    "(?:(?P<no>cannot|disallow|disable|forbid|no)|allow|can|may|has|use|enable|offer)?"
    "(?P<core>.+?)"
    "(?:(?P<off>disallowed|notallowed|disabled)|allowed|enabled|offered|permitted)?"
)
_SHORTEST_TO_MISSPELL = 6  # One letter turns "h17" into "s17".


def key_hint(family: Family, cls: type[Any], key: object, value: object) -> str:
    """What to do about a key that the rules, or an entry in one of their lists, lack."""
    fields = family.keys if cls is family.cls else described_fields(cls)
    others = _OTHER_KEYS.get(cls, OTHER_ENTRY_KEYS)
    others = {word: other for word, other in others.items() if other.key in fields}
    word = squashed(str(key)[:60])
    if word == "label" and "contains" in fields:
        return 'to ask for a custom card, give its face and label, like contains = ["AH:golden"]'
    if (second := SECOND_MEANINGS.get(word)) and second.key in fields:
        with suppress(BadValue):
            return _advice_for(second, fields, second.translate(value))
    if word in others:
        return _advice_for(others[word], fields, value)
    if known_word(key, _ONLY_IN_BACCARAT.get(cls, ())):
        return f"only baccarat has it: remove it, or write {EXTENDS} = {inline(BACCARAT.base)}"
    if cls in _MISTAKEN_FOR and known_word(key, described_fields(_MISTAKEN_FOR[cls][0])):
        return f"only {_MISTAKEN_FOR[cls][1]} has it, so remove it here"
    if issubclass(cls, Conditions) and word.startswith(("dealer", "player", "banker", "looksat")):
        if near := nearest(word, [*map(squashed, fields)], 0.85):
            return f"did you mean {known_word(near, fields)!r}?"
        other = '"dealer_hand", bust = true' if family is MAIN else '"banker", total = 7'
        example = f"also = [{{ looks_at = {other} }}]"
        return f"only a side bet's line can ask about other cards, as in {example}"
    if counterpart := _without_affixes(word, fields, others):
        return _advice_for(counterpart, fields, value)
    if isinstance(value, Mapping) and any(_is_a_rule(family, key, inner) for inner in value):
        return "the rules have no sections, so move its keys to the top and remove it"
    ours = {squashed(name): name for name in fields}
    words = [*ours, *(other for other in others if len(other) >= _SHORTEST_TO_MISSPELL)]
    near = nearest(word, words, 0.75)
    if near in ours and not swaps_a_word(str(key)[:60], ours[near]):
        return f"did you mean {ours[near]!r}?"
    if near in others:
        return _advice_for(others[near], fields, value)
    parts = {
        part for part in re.split(r"[\W_]+", str(key)[:60].lower()) if len(part) > 3 or part == word
    }
    if related := [name for name in fields if parts & set(name.split("_"))]:
        return f"did you mean {listed(map(repr, related[:3]))}?"
    return f"remove it, or look it up among the fields of {cls.__name__} in the rule reference"


def _without_affixes(
    word: str, fields: Collection[str], others: Mapping[str, Counterpart]
) -> Counterpart | None:
    """The counterpart of a key such as ``allow_das`` or ``no_insurance``."""
    if not (parts := _AFFIXES.fullmatch(word)):
        return None
    ours = known_word(parts["core"], fields)
    found = others.get(parts["core"]) or (Counterpart(ours, unchanged) if ours else None)
    if found and (parts["no"] or parts["off"]):
        translate = found.translate
        return Counterpart(found.key, lambda value: translate(opposite(value)))
    return found


def _is_a_rule(family: Family, heading: object, key: str) -> bool:
    spellings = key, f"{heading}_{key}"
    return any(known_word(spelling, [*family.keys, *OTHER_KEYS]) for spelling in spellings)


def _advice_for(counterpart: Counterpart, fields: Mapping[str, About], value: object) -> str:
    key, translate = counterpart
    kind = fields[key].kind
    proviso = ", with any others that you want" if isinstance(kind, kinds.Entries) else ""
    with suppress(BadValue):
        ours = translate(value)
        if isinstance(ours, CustomCard):
            return f"choose its points, and {_as_an_entry(ours)}"
        return f"write {key} = {_as_toml(key, kind, ours)}{proviso}"
    return f"did you mean {key!r}? {fields[key].meaning}"


def span_hint(key: str, value: object) -> str | None:
    """For a span such as ``total = "14-16"``, which takes two keys."""
    if key == "total" and len(ends := span_ends(value)) == 2:
        least, most = (str(end) if str(end).isdigit() else inline(end) for end in ends)
        return f"takes one total: for a span, write min_total = {least}, max_total = {most}"
    return None


def card_hint(text: str) -> str:
    """For a custom card that is given as bare text, which does not say what it counts."""
    try:
        card = CustomCard(kinds.LabelledCard().check(text), points=0)
    except BadValue:
        card = JOKER
    return f"must be a table that says what the card counts: {_as_an_entry(card)}"


def _as_an_entry(card: CustomCard) -> str:
    data = {key: written_value(_CARD_KEYS[key].kind, getattr(card, key)) for key in _CARD_KEYS}
    return f"write custom_cards = {inline([data])}"


def _as_toml(key: str, kind: kinds.Kind, value: object) -> str:
    """The value in its plain spelling, or raise ``BadValue``."""
    if isinstance(kind, kinds.Entries):
        names = [known_word(item, kind.ready_made) or item for item in as_list(value)]
        if all(isinstance(name, str) and name in kind.ready_made for name in names):
            return inline(names)
        raise BadValue("must be a list in [brackets], with each name in quotes")
    halves = counts_points(key, kind) and has_half(kind, value)
    canonical = read_value(kind, value, halves)
    if isinstance(kind, kinds.OrNone) and canonical is None:
        return inline(kind.word)
    if isinstance(kind, kinds.Terms):
        raise BadValue(
            'takes a table, like { hit = "twist" }'
        )  # Only the whole rules can check it.
    return inline(written_value(kind, canonical, halves))


def line_hint(key: str, text: str) -> str:
    """What to write for a line that has this key and this bare text, and is not TOML."""
    if name := known_word(key, _EVERY_FIELD):
        try:
            return f"write {name} = {_as_toml(name, _EVERY_FIELD[name].kind, text)}"
        except BadValue as fault:
            with suppress(BadValue, KeyError):  # Both the rules and a custom card have points.
                return f"write {name} = {_as_toml(name, _CARD_KEYS[name].kind, text)}"
            return f"{name}: {fault}"
    if known_word(key, OTHER_KEYS):
        return key_hint(MAIN, TableRules, key, text)
    return f"write {key} = {inline(text)}"


def target_hint(halves: object) -> Iterator[Problem]:
    """Points to the preset when a file gives only the target of a game such as Seven and a half."""
    for name, rules in PRESETS.items():
        if rules.half_points and rules.target == halves:
            target = points_in_words(rules.target, in_halves=True)
            way_out = f"write {EXTENDS} = {inline(name)} to start from it"
            yield Problem("target", f"a preset already plays to {target}: {way_out}")


def preset_meant(name: object) -> str | None:
    """The preset that a name spells, or most likely means."""
    word = squashed(name[:60]) if isinstance(name, str) else ""
    near = nearest(word, [*map(squashed, EVERY_PRESET)], 0.85)
    return known_word(near or OTHER_NAMES.get(word), EVERY_PRESET)


def name_hint(name: object, known: Collection[str]) -> str:
    """What to write for an unknown name of an action, a hand class, a side bet or a preset."""
    ours = OTHER_NAMES.get(squashed(name[:60])) if isinstance(name, str) else None
    return f"did you mean {ours!r}?" if ours in known else suggestion(name, known)
