"""The codecs for money, cards and names."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from cardrules._engine.state.bet import Bet
from cardrules._saving.codecs.base import TEXT, Codec, expect, list_of, map_of, object_of, or_null
from cardrules._seats.players import to_player
from cardrules._values.cards import CARDS, Card, format_cards, to_cards
from cardrules._values.errors import BadValue, InvalidRecord
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, format_money, simplest
from cardrules._values.wording import quoted

MAX_DIGITS = 4000
"""Winnings can outgrow the amounts that a table takes in. Python prints no more than 4,300."""

_TOO_LARGE = 10**MAX_DIGITS
_DIGITS = f"[0-9]{{1,{MAX_DIGITS}}}"
_AMOUNT = re.compile(rf"-?{_DIGITS}(\.[0-9]{{1,18}}|/(?!0){_DIGITS})?")

_BY_NAME = {str(card): card for card in CARDS}


def _write_money(amount: Money) -> str:
    if abs(amount.numerator) >= _TOO_LARGE or amount.denominator >= _TOO_LARGE:
        raise InvalidRecord(
            "too_large",
            f"a saved amount may have at most {MAX_DIGITS:,} digits: set the rules' chip, "
            "so that fractions cannot grow",
        )
    return format_money(amount)


def _read_money(data: object) -> Money:
    if type(data) is not str or not (match := _AMOUNT.fullmatch(data)):
        raise BadValue(f'must be an amount as text, like "10" or "7.50", not {quoted(data)}')
    return simplest(Fraction(data)) if match[1] else int(data)


def _read_card(data: object) -> Card:
    if type(data) is str and (card := _BY_NAME.get(data) or (":" in data and Card.parse(data))):
        return card
    raise BadValue(f'must be a card like "AS" or "10H", not {quoted(data)}')


def _read_pile(data: object) -> tuple[Card, ...]:
    if ":" in (text := expect(data, str, 'cards as text, like "AS 10H"')):
        return to_cards(text)
    try:
        return tuple(map(_BY_NAME.__getitem__, text.split()))
    except KeyError as unknown:
        raise BadValue(f'{quoted(unknown.args[0])} is not a card like "AS" or "10H"') from None


MONEY = Codec(_write_money, _read_money)
PLAYER = Codec(TEXT.write, to_player)
BANKER = or_null(PLAYER)
BANKROLLS = map_of(PLAYER, MONEY)

CARD = Codec(str, _read_card)
PILE = Codec(format_cards, _read_pile)
"""Cards that are in no hand, and may be many, as one text."""


class _Holding(NamedTuple):
    player: str
    amount: Money


_HOLDINGS = list_of(object_of(_Holding, player=PLAYER, amount=MONEY))


def _read_in_order(data: object) -> Mapping[str, Money]:
    holdings = _HOLDINGS.read(data)
    amounts: Mapping[str, Money] = FrozenMap(holdings)
    if len(amounts) < len(holdings):
        raise BadValue("names one player twice")
    return amounts


IN_ORDER = Codec(lambda given: _HOLDINGS.write(map(_Holding._make, given.items())), _read_in_order)
"""Players' amounts as a list, because browsers and databases reorder an object's keys."""

BET = object_of(Bet, player=PLAYER, amount=MONEY, behind=IN_ORDER, side=map_of(TEXT, MONEY))
