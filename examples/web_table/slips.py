"""The bets that wait for the next deal. Nothing leaves a bankroll until then."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from cardrules import Bet


@dataclass(frozen=True)
class Slip:
    """All that one player bets on a round. The amounts are text, which ``Bet`` reads exactly."""

    amount: str
    boxes: int = 1  # Each gets the amount and the side bets. 0 is for one who only bets behind.
    side: dict[str, str] = field(default_factory=dict)  # By the side bet's name.
    behind: dict[str, str] = field(default_factory=dict)  # By owner, on that owner's first box.

    @property
    def total(self) -> Fraction:
        amounts = [self.amount, *self.side.values()] if self.boxes else []
        own = self.boxes * sum(map(Fraction, amounts), Fraction())
        return own + sum(map(Fraction, self.behind.values()))

    def with_side_bet(self, name: str, amount: str) -> "Slip":
        return replace(self, side=self.side | {name: amount})

    def with_back_bet(self, owner: str, amount: str) -> "Slip":
        return replace(self, behind=self.behind | {owner: amount})


def bets_of(slips: dict[str, Slip], seat_order: list[str]) -> list[Bet]:
    """One ``Bet`` for each box, or set of linked boxes."""
    bets = []
    for owner in sorted(slips, key=seat_order.index):
        own = slips[owner]
        backers = {name: slip.behind[owner] for name, slip in slips.items() if owner in slip.behind}
        for box in range(own.boxes):
            bets.append(Bet(owner, own.amount, behind={} if box else backers, side=own.side))
    return bets


def still_standing(slips: dict[str, Slip]) -> dict[str, Slip]:
    """The slips without any bet behind a box that is gone."""
    owners = {name for name, slip in slips.items() if slip.boxes}
    standing = {}
    for name, slip in slips.items():
        behind = {owner: amount for owner, amount in slip.behind.items() if owner in owners}
        if slip.boxes or behind:
            standing[name] = replace(slip, behind=behind)
    return standing
