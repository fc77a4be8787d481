"""A baccarat table, a view of it, and the record of a coup, as users hold them."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

from attrs import field, frozen

from cardrules._baccarat.judging import Hand, deck_of, winner_of
from cardrules._rules.baccarat.pay_table import CoupLine
from cardrules._rules.baccarat.rules import BACCARAT, BaccaratRules
from cardrules._seats.bankrolls import Bankrolls
from cardrules._shoe.shoe import Shoe
from cardrules._values.cards import Card
from cardrules._values.errors import IllegalAction
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, format_money
from cardrules._values.outcome import Outcome
from cardrules._values.wording import other_family, pretty_as_repr, printable
from cardrules.events import BoughtIn, CashedOut, Reseeded, Withdrew

Change: TypeAlias = BoughtIn | Withdrew | CashedOut | Reseeded


@frozen(kw_only=True, repr=False)
class Result:
    """How one player's bet on one wager ended. ``stake + net`` went back to the bankroll."""

    player: str
    wager: str
    outcome: Outcome
    stake: Money
    net: Money
    line: CoupLine | None
    """The line of the pay table that matched, if any did."""

    def __str__(self) -> str:
        money = (
            f"{'+' if self.net > 0 else ''}{format_money(self.net)} on {format_money(self.stake)}"
        )
        why = f" ({self.line.name})" if self.line else ""
        return printable(f"{self.player}, {self.wager}: {self.outcome} {money}{why}")

    def __repr__(self) -> str:
        return f"<Result {self}>"


@frozen(kw_only=True)
class Record:
    """One finished coup. It holds only cards that everyone saw, so it can be published."""

    _family = BACCARAT

    rules: BaccaratRules = field(repr=False)
    step: int
    """The table's step before the deal."""
    funds_checked: bool
    bankrolls: Mapping[str, Money]
    """What each bettor had before the deal."""
    bets: Mapping[str, Mapping[str, Money]]
    """Each bettor's stake on each wager."""
    shuffled: bool
    """Whether this was the first coup after a shuffle."""
    burn_card: Card | None
    """The card that was turned up after that shuffle, if one was."""
    cards: tuple[Card, ...]
    """The coup's cards, in the order in which they were dealt."""
    hands: Mapping[str, Hand]
    results: tuple[Result, ...]


@frozen(kw_only=True, repr=False)
class Public:
    """What everyone at a baccarat table knows, which is all but the order of the shoe."""

    rules: BaccaratRules
    step: int = 0
    """Rises with every deal."""
    funds_checked: bool
    """False if the table was made without bankrolls, so that balances may go below zero."""
    _bankrolls: Bankrolls = field(eq=FrozenMap.around)
    coup: Record | None = None
    """The last coup, until the next deal."""
    winners: tuple[str | None, ...] = ()
    """The winner of each coup of this shoe so far, with ``None`` for a tie."""
    _seen: bytes = b""
    """The codes of the cards that have been shown since the shuffle."""
    _last_change: Change | None = None
    """What the last call did, unless it dealt."""

    @property
    def bankrolls(self) -> Mapping[str, Money]:
        """Each player's money."""
        return FrozenMap.around(self._bankrolls)

    @property
    def hands(self) -> Mapping[str, Hand]:
        """The last coup's two hands, by name. Before the first deal there are none."""
        return self.coup.hands if self.coup else FrozenMap()

    @property
    def winner(self) -> str | None:
        """The name of the hand that won the last coup, or ``None`` for a tie."""
        return winner_of(self.coup.hands) if self.coup else None

    @property
    def results(self) -> tuple[Result, ...]:
        """How each bet on the last coup ended."""
        return self.coup.results if self.coup else ()

    def __str__(self) -> str:
        lines = [f"{self.rules.name}, step {self.step}"]
        lines += [f"{name}: {hand}" for name, hand in self.hands.items()]
        lines += [f"Winner: {self.winner}" if self.winner else "A tie"] if self.coup else []
        funds = (f"{printable(name)} {format_money(has)}" for name, has in self.bankrolls.items())
        return "\n".join(
            [*lines, *map(str, self.results), f"Bankrolls: {', '.join(funds) or 'none'}"]
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {'; '.join(str(self).splitlines())}>"

    _repr_pretty_ = pretty_as_repr


@frozen(kw_only=True, repr=False)
class Table(Public):
    """A baccarat game at one moment. It holds the shoe, so send players ``view_of(table)``."""

    _family = BACCARAT

    shoe: Shoe
    """The cards to come."""


@frozen(kw_only=True, repr=False)
class View(Public):
    """A baccarat table without its shoe. It holds no card to come, and no burnt card unseen."""

    _family = BACCARAT

    player: str | None
    """Whose view this is; ``None`` for a spectator."""
    shuffle_due: bool
    """Whether the next coup starts a new shoe."""

    @property
    def unseen(self) -> Mapping[Card, int]:
        """How many of each card the next coup can come from, as far as a player can tell.

        Burnt cards count as unseen. When a shuffle is due it is the full shoe, and for an infinite
        deck one deck's counts.
        """
        deck, seen = deck_of(self.rules), Counter(b"" if self.shuffle_due else self._seen)
        left = ((code, deck.counts[code] - seen[code]) for code in deck.distinct)
        return FrozenMap((deck.faces[code], max(copies, 0)) for code, copies in left)

    def _repr_svg_(self) -> str:
        from cardrules.svg import draw  # Only a notebook needs it.

        return draw(self)


def require_table(table: object) -> Table:
    if not isinstance(table, Table):
        cause = f"a {type(table).__name__} is not a Table: pass what new_table or deal returned"
        raise IllegalAction("not_a_table", other_family(table, BACCARAT) or cause)
    return table


def require_view(view: object) -> View:
    if not isinstance(view, View):
        cause = f"a {type(view).__name__} is not a View: pass view_of(table, player)"
        raise IllegalAction("not_a_view", other_family(view, BACCARAT) or cause)
    return view
