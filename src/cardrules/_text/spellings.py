"""How a value of each kind is spelt in a file: the many ways that we read, and the one we write.

Reading only turns a spelling into a Python value. Whether that value is allowed is for the field's
kind to say, and a spelling that is not recognised goes to the kind unchanged, to be refused there.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from cardrules._rules.plain_data import plain_value
from cardrules._text.halves import doubled, halved
from cardrules._values import kinds
from cardrules._values.cards import Card, Rank, to_rank
from cardrules._values.errors import BadValue, InvalidCard
from cardrules._values.money import Money, exact_amount
from cardrules._values.separators import has_ambiguous_separator, plain_spellings
from cardrules._values.wording import listed, points_in_words, quoted

EXTENDS = "extends"
SCHEMA = "$schema"
"""Where a JSON file tells an editor to find its schema."""
NO_NATURAL = "no_natural"
"""The word in a ranking that says that the natural is left out on purpose."""
PUSH = "push"

_FLAGS = dict.fromkeys(["true", "yes", "y", "on", "1"], True) | dict.fromkeys(
    ["false", "no", "n", "off", "0"], False
)
_ALSO_NONE = {
    "any": ("unlimited",),
    "unlimited": ("any", "infinite", "infinity", "no limit"),
    "infinite": ("infinity", "unlimited"),
}
_POINTS = r"(?:[0-9]{0,3} ?½|[0-9]{1,3} 1/2|[0-9]{0,3}\.5|[0-9]{1,3})"
_COMMA_HALF = r"[0-9]{1,3},5"
_MINUS = r"^[\u2212\u2013]"  # As a word processor or a web page prints it.
_SEVERAL = r"-?[0-9]{1,3}(?: ?(?:or|to|[-/\u2013]) ?-?[0-9]{1,3})+"
_SPAN = rf"({_POINTS}) ?(?:-|\u2013|to) ?({_POINTS})"
_LARGEST_SAFE_INTEGER = 2**53 - 1  # Readers in other languages round what is larger.


def squashed(word: str) -> str:
    """The word in lower case, without spaces, hyphens or underscores."""
    return re.sub(r"[\s_\-\u2010-\u2013]", "", unicodedata.normalize("NFKC", word)).casefold()


def known_word(spelling: object, known: Iterable[str]) -> str | None:
    """The one known word that this spells, if there is one."""
    if not isinstance(spelling, str) or len(spelling) > 2 * kinds.MAX_NAME_LENGTH:
        return None
    words = set(known)
    if spelling in words:
        return spelling
    wanted = squashed(spelling)
    matches = [word for word in words if squashed(word) == wanted]
    return matches[0] if len(matches) == 1 else None


def read_value(kind: kinds.Kind, value: object, halves: bool = False) -> object:
    """The canonical value of a field that a file gives, or raise ``BadValue``.

    With ``halves`` the field holds totals or points, and they come back as numbers of halves.
    """
    if isinstance(kind, kinds.OrNone):
        if value is None or _word(value) in (
            "none",
            "null",
            kind.word,
            *_ALSO_NONE.get(kind.word, ()),
        ):
            return None
        try:
            return read_value(kind.kind, value, halves)
        except BadValue as fault:
            raise BadValue(f'{fault} (it may also be "{kind.word}")') from None
    if isinstance(kind, kinds.CardValues):
        return kind.check(_card_values(value, halves))
    return kind.check(_in_halves(kind, value) if halves else _as_python(kind, value))


def has_half(kind: kinds.Kind, value: object) -> bool:
    """Whether a total, or a list, span or table of totals or points, has a half in it."""
    if re.fullmatch(_COMMA_HALF, _word(value)):  # In a list of totals it is two of them.
        return isinstance(kind.kind if isinstance(kind, kinds.OrNone) else kind, kinds.Whole)
    groups = value.values() if isinstance(value, Mapping) else [value]
    items = (item for group in groups for item in as_list(group))
    return any((_count_halves(end) or 0) % 2 for item in items for end in span_ends(item))


def _card_values(value: object, halves: bool) -> list[object]:
    if re.fullmatch(rf"-?{_COMMA_HALF}", text := _signed(value)):
        half, both = text.replace(",", "."), text.replace(",", ", ")
        raise BadValue(f"{quoted(value)} is ambiguous: write {half} or [{both}]")
    values = [_signed(each) if isinstance(each, str) else each for each in as_list(value)]
    for each in values:
        if isinstance(each, str) and re.fullmatch(_SEVERAL, each):
            raise BadValue(f"{quoted(each)} is not one value: list each of them, like [1, 7]")
    return [_halves(each, -kinds.MAX_TOTAL) if halves else _whole(each) for each in values]


def _signed(value: object) -> str:
    return re.sub(_MINUS, "-", _word(value))


def _in_halves(kind: kinds.Kind, value: object) -> object:
    for each in value.values() if isinstance(value, Mapping) else [value]:
        if re.fullmatch(_COMMA_HALF, text := _word(each)):
            raise BadValue(
                f"{quoted(each)} is ambiguous: for a half, write {text.replace(',', '.')}"
            )
    match kind:
        case kinds.Whole():
            return _halves(value, kind.least, kind.most)
        case kinds.Totals():
            spans = ([*map(_halves, span_ends(item))] for item in as_list(value))
            return (total for ends in spans for total in range(ends[0], ends[-1] + 1))
        case kinds.Points() | kinds.AcePoints() if isinstance(value, Mapping):
            given = {key: [*map(_halves, as_list(points))] for key, points in value.items()}
            return given | (_ranks_left_out(given) if isinstance(kind, kinds.Points) else {})
    return value


def _ranks_left_out(given: Iterable[Any]) -> dict[Any, Any]:
    points: dict[Any, Any] = doubled(kinds.STANDARD_POINTS)
    for rank in given:
        with suppress(InvalidCard):  # The kind refuses it.
            points.pop(to_rank(rank), None)
    return points


def _halves(value: object, least: int = 1, most: int = kinds.MAX_TOTAL) -> int:
    if (halves := _count_halves(value)) is None or not least <= halves <= most:
        bounds = " to ".join(points_in_words(end, in_halves=True) for end in (least, most))
        raise BadValue(f"must be a whole number or a half, from {bounds}, not {quoted(value)}")
    return halves


def _count_halves(value: object) -> int | None:
    if half := re.fullmatch(r"(-?)([0-9]{0,3})(?: ?½| 1/2|\.5)", _signed(value)):
        return (2 * int(half[2] or 0) + 1) * (-1 if half[1] else 1)
    if not (isinstance(value, str) and "/" in value):  # "1/2" may be a choice of 1 or 2.
        with suppress(BadValue):
            if (halves := 2 * _exact(value)).denominator == 1:
                return int(halves)
    return None


def span_ends(item: object) -> tuple[object, ...]:
    """The two ends of a rising span such as "9-11", or else the item alone."""
    if span := re.fullmatch(_SPAN, _word(item)):
        first, last = (_count_halves(end) or 0 for end in span.groups())
        if first <= last:
            return span.groups()
    return (item,)


def _as_python(kind: kinds.Kind, value: object) -> object:
    match kind:
        case kinds.Flag():
            return _FLAGS.get(_word(value), value)
        case kinds.Whole():
            number = _whole(value)
            if (
                isinstance(number, int)
                and has_ambiguous_separator(_word(value))
                and _fits(kind, 1000 * number)
            ):
                raise BadValue(f"{quoted(value)} is ambiguous: write {1000 * number} or {number}")
            return number
        case kinds.Payout() if isinstance(value, str):
            return known_word(value, [PUSH]) or _number(kind, re.sub(_MINUS, "-", value.strip()))
        case kinds.Share() | kinds.Ratio() | kinds.Amount():
            return _number(kind, value)
        case kinds.Choice(options=options):
            turned_off = "none" in options and _FLAGS.get(_word(value)) is False
            return "none" if turned_off else known_word(value, options) or value
        case kinds.SuitCondition():
            return known_word(value, ["same"]) or value
        case kinds.Text():
            return _text(value)
        case kinds.Totals():
            return (total for item in as_list(value) for total in _totals(item))
        case kinds.Ranks() if isinstance(value, Mapping):
            return {rank: _whole(count) for rank, count in value.items()}
        case kinds.Ranks():
            is_one_text = isinstance(value, str) and _word(value) != "none"
            return value if is_one_text else [*map(_whole, as_list(value))]
        case kinds.RanksAndCards() if isinstance(value, Mapping):
            raise BadValue('must be a list, with a rank once for each card, like ["7", "7"]')
        case kinds.RanksAndCards() if not isinstance(value, str):
            return [*map(_whole, as_list(value))]
        case kinds.Points() | kinds.AcePoints() if isinstance(value, Mapping):
            return {key: [*map(_whole, as_list(points))] for key, points in value.items()}
        case kinds.RankPoints() if isinstance(value, Mapping):
            return {rank: _whole(points) for rank, points in value.items()}
        case kinds.TotalsByTotal() if isinstance(value, Mapping):
            return {total: _as_python(kinds.Totals(), row) for total, row in value.items()}
        case kinds.TwoNames():
            return [*map(_text, as_list(value))]
        case kinds.Terms() if isinstance(value, Mapping):
            return {word: _text(term) for word, term in value.items()}
    return value


def as_list(value: object) -> list[object]:
    """A list, which may also be spelt as its only item, as text with commas, or as "none"."""
    if _word(value) == "none":
        return []
    if isinstance(value, str):
        return [item.strip() for item in value.split(",", kinds.MAX_TOTAL)]
    return list(value) if isinstance(value, list | tuple) else [value]


def _word(value: object) -> str:
    if isinstance(value, str):
        return value.strip().lower()
    return quoted(value).lower() if isinstance(value, int | Decimal) else ""


def _text(value: object) -> object:
    return quoted(value) if type(value) is int and abs(value) <= _LARGEST_SAFE_INTEGER else value


def _number(kind: kinds.Kind, value: object) -> object:
    """The value, unless a comma or a point in it may set off thousands, as in "1.500"."""
    if isinstance(value, str | Decimal) and has_ambiguous_separator(text := str(value)[:100]):
        readings = [each for each in plain_spellings(text) if _fits(kind, each)]
        if len(readings) > 1 or (readings and not _fits(kind, value)):
            typed = (each if each.replace(".", "").isdigit() else f'"{each}"' for each in readings)
            raise BadValue(f"{quoted(value)} is ambiguous: write {listed(typed)}")
    return str(value) if isinstance(value, float) else value


def _fits(kind: kinds.Kind, value: object) -> bool:
    with suppress(BadValue):
        kind.check(value)
        return True
    return False


def _whole(value: object) -> object:
    """The value as an ``int``, if it spells one."""
    if not (isinstance(value, str) and "/" in value):  # "6/2" is more likely a choice than 3.
        with suppress(BadValue):
            if isinstance(number := _exact(value), int):
                return number
    return value


def _exact(value: object) -> Money:
    return exact_amount(str(value) if isinstance(value, float) else value)


def _totals(item: object) -> Iterable[object]:
    match [*map(_whole, span_ends(item))]:
        case [int(first), int(last)]:
            return range(first, last + 1)
    return [_whole(item)]


def written_value(kind: kinds.Kind, value: Any, halves: bool = False) -> object:
    """A value's plain data, shortened where a person would write it shorter."""
    match kind:
        case kinds.OrNone():
            return "none" if value is None else written_value(kind.kind, value, halves)
        case kinds.Share() if 100 % value.denominator == 0:
            return f"{value * 100}%"
        case kinds.Amount() if isinstance(value, int) and value <= _LARGEST_SAFE_INTEGER:
            return value
        case kinds.Ranks() if len(value) > len(kinds.STANDARD_POINTS):
            return dict(Counter(plain_value(kind, value)))
        case kinds.Points():
            usual = doubled(kinds.STANDARD_POINTS) if halves else kinds.STANDARD_POINTS
            data = _by_key({rank: each for rank, each in value.items() if each != usual[rank]})
        case kinds.AcePoints():
            data = _by_key(value)
        case kinds.CardValues():
            data = _one_or_more(value)
        case kinds.Payout() if not value:
            return PUSH
        case kinds.LabelledCard():
            return _card_text(value)
        case kinds.RanksAndCards():
            return [*map(_card_text, value)]
        case _:
            data = plain_value(kind, value)
    return halved(data) if halves else data


def _card_text(card: Card | Rank) -> str:
    if isinstance(card, Card) and card.label and card.label == card.label.strip().lstrip('"'):
        return f"{Card(card.rank, card.suit)}:{card.label}"  # The file quotes it.
    return str(card)


def _by_key(points: Mapping[object, tuple[int, ...]]) -> object:
    return {str(key): _one_or_more(each) for key, each in points.items()}


def _one_or_more(values: tuple[int, ...]) -> object:
    return list(values) if len(values) > 1 else values[0]
