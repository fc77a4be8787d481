"""A round as its events tell it, without a word from the rules.

This is the one place that reads events back into hands and stakes: to restore a table, to check or
sample a view, and to price a turn from a view.
"""

from collections.abc import Iterable

from attrs import Factory, define

from cardrules import events
from cardrules._engine.state import Stake, with_stake
from cardrules._rules.side_bet import MAIN
from cardrules._values.action import Action
from cardrules._values.cards import Card
from cardrules._values.money import Money

_RAISING = (Action.ACCEPT, Action.DOUBLE, Action.SPLIT)
_OF_MONEY = (events.StakePlaced, events.WagerSettled, events.PlayerLeft, events.CashedOut)


@define
class ToldHand:
    places: list[int] = Factory(list)
    """Of its cards, in ``Story.cards``."""
    stakes: tuple[Stake, ...] = ()
    actions: list[Action] = Factory(list)
    """Its owner's, since it was dealt or split."""
    forced_hits: int = 0
    """How many of its last hits were taken for a leaver, who could not stand."""
    split: bool = False
    altered: bool = False
    hidden: tuple[int, ...] = ()
    """The places in the hand of the cards that lie face down."""
    looked_at: bool = False
    raised_by: Action | None = None
    raised_free: bool = False
    settled: bool = False


class Story:
    """Raises ``LookupError`` for events that are about hands or cards which were never dealt."""

    def __init__(self, told: Iterable[events.Event], boxes: int) -> None:
        self.cards: list[Card | None] = []
        """In the order of dealing; ``None`` while a card has not been shown."""
        self.boxes = [[ToldHand()] for _ in range(boxes)]
        self.first_two: list[list[int]] = [[] for _ in range(boxes)]
        self.dealer = ToldHand()
        self.dealer_face_down = 0
        self.open_wagers: dict[tuple[str, int, str], Money] = {}
        """Insurance and side bets, by player, box and name."""
        self.burnt: int | None = None
        """``None`` unless the round began with a shuffle."""
        self.refilled_at: int | None = None
        self.peek_failed = False
        self.moves = 0
        self.leaving: tuple[str, ...] = ()
        self._acted_on = ToldHand()
        for event in told:
            self.follow(event)

    def follow(self, event: events.Event) -> None:
        if isinstance(event, _OF_MONEY):
            self._follow_money(event)
        else:
            self._follow_cards(event)

    def cards_of(self, hand: ToldHand) -> tuple[Card | None, ...]:
        return tuple(self.cards[place] for place in hand.places)

    def open_boxes(self) -> list[int]:
        with_wagers = {box for _, box, _ in self.open_wagers}
        is_open = (not all(hand.settled for hand in hands) for hands in self.boxes)
        return [box for box, has_hand in enumerate(is_open) if has_hand or box in with_wagers]

    def _follow_cards(self, event: events.Event) -> None:
        match event:
            case events.CardDealt(box, index, card):
                hand = self.boxes[box][index]
                if len(self.first_two[box]) < 2:
                    self.first_two[box].append(len(self.cards))
                hand.hidden += (len(hand.places),) if card is None else ()
                hand.raised_by = None
                self._deal(hand, card)
            case events.DealerCardDealt(card):
                self.dealer_face_down += card is None
                self._deal(self.dealer, card)
            case events.ActionTaken(player, box, index, action):
                self.moves += 1
                hand = self._acted_on = self.boxes[box][index]
                if player == hand.stakes[0].player:
                    hand.actions.append(action)
                    hand.forced_hits += action is Action.HIT and player in self.leaving
                    hand.raised_by = action if action in _RAISING else None
            case events.BankerActed():
                self.moves += 1
            case events.HandSplit(box, index):
                hand = self.boxes[box][index]
                hand.split, hand.altered, hand.actions = True, False, []
                new = ToldHand([hand.places.pop(1)], split=True, looked_at=True)
                self.boxes[box].insert(index + 1, new)
            case events.CardsSwitched(box, other_box):
                one, other = self.boxes[box][0], self.boxes[other_box][0]
                one.places[1], other.places[1] = other.places[1], one.places[1]
                one.altered = other.altered = True
            case events.HandRedrawn(box, _):
                hand = self.boxes[box][0]
                hand.places, hand.altered, hand.looked_at = [], True, False
            case events.CardsLookedAt(_, box, cards):
                hand = self.boxes[box][0]
                hand.looked_at = True
                self._show(hand.places, cards)
            case events.CardsTurnedOver(box, cards):
                hand = self.boxes[box][0]
                hand.hidden = hand.hidden[len(cards) :]
                self._show(hand.places, cards)
            case events.DrawLookedAt(_, box, index, card):
                self._show(self.boxes[box][index].places[-1:], [card])
            case events.DrawsTurnedOver(box, index, cards):
                hand = self.boxes[box][index]
                self._show([hand.places[place] for place in hand.hidden], cards)
                hand.hidden = ()
            case events.DealerTurnedOver(cards):
                self.dealer_face_down = 0
                self._show(self.dealer.places[-len(cards) :], cards)
            case events.DealerPeeked(natural):
                self.peek_failed = not natural
            case events.Shuffled(burnt):
                self.burnt = burnt
            case events.DiscardsReshuffled():
                self.refilled_at = len(self.cards)

    def _follow_money(self, event: events.Event) -> None:
        match event:
            case events.StakePlaced(player, box, index, wager, amount, free):
                hand = self.boxes[box][index]
                if wager == MAIN:
                    hand.stakes = with_stake(
                        hand.stakes, player, amount, free, self._acted_on.raised_by
                    )
                    self._acted_on.raised_free = bool(free)
                else:
                    self.open_wagers[player, box, wager] = amount
            case events.WagerSettled(result):
                hand = self.boxes[result.box][result.hand_index]
                if result.wager == MAIN:
                    hand.settled = True
                else:
                    del self.open_wagers[result.player, result.box, result.wager]
            case events.PlayerLeft(player):
                self.leaving += (player,)
            case events.CashedOut():
                self.leaving = ()

    def _deal(self, hand: ToldHand, card: Card | None) -> None:
        hand.places.append(len(self.cards))
        self.cards.append(card)

    def _show(self, places: list[int], cards: Iterable[Card | None]) -> None:
        for number, card in enumerate(cards):
            place = places[number]
            self.cards[place] = self.cards[place] or card  # A card that was seen stays what it is.
