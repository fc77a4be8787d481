"""The table as users hold it."""

from collections.abc import Mapping

from attrs import field, frozen

from cardrules._engine.round.next_round import shoe_of
from cardrules._engine.state.calls import Applied, Heard
from cardrules._engine.state.hands import Box, DealerHand, Turn
from cardrules._engine.state.journal import results_in
from cardrules._engine.state.state import State
from cardrules._engine.views.snapshots import boxes_of, whole_dealer, whole_hand
from cardrules._engine.views.view import build_view
from cardrules._judging.result import Result
from cardrules._rules.table_rules import TableRules
from cardrules._shoe.shoe import Shoe
from cardrules._values.errors import IllegalAction
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money
from cardrules._values.wording import other_family, pretty_as_repr
from cardrules.events import Event


@frozen(slots=False, eq=False, repr=False, init=False)
class Table:
    """A game at one moment, hidden cards included. Only ``new_table`` and the transitions make one.

    A round stays readable until the next deal. Printing a table shows what a spectator sees; send
    players ``view_of(table, player)``, never the table.
    """

    _family = "cardrules"

    _state: State = field(repr=False)
    turn: Turn | None
    """Who must act; ``None`` between rounds."""

    def __init__(self, state: object = None, turn: object = None, **settings: object) -> None:
        if type(state) is not State:
            raise IllegalAction(
                "not_a_table", "a Table is not made directly: open one with new_table(rules)"
            )
        fields = self.__dict__  # It is frozen, and this is the quickest way round that.
        fields["_state"], fields["turn"] = state, turn

    @property
    def rules(self) -> TableRules:
        """The rules in force."""
        return self._state.judge.rules

    @property
    def step(self) -> int:
        """Rises with every deal, action and effect, and never repeats in a table's life."""
        return self._state.step

    @property
    def shoe(self) -> Shoe:
        """The cards to come."""
        return shoe_of(self._state)

    @property
    def funds_checked(self) -> bool:
        """False if the table was made without bankrolls, so that balances may go below zero."""
        return self._state.funds_checked

    @property
    def bankrolls(self) -> Mapping[str, Money]:
        """Each player's money that is not at stake."""
        return FrozenMap.around(self._state.bankrolls)

    @property
    def banker(self) -> str | None:
        """The player who holds the bank; ``None`` for the house."""
        return self._state.banker

    @property
    def round_rules(self) -> TableRules:
        """The rules by which the round on the table was played, which may since have changed."""
        return self._state.before_deal.judge.rules if self._state.bets else self.rules

    @property
    def round_banker(self) -> str | None:
        """Who held the bank in the round on the table. The bank may have passed on since."""
        return self._state.before_deal.banker if self._state.bets else self.banker

    @property
    def leaving(self) -> tuple[str, ...]:
        """Those who have left in this round, and are cashed out when it ends."""
        return self._state.leaving

    @property
    def boxes(self) -> tuple[Box, ...]:
        """The boxes of this round, in the order of the bets."""
        return boxes_of(self._state, [whole_hand(hand) for hand in self._state.hands])

    @property
    def dealer(self) -> DealerHand:
        """The dealer's hand, with any hole card."""
        return whole_dealer(self._state)

    @property
    def results(self) -> tuple[Result, ...]:
        """The wagers of this round that are settled so far, in the order of settling."""
        return results_in(self.events)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened since the last deal began."""
        return self._state.journal.all_events()

    @property
    def last_events(self) -> tuple[Event, ...]:
        """The events of the call that made this table, followed by any that ``react`` added."""
        return self._state.journal.last_events()

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Table) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        # The events, the effects and the shoe between them fix every hand.
        state, calls = self._state, self._state.journal.calls()
        effects = tuple(call for call in calls if isinstance(call, Applied | Heard))
        history = self.events, len(self.last_events), effects, state.before_deal.carried_top
        bank = self.banker and (self.banker, *self.bankrolls)  # The bank goes round in this order.
        return self.rules, self.step, self.funds_checked, self.bankrolls, bank, self.shoe, history

    def __str__(self) -> str:
        return str(build_view(self._state, None))

    def __repr__(self) -> str:
        return f"<Table: {'; '.join(str(self).splitlines())}>"

    _repr_pretty_ = pretty_as_repr

    def _repr_svg_(self) -> str:
        return build_view(self._state, None)._repr_svg_()


def state_of(table: Table) -> State:
    try:
        return table._state
    except AttributeError:
        raise IllegalAction(
            "not_a_table",
            other_family(table)
            or f"a {type(table).__name__} is not a Table: pass what new_table or play returned",
        ) from None
