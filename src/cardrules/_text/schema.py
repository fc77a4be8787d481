"""A JSON Schema for rules files, from the fields' own kinds, defaults and meanings.

It describes the plain spellings, which are the ones that an editor should offer. The reader takes
more, and only the reader finds contradictions.
"""

from typing import Any, TypeAlias

from cardrules._rules.conditions import Also
from cardrules._rules.contradictions import RENAMABLE
from cardrules._rules.fields import described_fields, required_fields
from cardrules._rules.side_bet import CARDS_LOOKED_AT
from cardrules._text.families import BACCARAT, EVERY_PRESET, MAIN, Family
from cardrules._text.halves import counts_points
from cardrules._text.rules_data import every_rule_to_data
from cardrules._text.spellings import EXTENDS, PUSH, SCHEMA
from cardrules._values import kinds
from cardrules._values.cards import RANKS, SUITS

Schema: TypeAlias = dict[str, Any]

_NUMBER = r"[0-9]+(\.[0-9]+)?"
_RATIO = f"{_NUMBER}( ?(:|/|to) ?{_NUMBER})?"
_POINTS = r"([0-9]*½|[0-9]+(\.5)?)"
_SPAN = f"{_POINTS}( ?(-|to) ?{_POINTS})?"
_RANK = f"({'|'.join(RANKS)}|T)"
_POSITIVE = {"type": "number", "exclusiveMinimum": 0}
_TEXT = {"type": "string", "minLength": 1, "maxLength": kinds.MAX_NAME_LENGTH}


def rules_schema() -> Schema:
    main = _rules(MAIN)
    # The reader refuses "none" as ambiguous.
    main["properties"]["double_on"] |= {"default": "any", "not": {"const": "none"}}
    return {
        # Draft 7 is the latest that editors of both formats widely read.
        SCHEMA: "http://json-schema.org/draft-07/schema#",
        "title": "Table rules",
        "properties": {EXTENDS: {"enum": [*EVERY_PRESET]}},
        "if": {"properties": {EXTENDS: {"enum": [*BACCARAT.presets]}}, "required": [EXTENDS]},
        "then": _rules(BACCARAT),
        "else": main,
    }


def _rules(family: Family) -> Schema:
    properties = _table(family, family.cls)["properties"]
    for name, data in every_rule_to_data(family.default).items():
        properties[name]["default"] = data
    link = {"description": "Where an editor finds this schema.", "type": "string"}
    return _only({SCHEMA: link, **properties})


def _table(family: Family, cls: type[Any]) -> Schema:
    properties = {}
    for name, about in (family.keys if cls is family.cls else described_fields(cls)).items():
        is_points = family is MAIN and counts_points(name, about.kind)
        properties[name] = {"description": about.meaning, **_value(family, about.kind, is_points)}
    if cls is Also and family is MAIN:
        properties["looks_at"]["enum"] = [
            each for each in CARDS_LOOKED_AT if each != "each_with_up_card"
        ]
    return _only(properties)


