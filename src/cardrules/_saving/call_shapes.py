"""The shapes of calls."""

from cardrules._engine import calls
from cardrules._saving.event_shapes import ACTION
from cardrules._saving.plain_values import MONEY, PLAYER
from cardrules._saving.rules_shape import RULES
from cardrules._saving.shapes import FLAG, object_of, one_of, option, or_null

MOVE = object_of(calls.Move, player=PLAYER, action=ACTION, amount=or_null(MONEY))

CALL = one_of(
    play=(calls.Move, MOVE),
    buy_in=option(calls.BuyIn, player=PLAYER, amount=MONEY, now=FLAG),
    withdraw=option(calls.Withdraw, player=PLAYER, amount=MONEY),
    leave=option(calls.Leave, player=PLAYER),
    cash_out=option(calls.CashOut, player=PLAYER),
    change_rules=option(calls.ChangeRules, rules=RULES, keep_shoe=FLAG),
    reseed=option(calls.Reseed),
    stack=option(calls.Stack),
)
