"""Two tables, one call apart, and what the invariants need to know about them."""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias, TypeVar

from cardrules import (
    Card,
    CardRulesError,
    IllegalAction,
    Money,
    Table,
    View,
    buy_in,
    cash_out,
    change_rules,
    deal,
    events,
    leave,
    pass_bank,
    play,
    stack,
    view_of,
    withdraw,
)
from cardrules.testing._call import Call, call_of
from cardrules.testing._reading import takes_an_amount
from cardrules.testing._referee import Referee
from cardrules.testing._story import (
    Picture,
    Row,
    answers_in,
    banker_of,
    bankroll_changes,
    bets_placed,
    cards_in_order,
    picture_of,
    seat_changes_in,
)

E = TypeVar("E")
Faults: TypeAlias = Iterator[str]


class Transition:
    def __init__(self, before: Table, after: Table) -> None:
        self.before, self.after = before, after
        self.rules = after.rules
        self.story, self.news = after.events, after.last_events
        self.moved = after.step != before.step
        self.same = not self.moved and before == after
        self.dealt = self.moved and before.turn is None
        self.in_round = self.moved or bool(before.turn and self.news and not self.same)
        """Whether the call was a deal, a play, or a seat's change in mid-round."""

    def new(self, kind: type[E]) -> list[E]:
        return [event for event in self.news if isinstance(event, kind)]

    @cached_property
    def call(self) -> Call | None:
        """The call that the events tell of; ``None`` after ``stack`` or ``reseed``."""
        if self.dealt:
            return call_of(deal, tuple(bets_placed(self.after)))
        news, turn = self.news, self.before.turn
        if len(news) > 1 and isinstance(news[0], events.BankPassed):
            news = news[1:]  # The house takes the bank from a banker who goes.
        match news[:1]:
            case [events.BankPassed(after=banker)]:
                return call_of(pass_bank, banker)
            case [events.BankerActed(_, action, box)]:
                return call_of(play, action, box=box)
            case [events.ActionTaken(action=action)]:
                staked = answers_in(self.news)[0].staked
                chosen = turn and takes_an_amount(self.rules, turn.kind, action)
                return call_of(play, action, amount=staked if chosen and staked else None)
            case [events.BoughtIn(player, amount)]:
                return call_of(buy_in, player, amount, now=bool(self.before.turn) or None)
            case [events.Withdrew(player, amount)]:
                return call_of(withdraw, player, amount)
            case [events.PlayerLeft(player)]:
                return call_of(leave, player)
            case [] if self.before.leaving and self.before.shoe == self.after.shoe:
                return call_of(leave, self.before.leaving[0])  # Leaving twice has no event.
            case [] if not turn and self.before.shoe == self.after.shoe:
                return call_of(pass_bank, self.before.banker)  # Nor has keeping the bank.
            case [events.CashedOut(player=player)]:
                return call_of(cash_out, player)
            case [events.RulesChanged(after=rules)]:
                return call_of(change_rules, rules, keep_shoe=self.kept_the_shoe or None)
        return None

    @cached_property
    def kept_the_shoe(self) -> bool:
        """Whether new rules came with ``keep_shoe``, which their event does not say."""
        if not self.new(events.RulesChanged):
            return False
        try:
            return change_rules(self.before, self.rules, keep_shoe=True) == self.after
        except CardRulesError:
            return False

    @cached_property
    def banker(self) -> str | None:
        return banker_of(self.after)

    @cached_property
    def picture(self) -> Picture:
        return picture_of(self.after)

    @cached_property
    def referee(self) -> Referee:
        return referee_at(self.after, self.cards)

    @cached_property
    def cards(self) -> list[Card]:
        return cards_in_order(self.after)

    @cached_property
    def burnt(self) -> int:
        """How many cards a reshuffle in this round leaves out."""
        most = self.rules.burn_cards
        return most if self.new(events.Shuffled) else min(_burnt_at(self.before), most)

    @cached_property
    def stacked(self) -> bool:
        return is_stacked(self.after)

    @cached_property
    def views(self) -> list[View]:
        """A spectator's view, and then those of the round's players."""
        return [view_of(self.after, player) for player in (None, *players_at(self.after))]


def players_at(table: Table) -> list[str]:
    """The round's bettors, and then any banker."""
    players = [player for box in table.boxes for player in (box.owner, *box.bet.behind)]
    return [player for player in dict.fromkeys([*players, banker_of(table)]) if player is not None]


def opening_bankrolls(table: Table) -> dict[str, Money]:
    """What each of the round's players had before the deal."""
    changes = bankroll_changes(table.events, banker_of(table))
    return {p: table.bankrolls.get(p, 0) - changes.get(p, 0) for p in players_at(table)}


def referee_at(table: Table, cards: list[Card]) -> Referee:
    """A referee who has followed the table's bets and decisions, with these cards."""
    story = table.events
    referee = Referee(
        table.rules, opening_bankrolls(table), banker_of(table), funds_checked=table.funds_checked
    )
    changes = seat_changes_in(story, list(referee.cashier.purses))
    referee.run(
        bets_placed(table),
        cards,
        answers_in(story),
        changes,
        no_more_cards=events.BankOutOfCards() in story,
    )
    if referee.short_of_a_card is not None and events.RoundEnded(void=True) in story:
        referee.void_the_round()
    return referee


def visible_to(referee: Referee, viewer: str | None) -> Picture:
    """The cards that a player, or a spectator, may see."""
    picture, dealt = Picture(discards=referee.discards), referee.rules.cards_dealt
    for box in referee.boxes:
        hands: list[Row] = [list(hand.cards) for hand in box.hands]
        if not (box.seen_by_owner and box.bet.player == viewer):
            for row, hand in zip(hands, box.hands, strict=True):
                for place in hand.face_down_draws:
                    row[place] = None
            if not box.shown:
                hands[0][:dealt] = [None] * len(hands[0][:dealt])
        picture.boxes.append(hands)
    hidden = referee.question and not referee.dealer_shown
    face_up = referee.rules.dealer_up_cards if hidden else len(referee.dealer)
    picture.dealer = [card if n < face_up else None for n, card in enumerate(referee.dealer)]
    return picture


def _burnt_at(table: Table) -> int:
    """How many cards this shoe burnt. One that was kept did so under other rules."""
    view = view_of(table)
    hidden = len(picture_of(table).cards) - len(picture_of(view).cards)
    return sum(view.unseen.values()) - hidden - (table.shoe.remaining or 0)


def is_stacked(table: Table) -> bool:
    try:
        stack(table, "")
    except IllegalAction:
        return False
    return True
