"""What can be told about a round from its events alone."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from attrs import Factory, define

from cardrules import Bet, Card, Money, Table, View, events
from cardrules.events import Event
from cardrules.testing._referee.layout import Answer, SeatChange

T = TypeVar("T")
Row: TypeAlias = list[Card | None]


@define
class Picture:
    """The cards of each hand of each box, and the dealer's. A card that is hidden is ``None``."""

    boxes: list[list[Row]] = Factory(list)
    dealer: Row = Factory(list)
    discards: list[Card] = Factory(list)
    """What the boxes gave up in redraws."""

    @property
    def cards(self) -> list[Card]:
        rows = [self.dealer, *(hand for box in self.boxes for hand in box)]
        return [card for row in rows for card in row if card] + self.discards

    def __str__(self) -> str:
        boxes = [" | ".join(map(spelt, box)) for box in self.boxes]
        discards = f", discards {spelt(self.discards)!r}" if self.discards else ""
        return f"boxes {boxes}{discards} and dealer {spelt(self.dealer)!r}"


def spelt(cards: Sequence[Card | None]) -> str:
    return " ".join(str(card or "??") for card in cards)


def viewer_of(view: View) -> str:
    return "a spectator" if view.player is None else repr(view.player)


def picture_of(table: Table | View) -> Picture:
    boxes: list[list[Row]] = [[list(hand.cards) for hand in box.hands] for box in table.boxes]
    redraws = [event for event in table.events if isinstance(event, events.HandRedrawn)]
    return Picture(boxes, list(table.dealer.cards), [card for it in redraws for card in it.cards])


def bets_placed(table: Table) -> list[Bet]:
    """The round's bets as they were given to ``deal``."""
    return [box.bet for box in table.boxes[:: table.rules.boxes_per_bet]]


def picture_from(story: Sequence[Event]) -> Picture:
    """What a screen that only followed the events would show."""
    picture = Picture()
    boxes = picture.boxes
    face_down_draws: dict[tuple[int, int], list[int]] = {}
    for event in story:
        match event:
            case events.StakePlaced() if event.box == len(boxes):
                boxes.append([[]])
            case events.CardDealt():
                boxes[event.box][event.hand_index].append(event.card)
            case events.DealerCardDealt():
                picture.dealer.append(event.card)
            case events.CardsLookedAt() | events.CardsTurnedOver():
                boxes[event.box][0][: len(event.cards)] = event.cards
            case events.DrawLookedAt(_, box, index, card):
                boxes[box][index][-1] = card
                face_down_draws.setdefault((box, index), []).append(len(boxes[box][index]) - 1)
            case events.DrawsTurnedOver(box, index, cards):
                for place, card in zip(face_down_draws.pop((box, index), []), cards, strict=False):
                    boxes[box][index][place] = card
            case events.DealerTurnedOver():
                turned = iter(event.cards)
                picture.dealer = [card or next(turned, None) for card in picture.dealer]
            case events.HandRedrawn():
                picture.discards += filter(None, boxes[event.box][0])
        _move_cards(boxes, event)
    return picture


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
    places: list[list[list[int]]] = [[[]] for _ in table.boxes]
    found: dict[int, Card] = {}
    dealer = iter(table.dealer.cards)
    for event in table.events:
        match event:
            case events.CardDealt(box, index, card):
                places[box][index].append(len(cards))
                cards.append(card)
            case events.DealerCardDealt():
                cards.append(next(dealer))
            case events.HandRedrawn(box, discarded):
                found.update(zip(places[box][0], discarded, strict=False))
        _move_cards(places, event)
    for of_the_box, lying in zip(places, table.boxes, strict=True):
        for of_the_hand, hand in zip(of_the_box, lying.hands, strict=False):
            found.update(zip(of_the_hand, hand.cards, strict=False))
    return [card or found[place] for place, card in enumerate(cards)]


def answers_in(story: Sequence[Event]) -> list[Answer]:
    """Each decision, with what it took from the bankroll."""
    answers: list[Answer] = []
    for event in story:
        if isinstance(event, events.ActionTaken):
            answers.append(Answer(event.action, 0))
        elif isinstance(event, events.BankerActed):
            answers.append(Answer(event.action, 0, event.box))
        elif isinstance(event, events.StakePlaced) and answers:
            answers[-1] = Answer(answers[-1].action, answers[-1].staked + event.amount)
    return answers


def seat_changes_in(story: Sequence[Event], players: Sequence[str]) -> list[SeatChange]:
    """What these players did about their seats before the round ended."""
    changes, answers = [], 0
    for event in story:
        match event:
            case events.ActionTaken() | events.BankerActed():
                answers += 1
            case events.BoughtIn(player, amount) if player in players:
                changes.append(SeatChange(answers, player, amount))
            case events.PlayerLeft(player) if player in players:
                changes.append(SeatChange(answers, player, None))
            case events.RoundEnded():
                break
    return changes


def banker_of(table: Table) -> str | None:
    """Who banked the round that is on the table. The bank may have passed since."""
    passes = (event for event in table.events if isinstance(event, events.BankPassed))
    return next((event.before for event in passes), table.banker)


def bankroll_changes(story: Sequence[Event], banker: str | None) -> dict[str, Money]:
    changes: dict[str, Money] = {}
    for event in story:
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
