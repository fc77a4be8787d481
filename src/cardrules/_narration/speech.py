"""The phrases that every game has: cards, players, gains, and comings and goings."""

from collections.abc import Iterable
from typing import Protocol

from cardrules import events
from cardrules._rules.side_bet import Line
from cardrules._values.cards import Card
from cardrules._values.money import Money, format_money, format_ratio
from cardrules._values.outcome import Outcome
from cardrules._values.wording import listed


class _Result(Protocol):
    @property
    def player(self) -> str: ...
    @property
    def outcome(self) -> Outcome: ...
    @property
    def stake(self) -> Money: ...
    @property
    def net(self) -> Money: ...


def does(viewer: str | None, player: str, verb: str) -> str:
    """Such as "ann wins", or for the viewer "You win"."""
    return f"You {verb}" if player == viewer else f"{player} {verb}s"


def named(cards: Iterable[Card | None]) -> str:
    """Cards in words, which suit a screen reader as well as a chat."""
    return listed((_name(card) if card else "a card face down" for card in cards), "and")


def _name(card: Card) -> str:
    face = f"the {card.rank.name.lower()} of {card.suit}"
    return face if card.label is None else f'"{card.label}" ({face})'


def gain(viewer: str | None, result: _Result) -> str:
    player = result.player
    amount = format_money(max(result.net, -result.net)) if result.net else "nothing"
    if result.outcome is Outcome.WIN:
        return f"{does(viewer, player, 'win')} {amount}"
    if result.net or not result.stake:
        return f"{does(viewer, player, 'lose')} {amount}"
    return f"{does(viewer, player, 'get')} {format_money(result.stake)} back"


def what_it_pays(line: Line) -> str:
    if line.pays > 0:
        return f"{line.name} pays {format_ratio(line.pays)}"
    if line.pays == 0:
        return f"{line.name} is a push"
    return f"{line.name} loses {'all' if line.pays == -1 else -line.pays} of the stake"


def seat_change(viewer: str | None, event: events.Event) -> str | None:
    match event:
        case events.BoughtIn(player, amount):
            return f"{does(viewer, player, 'buy')} in for {format_money(amount)}"
        case events.Withdrew(player, amount):
            return f"{does(viewer, player, 'take')} {format_money(amount)} off the table"
        case events.PlayerLeft(player):
            return f"{does(viewer, player, 'leave')}, and will be cashed out when the round ends"
        case events.CashedOut(player, amount) if amount < 0:
            return f"{does(viewer, player, 'leave')} the table, {format_money(-amount)} down"
        case events.CashedOut(player, amount):
            return f"{does(viewer, player, 'leave')} the table with {format_money(amount)}"
        case events.RulesChanged(before, after):
            return "The rules change" + (f" to {after.name}" if after.name != before.name else "")
        case events.Reseeded():
            return "The table takes a new seed and a new shoe"
    return None
