"""Saved baccarat tables, views and records, and the replay of a record."""

from collections import Counter
from types import SimpleNamespace
from typing import Any

from attrs import asdict

from cardrules._baccarat.calls import deal, new_table
from cardrules._baccarat.judging import Hand, deck_of
from cardrules._baccarat.table import Change, Record, Result, Table, View
from cardrules._rules.baccarat.pay_table import CoupLine
from cardrules._rules.baccarat.rules import BACCARAT, BaccaratRules
from cardrules._saving.audit import codes_in, compare, inconsistent
from cardrules._saving.codecs.base import (
    FLAG,
    TEXT,
    WHOLE,
    Codec,
    list_of,
    map_of,
    member_of,
    object_of,
    one_of,
    or_null,
)
from cardrules._saving.codecs.events import EVENT_TYPES
from cardrules._saving.codecs.loose_shoe import LOOSE_SHOE
from cardrules._saving.codecs.rules import codec_for
from cardrules._saving.codecs.values import BANKROLLS, CARD, IN_ORDER, MONEY, PILE, PLAYER
from cardrules._seats.bankrolls import quick_to_copy
from cardrules._shoe.shoe import Shoe
from cardrules._values.errors import CardRulesError, InvalidRecord
from cardrules._values.outcome import Outcome
from cardrules._values.wording import other_family, quoted


def replay(record: Record) -> Table:
    """The table after the coup, dealt again from the record's own cards.

    ``InvalidRecord`` names whatever does not follow from the rules.
    """
    if not isinstance(record, Record):
        cause = f"{quoted(record)} is not a Record: use record_of(table) or loads(text, Record)"
        raise InvalidRecord("wrong_kind", other_family(record, BACCARAT) or cause)
    bankrolls = record.bankrolls if record.funds_checked else None
    try:
        table = deal(
            new_table(record.rules, shoe=Shoe.stacked(record.cards), bankrolls=bankrolls),
            record.bets,
        )
    except CardRulesError as refusal:
        raise inconsistent("record", f"the deal is refused ({refusal})") from None
    claimed = {"cards_left": 0, "hands": record.hands, "results": record.results}
    found = {"cards_left": table.shoe.remaining, "hands": table.hands, "results": table.results}
    # A database may have put the bettors in another order.
    if Counter(record.results) == Counter(table.results):
        del found["results"]
    compare("record", claimed, found)
    return table


_RULES = codec_for(BaccaratRules)
_RESULT = object_of(
    Result,
    player=PLAYER,
    wager=TEXT,
    outcome=member_of(Outcome),
    stake=MONEY,
    net=MONEY,
    line=or_null(codec_for(CoupLine)),
)
_COUP = {
    "step": WHOLE,
    "funds_checked": FLAG,
    "bankrolls": BANKROLLS,
    "bets": map_of(PLAYER, map_of(TEXT, MONEY)),
    "shuffled": FLAG,
    "burn_card": or_null(CARD),
    "cards": list_of(CARD),
    "hands": map_of(TEXT, object_of(Hand, cards=list_of(CARD), total=WHOLE, natural=FLAG)),
    "results": list_of(_RESULT),
}
_PUBLIC = {
    "rules": _RULES,
    "step": WHOLE,
    "funds_checked": FLAG,
    "bankrolls": IN_ORDER,
    "coup": or_null(object_of(dict, **_COUP)),
    "winners": list_of(or_null(TEXT)),
    "seen": PILE,
    "last_change": or_null(
        one_of(**{name: each for name, each in EVENT_TYPES.items() if issubclass(each[0], Change)})
    ),
}


def _record(**parts: Any) -> Record:
    replay(record := Record(**parts))
    return record


def _codec(cls: type[Table | View], noun: str, **own: Codec) -> Codec:
    saved = object_of(dict, **_PUBLIC, **own)

    def write(value: Table | View) -> object:
        parts = {name.lstrip("_"): part for name, part in asdict(value, recurse=False).items()}
        parts["seen"] = deck_of(value.rules).cards_of(value._seen)
        return saved.write(SimpleNamespace(**parts))

    def read(data: object) -> Table | View:
        parts = saved.read(data)
        rules, coup, bankrolls = parts["rules"], parts["coup"], parts["bankrolls"]
        deck = deck_of(rules)
        if not set(parts["winners"]) <= {None, *rules.hands}:
            raise inconsistent(noun, "a winner is not one of the rules' hands")
        if parts["funds_checked"] and min(bankrolls.values(), default=0) < 0:
            raise inconsistent(noun, "funds are checked, yet a bankroll is below 0")
        if "shoe" in parts and parts["shoe"]._source.deck != deck:
            raise inconsistent(noun, "its shoe is not that of its rules")
        parts["coup"] = coup and _record(**coup, rules=rules)
        parts["bankrolls"] = quick_to_copy(dict(bankrolls))
        parts["seen"] = codes_in(noun, deck, parts["seen"])
        return cls(**parts)

    return Codec(write, read)


RECORD = object_of(_record, rules=_RULES, **_COUP)
TABLE = _codec(Table, "table", shoe=LOOSE_SHOE)
VIEW = _codec(View, "view", player=or_null(PLAYER), shuffle_due=FLAG)
