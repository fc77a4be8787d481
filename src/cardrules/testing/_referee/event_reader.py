"""Reading a round's cards, decisions and payments from its events."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from attrs import Factory, define

from cardrules import Bet, Card, Money, Reason, Result, Table, View, events
from cardrules.events import Event
from cardrules.testing._referee.model import Answer, SeatChange

T = TypeVar("T")
Row: TypeAlias = list[Card | None]
TurnedOver: TypeAlias = events.CardsTurnedOver | events.DrawsTurnedOver | events.DealerTurnedOver


@define
class CardLayout:
    """The cards of each hand of each box, and the dealer's. A card that is hidden is ``None``."""

    boxes: list[list[Row]] = Factory(list)
    dealer: Row = Factory(list)
    discards: list[Card] = Factory(list)
    """What the boxes gave up in redraws."""

    @property
    def cards(self) -> list[Card]:
        rows = [self.dealer, *(hand for box in self.boxes for hand in box)]
        return [card for row in rows for card in row if card] + self.discards

    def row_turned_by(self, event: TurnedOver) -> Row:
        if isinstance(event, events.DealerTurnedOver):
            return self.dealer
        return self.boxes[event.box][getattr(event, "hand_index", 0)]

    def __str__(self) -> str:
        boxes = [" | ".join(map(as_text, box)) for box in self.boxes]
        discards = f", discards {as_text(self.discards)!r}" if self.discards else ""
        return f"boxes {boxes}{discards} and dealer {as_text(self.dealer)!r}"


def as_text(cards: Sequence[Card | None]) -> str:
    return " ".join(str(card or "??") for card in cards)


def viewer_name(view: View) -> str:
    return "a spectator" if view.player is None else repr(view.player)


def layout_of(table: Table | View) -> CardLayout:
    boxes: list[list[Row]] = [[list(hand.cards) for hand in box.hands] for box in table.boxes]
    redraws = [event for event in table.events if isinstance(event, events.HandRedrawn)]
    return CardLayout(
        boxes, list(table.dealer.cards), [card for it in redraws for card in it.cards]
    )


def bets_placed(table: Table) -> list[Bet]:
    """The round's bets as they were given to ``deal``."""
    return [box.bet for box in table.boxes[:: table.rules.boxes_per_bet]]


def layout_from_events(history: Sequence[Event]) -> CardLayout:
    """What a screen that only followed the events would show."""
    layout = CardLayout()
    boxes = layout.boxes
    for event in history:
        match event:
            case events.StakePlaced() if event.box == len(boxes):
                boxes.append([[]])
            case events.CardDealt():
                boxes[event.box][event.hand_index].append(event.card)
            case events.DealerCardDealt():
                layout.dealer.append(event.card)
            case events.CardsLookedAt():
                boxes[event.box][0][: len(event.cards)] = event.cards
            case events.DrawLookedAt(_, box, index, card):
                boxes[box][index][-1] = card
            case events.CardsTurnedOver() | events.DrawsTurnedOver() | events.DealerTurnedOver():
                for index, card in zip(event.indexes, event.cards, strict=False):
                    layout.row_turned_by(event)[index] = card
            case events.HandRedrawn():
                layout.discards += filter(None, boxes[event.box][0])
        _move_cards(boxes, event)
    return layout


def _move_cards(boxes: list[list[list[T]]], event: Event) -> None:
    match event:
        case events.HandSplit(box, index):
            boxes[box].insert(index + 1, [boxes[box][index].pop()])
        case events.CardsSwitched(box, other_box):
            left, right = boxes[box][0], boxes[other_box][0]
            left[1], right[1] = right[1], left[1]
        case events.HandRedrawn(box, _):
            boxes[box][0].clear()


def cards_in_order(table: Table) -> list[Card]:
    """This round's cards in the order in which they left the shoe.

    One that was dealt face down is followed to where it now lies, or was discarded.
    """
    cards: Row = []
    positions: list[list[list[int]]] = [[[]] for _ in table.boxes]
    found: dict[int, Card] = {}
    dealer = iter(table.dealer.cards)
    for event in table.events:
        match event:
            case events.CardDealt(box, index, card):
                positions[box][index].append(len(cards))
                cards.append(card)
            case events.DealerCardDealt():
                cards.append(next(dealer))
            case events.HandRedrawn(box, discarded):
                found.update(zip(positions[box][0], discarded, strict=False))
        _move_cards(positions, event)
    for of_the_box, lying in zip(positions, table.boxes, strict=True):
        for of_the_hand, hand in zip(of_the_box, lying.hands, strict=False):
            found.update(zip(of_the_hand, hand.cards, strict=False))
    return [card or found[position] for position, card in enumerate(cards)]


def answers_in(history: Sequence[Event]) -> list[Answer]:
    """Each decision, with what it took from the bankroll."""
    answers: list[Answer] = []
    for event in history:
        if isinstance(event, events.ActionTaken):
            answers.append(Answer(event.action, 0))
        elif isinstance(event, events.BankerActed):
            answers.append(Answer(event.action, 0, event.box))
        elif isinstance(event, events.StakePlaced) and answers:
            answers[-1] = Answer(answers[-1].action, answers[-1].staked + event.amount)
    return answers


def seat_changes_in(history: Sequence[Event], players: Sequence[str]) -> list[SeatChange]:
    """List these players' top-ups, payments and departures in mid-round."""
    changes, answers = [], 0
    for event in history:
        match event:
            case events.ActionTaken() | events.BankerActed():
                answers += 1
            case events.BoughtIn(player, amount) if player in players:
                changes.append(SeatChange(answers, player, amount))
            case events.PlayerLeft(player) if player in players:
                changes.append(SeatChange(answers, player, None))
            case events.WagerSettled(paid) if paid.reason is Reason.PAYMENT:
                changes.append(SeatChange(answers, paid.player, paid.net, paid.wager))
            case events.RoundEnded():
                break
    return changes


def payments_in(history: Sequence[Event]) -> list[Result]:
    results = (event.result for event in history if isinstance(event, events.WagerSettled))
    return [result for result in results if result.reason is Reason.PAYMENT]


def bankroll_changes(history: Sequence[Event], banker: str | None) -> dict[str, Money]:
    changes: dict[str, Money] = {}
    for event in history:
        match event:
            case events.StakePlaced() | events.CashedOut() | events.Withdrew():
                player, change = event.player, -event.amount
            case events.BoughtIn():
                player, change = event.player, event.amount
            case events.WagerSettled(result=result):
                player, change = result.player, result.stake + result.net
                if banker is not None:
                    changes[banker] = changes.get(banker, 0) - result.net
            case _:
                continue
        changes[player] = changes.get(player, 0) + change
    return changes
