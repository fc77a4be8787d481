"""Baccarat and its kin: two hands are dealt by rule, and everyone bets on how they end.

``dumps``, ``loads``, ``fair.verify`` and ``svg.draw`` of the main library take these values too.
"""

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
from cardrules._baccarat.roads import Roads, roads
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
    "deal",
    "narrate",
    "new_table",
    "rebet",
    "record_of",
    "replay",
    "reseed",
    "roads",
    "view_of",
    "withdraw",
]
