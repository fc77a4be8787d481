"""What can be told about a round from its events alone."""

from collections.abc import Sequence
from typing import TypeAlias

from attrs import Factory, define

from cardrules import Card, Money, Table, View, events
from cardrules.events import Event
from cardrules.testing._layout import Answer, SeatChange

Row: TypeAlias = list[Card | None]


@define
class Picture:
    """The cards of each hand of each box, and the dealer's. A card that is hidden is ``None``."""

    boxes: list[list[Row]] = Factory(list)
    dealer: Row = Factory(list)

    @property
    def cards(self) -> list[Card]:
        rows = [self.dealer, *(hand for box in self.boxes for hand in box)]
        return [card for row in rows for card in row if card]

    def __str__(self) -> str:
        boxes = [" | ".join(map(spelt, box)) for box in self.boxes]
        return f"boxes {boxes} and dealer {spelt(self.dealer)!r}"


def spelt(cards: Sequence[Card | None]) -> str:
    return " ".join(str(card or "??") for card in cards)


def picture_of(table: Table | View) -> Picture:
    boxes: list[list[Row]] = [[list(hand.cards) for hand in box.hands] for box in table.boxes]
    return Picture(boxes, list(table.dealer.cards))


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
            case events.HandSplit():
                hands = boxes[event.box]
                hands.insert(event.hand_index + 1, [hands[event.hand_index].pop()])
    return picture


def cards_in_order(table: Table) -> list[Card]:
    """This round's cards in the order in which they left the shoe."""
    story = table.events
    dealer = list(table.dealer.cards)
    dealt = table.rules.cards_dealt
    face_down = {box: list(held.hands[0].cards[:dealt]) for box, held in enumerate(table.boxes)}
    face_down |= {e.box: list(e.cards) for e in story if isinstance(e, events.CardsTurnedOver)}
    for event in story:
        if isinstance(event, events.DrawLookedAt) and event.card:
            face_down[event.box].append(event.card)
    cards = []
    for event in story:
        if isinstance(event, events.CardDealt):
            cards.append(event.card or face_down[event.box].pop(0))
        elif isinstance(event, events.DealerCardDealt):
            cards.append(dealer.pop(0))
    return cards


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
