"""How some rules differ from a preset, one rule at a time."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from attrs import asdict

from cardrules._rules.hand_class import HandClass
from cardrules._rules.table_rules import TableRules
from cardrules._text.rules_data import fields_to_data
from cardrules._values.money import format_ratio
from cardrules.presets import PRESETS

_NOT_IN_THE_EDGE = frozenset(
    """name terms penetration burn_cards insurance insurance_pays double_for_less min_bet max_bet
    chip max_boxes max_boxes_per_player max_back_bets face_down face_down_draws side_bets
    banker_chooses banker_min_stand_total banker_stops_on banker_compares_early
    bank_passes""".split()  # noqa: SIM905
)


class Difference(NamedTuple):
    rule: str
    in_preset: str
    here: str
    undone: Mapping[str, Any]
    """The change to the rules that takes this one difference away."""


def nearest_preset(rules: TableRules) -> TableRules:
    return min(PRESETS.values(), key=lambda preset: len(_differing(rules, preset) - {"name"}))


def differences(rules: TableRules, preset: TableRules) -> Iterator[Difference]:
    """Yield the differences that can change the house edge. Each hand class is one rule."""
    priced = _differing(rules, preset) - _NOT_IN_THE_EDGE
    for name in filter(priced.__contains__, asdict(rules, recurse=False)):
        ours, theirs = getattr(rules, name), getattr(preset, name)
        if name in ("ranking", "bonuses") and set(ours) != set(theirs):
            yield from _class_differences(rules, preset, name)
        else:
            before, after = _shown(name, preset, rules)
            yield Difference(rule=name, in_preset=before, here=after, undone={name: theirs})


def _differing(rules: TableRules, preset: TableRules) -> set[str]:
    return {n for n, ours in asdict(rules, recurse=False).items() if ours != getattr(preset, n)}


def _class_differences(rules: TableRules, preset: TableRules, field: str) -> Iterator[Difference]:
    ours, theirs = ({each.name: each for each in getattr(r, field)} for r in (rules, preset))
    for name in ours | theirs:
        here, there = ours.get(name), theirs.get(name)
        if here != there:
            undone = [each for each in ours.values() if each is not here]
            if there:
                undone.insert(list(ours if here else theirs).index(name), there)
            before, after = _pay(preset, there), _pay(rules, here)
            after += ", on other terms" * (before == after)
            rule = f"{field}: {rules.term(name)}"
            yield Difference(rule=rule, in_preset=before, here=after, undone={field: undone})


def _pay(rules: TableRules, hand_class: HandClass | None) -> str:
    return f"pays {format_ratio(rules.pay_for(hand_class))}" if hand_class else "none"


def _shown(name: str, preset: TableRules, rules: TableRules) -> tuple[str, str]:
    """Return a rule's two values as rules files have them, without any shared entries."""
    before, after = (_written(name, each) for each in (preset, rules))
    if isinstance(before, dict) and isinstance(after, dict):
        before, after = (
            {key: each for key, each in ours.items() if theirs.get(key) != each}
            for ours, theirs in ((before, after), (after, before))
        )
    return _in_words(before), _in_words(after)


def _written(name: str, rules: TableRules) -> object:
    value = getattr(rules, name)
    if name in ("ranking", "bonuses"):
        return ", ".join(map(rules.term, value))
    if name == "custom_cards":
        return ", ".join(str(each.card) for each in value)
    return fields_to_data(rules, {name: value}, rules.half_points)[name]


def _in_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case list() | tuple():
            return " ".join(map(_in_words, value)) or "none"
        case dict():
            return ", ".join(f"{key}: {_in_words(each)}" for key, each in value.items()) or "none"
    return "none" if value in (None, "") else str(value)
