"""Rebuilding a round's hands and stakes from its events, with no help from the rules.

This is the one place that does so. It serves to restore a table, to check or sample a view, to
price a turn from a view, and to know who has seen a card that effects have moved. Each card gets an
id when it is first mentioned, so that it can be followed while it is hidden.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from attrs import Factory, define

from cardrules import events
from cardrules._engine.state.state import Stake, with_index, with_stake, without_index
from cardrules._judging.cover import Cover
from cardrules._rules.side_bet import MAIN
from cardrules._shoe.lifted import KnownCard
from cardrules._values.action import Action
from cardrules._values.cards import Card
from cardrules._values.money import Money
from cardrules._values.outcome import Reason
from cardrules.effects import HandCard, Place, ShoeCard

_ADDING_A_STAKE = (Action.ACCEPT, Action.DOUBLE, Action.SPLIT)
_OF_THE_DEALER = events.DealerTurnedOver, events.DealerPeeked
_OF_A_BOX = (
    *(events.HandSplit, events.CardsSwitched, events.HandRedrawn, events.CardsLookedAt),
    *(events.CardsTurnedOver, events.DrawLookedAt, events.DrawsTurnedOver),
)
_OF_THE_TABLE = (
    *(events.RoundEnded, events.Shuffled, events.DiscardsReshuffled, events.ShoeReplaced),
    *(events.BankerActed, events.PlayerLeft, events.CashedOut),
)
_OF_EFFECTS = (
    events.CardRevealed,
    events.CardsSwapped,
    events.CardReplaced,
    events.CardDiscarded,
    events.CardInserted,
)
_NOBODY = frozenset[str]()
_DEEPEST = 10**7
"""No shoe is deeper, so a damaged event cannot fill the memory."""


class HandAtAction(NamedTuple):
    """A hand at one moment, and what was done with it."""

    card_ids: tuple[int, ...]
    split: bool
    altered: bool
    doubles: int
    action: Action | None
    for_a_leaver: bool = False


@define
class TrackedHand:
    """A player's hand or the dealer's, as far as the events have been read."""

    card_ids: list[int] = Factory(list)
    """Indexes into ``EventReader.cards``."""
    placed: list[tuple[events.StakePlaced, Action | None]] = Factory(list)
    """Each stake on it, and the action that added it."""
    actions: list[Action] = Factory(list)
    """What its owner has done since it was dealt or split."""
    played_face_down: list[HandAtAction] = Factory(list)
    split: bool = False
    awaits_second_card: bool = False
    altered: bool = False
    face_down: tuple[int, ...] = ()
    """The indexes in the hand of the cards that lie face down."""
    looked_at: bool = False
    stake_added_by: Action | None = None
    added_for_free: bool = False
    settled: bool = False

    @property
    def owner(self) -> str:
        return self.placed[0][0].player

    @property
    def stakes(self) -> tuple[Stake, ...]:
        stakes: tuple[Stake, ...] = ()
        for event, action in self.placed:
            stakes = with_stake(stakes, event.player, event.amount, event.free_amount, action)
        return stakes

    def at_action(self, action: Action | None = None, for_a_leaver: bool = False) -> HandAtAction:
        doubles = self.actions.count(Action.DOUBLE)
        return HandAtAction(
            tuple(self.card_ids), self.split, self.altered, doubles, action, for_a_leaver
        )


def round_in(stream: Sequence[events.Event]) -> Sequence[events.Event]:
    """The events up to the round's end."""
    ends = (at + 1 for at, event in enumerate(stream) if isinstance(event, events.RoundEnded))
    return stream[: next(ends, None)]


