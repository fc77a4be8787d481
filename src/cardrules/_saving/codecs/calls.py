"""The codecs for calls."""

from cardrules._engine.state import calls
from cardrules._saving.codecs.base import (
    FLAG,
    NULL,
    TEXT,
    WHOLE,
    Codec,
    list_of,
    object_of,
    one_of,
    option,
    or_null,
)
from cardrules._saving.codecs.effects import EFFECT
from cardrules._saving.codecs.events import ACTION, SEEN_CARD
from cardrules._saving.codecs.rules import RULES
from cardrules._saving.codecs.values import MONEY, PLAYER

MOVE = object_of(calls.Move, player=PLAYER, action=ACTION, amount=or_null(MONEY))

_COMPARISON = object_of(calls.Comparison, player=PLAYER, action=ACTION, amount=NULL, box=WHOLE)
PLAY = Codec(
    lambda move: (_COMPARISON if isinstance(move, calls.Comparison) else MOVE).write(move),
    lambda data: (_COMPARISON if isinstance(data, dict) and "box" in data else MOVE).read(data),
)
"""A move, or a comparison, which alone has a ``box``."""

_FOUND = or_null(object_of(calls.ShoeFound, shuffled=FLAG, lifted=list_of(SEEN_CARD)))
_APPLY = object_of(calls.Applied, effect=EFFECT, found=_FOUND, in_reaction=FLAG)
_APPLIED = Codec(_APPLY.write, lambda data: _APPLY.read({"in_reaction": False, **data}))
"""Format 2 has no ``in_reaction``."""

CALL = one_of(
    play=(calls.Move, MOVE),
    compare=(calls.Comparison, _COMPARISON),
    pass_bank=option(calls.PassBank, player=or_null(PLAYER)),
    buy_in=option(calls.BuyIn, player=PLAYER, amount=MONEY, now=FLAG),
    withdraw=option(calls.Withdraw, player=PLAYER, amount=MONEY),
    leave=option(calls.Leave, player=PLAYER),
    cash_out=option(calls.CashOut, player=PLAYER),
    change_rules=option(calls.ChangeRules, rules=RULES, keep_shoe=FLAG),
    reseed=option(calls.Reseed),
    stack=option(calls.Stack),
    apply=(calls.Applied, _APPLIED),
    heard=option(calls.Heard, host=TEXT, events=WHOLE),
)
