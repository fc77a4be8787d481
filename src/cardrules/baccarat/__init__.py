"""Baccarat and its kin: two hands are dealt by rule, and everyone bets on how they end.

``dumps``, ``loads``, ``fair.verify`` and ``svg.draw`` of the main library take these values too.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cardrules._baccarat.calls import (
    buy_in,
    cash_out,
    deal,
    new_table,
    rebet,
    record_of,
    reseed,
    view_of,
    withdraw,
)
from cardrules._baccarat.judging import Hand
from cardrules._baccarat.roads import Roads, cells_of, roads
from cardrules._baccarat.table import Record, Result, Table, View
from cardrules._narration.baccarat import narrate
from cardrules._rules.baccarat.pay_table import CoupLine, PayTable
from cardrules._rules.baccarat.presets import (
    DRAGON_TIGER,
    EZ_BACCARAT,
    NO_COMMISSION,
    PRESETS,
    PUNTO_BANCO,
)
from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._saving.baccarat import replay
from cardrules._text.baccarat import describe, format_rules, load_rules, parse_rules, paytable

if TYPE_CHECKING:
    from cardrules.analysis._baccarat.edges import house_edges
    from cardrules.simulation._baccarat.simulate import simulate
else:
    _NEEDS_AN_EXTRA = {
        "house_edges": "cardrules.analysis._baccarat.edges",
        "simulate": "cardrules.simulation._baccarat.simulate",
    }

    def __getattr__(name: str) -> object:
        if name not in _NEEDS_AN_EXTRA:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_NEEDS_AN_EXTRA[name]), name))


__all__ = [
    "DRAGON_TIGER",
    "EZ_BACCARAT",
    "NO_COMMISSION",
    "PRESETS",
    "PUNTO_BANCO",
    "BaccaratRules",
    "CoupLine",
    "Hand",
    "PayTable",
    "Record",
    "Result",
    "Roads",
    "Table",
    "View",
    "buy_in",
    "cash_out",
    "cells_of",
    "deal",
    "describe",
    "format_rules",
    "house_edges",
    "load_rules",
    "narrate",
    "new_table",
    "parse_rules",
    "paytable",
    "rebet",
    "record_of",
    "replay",
    "reseed",
    "roads",
    "simulate",
    "view_of",
    "withdraw",
]