class EventReader:
    """Raises ``LookupError`` for events that are about hands or cards which were never dealt."""

    def __init__(
        self, stream: Iterable[events.Event], boxes: int, carried: Sequence[KnownCard] | None = None
    ) -> None:
        self.cards: list[Card | None] = []
        """Each card by its id, or ``None`` while it has not been shown."""
        self.seen_only_by: dict[int, frozenset[str]] = {}
        """Who knows each card that has not been shown to everyone."""
        self.from_outside: list[int] = []
        """The cards that an effect brought in, which never were in the shoe."""
        self.top = [self._enter(*known) for known in carried or ()]
        """The cards that effects have lifted from the shoe, and that are still to come."""
        self.round_ended_at = None if boxes else len(self.cards)
        self.shoe_began_at = 0
        self.boxes = [[TrackedHand()] for _ in range(boxes)]
        self.first_cards: list[list[int]] = [[] for _ in range(boxes)]
        self.dealer = TrackedHand()
        self.open_wagers: dict[tuple[str, int, str], Money] = {}
        """Insurance and side bets, by player, box and name."""
        self.burnt: int | None = None
        """How many cards were burnt, or ``None`` unless the round began with a shuffle."""
        self.refilled_at: int | None = None
        self.no_natural: tuple[int, ...] = ()
        """The ids of the dealer's cards, if a peek found that they were no natural."""
        self.taken_away: Card | None = None
        """The card that an effect last replaced or discarded, if it had been shown."""
        self.moves = 0
        self.leaving: tuple[str, ...] = ()
        self._acted_on = TrackedHand()
        for event in stream:
            self.follow(event)

    def follow(self, event: events.Event) -> None:
        if read := _READERS.get(type(event)):
            read(self, event)

    def cards_of(self, hand: TrackedHand) -> tuple[Card | None, ...]:
        return tuple([self.cards[card_id] for card_id in hand.card_ids])

    def open_boxes(self) -> list[int]:
        with_wagers = {box for _, box, _ in self.open_wagers}
        is_open = (not all(hand.settled for hand in hands) for hands in self.boxes)
        return [box for box, has_hand in enumerate(is_open) if has_hand or box in with_wagers]

    def count_open_stakes(self, cover: Cover) -> None:
        for hand in (hand for hands in self.boxes for hand in hands if not hand.settled):
            for stake in hand.stakes:
                cover.add_open_stake(stake.player, MAIN, stake.real, stake.free)
        for (player, _, wager), amount in self.open_wagers.items():
            cover.add_open_stake(player, wager, amount)

    def of_the_round(self) -> range:
        return range(len(self.cards) if self.round_ended_at is None else self.round_ended_at)

    def own_cards(self, round_in_shoe: bool) -> list[int]:
        """The cards that came out of the present shoe."""
        first = max(self.shoe_began_at, 0 if round_in_shoe else len(self.of_the_round()))
        return self.from_the_shoe(range(first, len(self.cards)))

    def from_the_shoe(self, card_ids: Iterable[int]) -> list[int]:
        from_outside = set(self.from_outside)
        return [card_id for card_id in card_ids if card_id not in from_outside]

    def _on_card_dealt(self, event: events.CardDealt) -> None:
        hand, first_cards = self.boxes[event.box][event.hand_index], self.first_cards[event.box]
        hand.stake_added_by, hand.awaits_second_card = None, False
        self._deal(hand, event.card)
        if len(first_cards) < 2:
            first_cards[:] = hand.card_ids[:2]
        elif len(first_cards) == 2:
            first_cards.append(hand.card_ids[-1])

    def _on_dealer_card_dealt(self, event: events.DealerCardDealt) -> None:
        self._deal(self.dealer, event.card)

    def _on_action(self, event: events.ActionTaken) -> None:
        self.moves += 1
        hand = self._acted_on = self.boxes[event.box][event.hand_index]
        if event.player == hand.owner:
            if hand.face_down:
                hand.played_face_down.append(
                    hand.at_action(event.action, hand.owner in self.leaving)
                )
            hand.actions.append(event.action)
            hand.stake_added_by = event.action if event.action in _ADDING_A_STAKE else None

    def _on_stake(self, event: events.StakePlaced) -> None:
        hand = self.boxes[event.box][event.hand_index]
        if event.wager == MAIN:
            hand.placed.append((event, self._acted_on.stake_added_by))
            self._acted_on.added_for_free = bool(event.free_amount)
        else:
            self.open_wagers[event.player, event.box, event.wager] = event.amount

    def _on_result(self, event: events.WagerSettled) -> None:
        if (result := event.result).reason is not Reason.PAYMENT:
            hand = self.boxes[result.box][result.hand_index]
            if result.wager == MAIN:
                hand.settled = True
            else:
                del self.open_wagers[result.player, result.box, result.wager]

    def _on_the_dealer(self, event: events.DealerTurnedOver | events.DealerPeeked) -> None:
        if isinstance(event, events.DealerTurnedOver):
            self.dealer.face_down = ()
            self._show(self.dealer.card_ids[-len(event.cards) :], event.cards)
        elif not event.natural:
            self.no_natural = tuple(self.dealer.card_ids)

    def _on_a_box(self, event: events.Event) -> None:
        match event:
            case events.HandSplit(box, index):
                hand = self.boxes[box][index]
                hand.split, hand.altered, hand.actions = True, False, []
                new = TrackedHand([hand.card_ids.pop(1)], split=True, looked_at=True)
                hand.awaits_second_card = new.awaits_second_card = True
                self.boxes[box].insert(index + 1, new)
            case events.CardsSwitched(box, other_box):
                one, other = self.boxes[box][0], self.boxes[other_box][0]
                one.card_ids[1], other.card_ids[1] = other.card_ids[1], one.card_ids[1]
                one.altered = other.altered = True
            case events.HandRedrawn(box, _):
                hand = self.boxes[box][0]
                hand.card_ids, hand.altered, hand.looked_at = [], True, False
            case events.CardsLookedAt(player, box, cards):
                hand = self.boxes[box][0]
                hand.looked_at = True
                self._show(hand.card_ids, cards, player)
            case events.CardsTurnedOver(box, cards):
                hand = self.boxes[box][0]
                hand.face_down = tuple(index for index in hand.face_down if index >= len(cards))
                self._show(hand.card_ids, cards)
            case events.DrawLookedAt(player, box, index, card):
                self._show(self.boxes[box][index].card_ids[-1:], [card], player)
            case events.DrawsTurnedOver(box, index, cards):
                hand = self.boxes[box][index]
                self._show([hand.card_ids[at] for at in hand.face_down], cards)
                hand.face_down = ()

    def _on_the_table(self, event: events.Event) -> None:
        match event:
            case events.RoundEnded():
                self.round_ended_at = len(self.cards)
            case events.Shuffled(burnt) if self.round_ended_at is None:
                self.burnt = burnt
            case events.DiscardsReshuffled():
                self.refilled_at = len(self.cards)
            case events.ShoeReplaced():
                self.top, self.shoe_began_at = [], len(self.cards)
            case events.BankerActed():
                self.moves += 1
            case events.PlayerLeft(player):
                self.leaving += (player,)
            case events.CashedOut():
                self.leaving = ()

    def _on_effect(self, event: events.Event) -> None:
        match event:
            case events.CardRevealed(player, place, card):
                row, index = self._row_of(place)
                self._show([row[index]], [card], player)
            case events.CardsSwapped(one, other):
                (row, index), (other_row, other_index) = self._change(one), self._change(other)
                row[index], other_row[other_index] = other_row[other_index], row[index]
            case events.CardReplaced(place):
                row, index = self._change(place)
                self.taken_away = self.cards[row[index]]
                row[index] = self._enter(None, _NOBODY, from_outside=True)
            case events.CardInserted(place):
                row, index = self._change(place, is_new=True)
                if index > len(row):
                    raise IndexError(index)
                if hand := self.hand_at(place):
                    hand.face_down = with_index(hand.face_down, index, len(row))
                row.insert(index, self._enter(None, _NOBODY, from_outside=True))
            case events.CardDiscarded(place):
                row, index = self._change(place)
                if hand := self.hand_at(place):
                    hand.face_down = without_index(hand.face_down, index)
                self.taken_away = self.cards[row.pop(index)]

    def hand_at(self, place: Place) -> TrackedHand | None:
        if isinstance(place, HandCard):
            return self.boxes[place.box][place.hand_index]
        return None if isinstance(place, ShoeCard) else self.dealer

    def _row_of(self, place: Place, is_new: bool = False) -> tuple[list[int], int]:
        """The cards among which a place lies, and its index there."""
        if not isinstance(place, ShoeCard):
            return (self.hand_at(place) or self.dealer).card_ids, place.index
        if place.depth > _DEEPEST:
            raise IndexError(place.depth)
        lifted = place.depth if is_new else place.depth + 1
        self.top += [self._enter(None, _NOBODY) for _ in range(len(self.top), lifted)]
        return self.top, place.depth

    def _change(self, place: Place, is_new: bool = False) -> tuple[list[int], int]:
        if hand := self.hand_at(place):
            hand.altered = True
        return self._row_of(place, is_new)

    def _enter(
        self, card: Card | None, seen_by: frozenset[str] | None, from_outside: bool = False
    ) -> int:
        card_id = len(self.cards)
        self.cards.append(card)
        if seen_by is not None:
            self.seen_only_by[card_id] = seen_by
        if from_outside:
            self.from_outside.append(card_id)
        return card_id

    def _deal(self, hand: TrackedHand, card: Card | None) -> None:
        if card is None:
            hand.face_down += (len(hand.card_ids),)
        if not self.top:
            hand.card_ids.append(self._enter(card, None if card else _NOBODY))
            return
        hand.card_ids.append(self.top.pop(0))
        if card:
            self._show(hand.card_ids[-1:], [card])

    def _show(
        self, card_ids: list[int], cards: Iterable[Card | None], to: str | None = None
    ) -> None:
        for index, card in enumerate(cards):
            card_id = card_ids[index]
            self.cards[card_id] = self.cards[card_id] or card  # A card that was seen stays known.
            if to is None:
                self.seen_only_by.pop(card_id, None)
            elif card_id in self.seen_only_by:
                self.seen_only_by[card_id] |= {to}


_READERS: dict[type, Callable[[EventReader, Any], None]] = {
    events.CardDealt: EventReader._on_card_dealt,
    events.DealerCardDealt: EventReader._on_dealer_card_dealt,
    events.ActionTaken: EventReader._on_action,
    events.StakePlaced: EventReader._on_stake,
    events.WagerSettled: EventReader._on_result,
    **dict.fromkeys(_OF_THE_DEALER, EventReader._on_the_dealer),
    **dict.fromkeys(_OF_A_BOX, EventReader._on_a_box),
    **dict.fromkeys(_OF_THE_TABLE, EventReader._on_the_table),
    **dict.fromkeys(_OF_EFFECTS, EventReader._on_effect),
}
"""Every narration reads the round again, and this is quicker than a long match."""
