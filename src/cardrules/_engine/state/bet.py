"""A bet on one box, and the players who make it."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen

from cardrules._rules.fields import takes_amount
from cardrules._rules.table_rules import TableRules
from cardrules._seats.players import by_name, to_amounts, to_player
from cardrules._values.frozen_map import FrozenMap, items_in_order
from cardrules._values.money import AmountLike, Money, to_amount
from cardrules._values.wording import quoted

NO_STAKES: Mapping[str, Any] = FrozenMap()


def _takes_amounts(given: Mapping[str, AmountLike] | None) -> Any:
    """Tell type checkers what the field takes. It is checked later, when the player is known."""
    return NO_STAKES if given in (None, {}) else given


@frozen(cache_hash=True)
class Bet:
    """The opening bets on one box."""

    player: str = field(converter=to_player)
    """The owner, who makes the box's decisions."""
    amount: Money = field(converter=takes_amount)
    behind: Mapping[str, Money] = field(
        default=NO_STAKES, converter=_takes_amounts, eq=items_in_order
    )
    """The back bettors' stakes, in the order in which they are asked."""
    side: Mapping[str, Money] = field(default=NO_STAKES, converter=_takes_amounts)
    """The owner's side bets, by name."""

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "amount", to_amount(self.amount, "a bet", self.player))
        if self.behind is not NO_STAKES:
            object.__setattr__(self, "behind", FrozenMap(to_amounts(self.behind, "the back bet")))
        if self.side is not NO_STAKES:
            side = {
                name: to_amount(amount, f"the side bet {quoted(name)}", self.player)
                for name, amount in by_name(self.side).items()
            }
            object.__setattr__(self, "side", FrozenMap(side))

    @property
    def bettors(self) -> tuple[tuple[str, Money], ...]:
        """Each ``(player, amount)`` on the hand, the owner first."""
        return ((self.player, self.amount), *self.behind.items())


def on_each_box(rules: TableRules, bets: Sequence[Bet]) -> tuple[Bet, ...]:
    return tuple(bet for bet in bets for _ in range(rules.boxes_per_bet))


def as_placed(rules: TableRules, on_boxes: Sequence[Bet]) -> tuple[Bet, ...]:
    """The bets that opened these boxes."""
    return tuple(on_boxes[:: rules.boxes_per_bet])