def _value(family: Family, kind: kinds.Kind, is_points: bool = False) -> Schema:
    match kind:
        case kinds.OrNone():
            return _any_of(
                _value(family, kind.kind, is_points),
                {"enum": [*dict.fromkeys([kind.word, "none"]), None]},
            )
        case kinds.Flag():
            return {"type": "boolean"}
        case kinds.Whole():
            return (_points if is_points else _whole)(kind.least, kind.most)
        case kinds.Payout():
            payout = _any_of(_matching(f"-?{_RATIO}|{PUSH}"), {"type": "number", "minimum": -1})
            return payout | {"examples": ["3:2", PUSH, "-1:2"]}
        case kinds.Ratio():
            return _any_of(_matching(_RATIO), _POSITIVE) | {"examples": ["3:2", "6:5", "2:1"]}
        case kinds.Share():
            share = {"type": "number", "minimum": 0, "maximum": 1}
            return _any_of(
                _matching(r"(100|[0-9]?[0-9](\.[0-9]+)?) ?%|[0-9]+/[0-9]+|0(\.[0-9]+)?|1"), share
            )
        case kinds.Amount():
            return _any_of(_POSITIVE, _matching(f"{_NUMBER}(/[0-9]+)?"))
        case kinds.Choice():
            return {"enum": list(kind.options)}
        case kinds.Text():
            return _TEXT
        case kinds.SuitCondition():
            return {"enum": ["same", *map(str, SUITS)]}
        case kinds.Totals():
            total = (_points if is_points else _whole)(kind.least, kinds.MAX_TOTAL)
            return _any_of(
                _list(total, 0, kinds.MAX_TOTAL), total, _matching(f"{_SPAN}(, ?{_SPAN})*")
            )
        case kinds.Ranks():
            rank = {"enum": [*map(str, RANKS), "T", *range(2, 11)]}
            as_text = _matching(f"{_RANK}([, ]+{_RANK})*")
            return _any_of(
                _list(rank, kind.least, kind.most), _by_rank(_whole(0, kind.most)), as_text
            )
        case kinds.RanksAndCards():
            card = _any_of(_matching(rf"{_RANK}([SHDC](:[\s\S]+)?)?"), _whole(2, 10))
            return _any_of(_list(card, 1, kinds.MAX_TOTAL), card)
        case kinds.Points():
            points = _points(1, kinds.MAX_TOTAL)
            return _by_rank(_any_of(points, _list(points, 1, 2)))
        case kinds.AcePoints():
            points = _points(1, kinds.MAX_TOTAL)
            counts = map(str, range(2, kinds.MAX_ACE_CARDS + 1))
            return _only(dict.fromkeys(counts, _any_of(points, _list(points, 1, 3))))
        case kinds.RankPoints():
            return _by_rank(_whole(0, kinds.MAX_TOTAL))
        case kinds.TotalsByTotal():
            rows = {"^[0-9]{1,3}$": _value(family, kinds.Totals(least=0))}
            return _only({}) | {"patternProperties": rows}
        case kinds.TwoNames():
            return _list(_TEXT, 2, 2)
        case kinds.LabelledCard():
            return _matching(rf"{_RANK}[SHDC]:[\s\S]+") | {"examples": ["JS:joker"]}
        case kinds.CardValues():
            points = _points(-2 * kinds.MAX_TOTAL, kinds.MAX_TOTAL)
            return _any_of(points, _list(points, 1, 2 * kinds.MAX_TOTAL + 1))
        case kinds.Terms():
            words = dict.fromkeys(RENAMABLE, _TEXT)
            return {"type": "object", "properties": words, "additionalProperties": _TEXT}
        case kinds.Entries():
            return _list(_entry(family, kind), kind.least, kind.most)
    raise NotImplementedError(f"the schema does not know {type(kind).__name__}")


def _entry(family: Family, kind: kinds.Entries) -> Schema:
    table = _table(family, kind.of)
    required = required_fields(kind.of)
    if "name" not in required:
        return table | {"required": required}
    # A name may also be that of an entry in the preset, so the ready-made ones are only offered.
    name = _TEXT | {"examples": list(kind.ready_made)}
    table["properties"][EXTENDS] = {"description": "The entry that this one changes.", **name}
    return _any_of(name, table | _any_of({"required": required}, {"required": [EXTENDS]}))


def _any_of(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def _whole(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _points(least: int, most: int) -> Schema:
    number = {"type": "number", "multipleOf": 0.5, "minimum": least / 2, "maximum": most}
    return _any_of(number, _matching(f"{'-?' * (least < 0)}[0-9]*½"))


def _matching(pattern: str) -> Schema:
    return {"type": "string", "pattern": f"^({pattern})$"}


def _list(item: Schema, least: int, most: int) -> Schema:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def _by_rank(value: Schema) -> Schema:
    return _only(dict.fromkeys([*map(str, RANKS), "T"], value))


def _only(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}
