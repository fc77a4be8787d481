"""What the picture and the terminal both show of custom cards and effects, from a view alone."""

from typing import NamedTuple, TypeAlias

from cardrules import Card, Rank, TableRules, View, events, format_total
from cardrules._values.wording import listed
from cardrules.effects import DealerCard, HandCard, Place

Places: TypeAlias = tuple[int, ...]
"""Of cards within a hand."""


class Glimpsed(NamedTuple):
    """The cards that the viewer knows, though they lie face down in someone else's hand."""

    dealer: Places
    boxes: list[list[Places]]


def rules_of_round(view: View) -> TableRules:
    """The rules by which the cards on the table were played, which may since have changed."""
    changes = (event.before for event in view.events if isinstance(event, events.RulesChanged))
    return next(changes, view.rules) if view.boxes else view.rules


def what_it_counts(rules: TableRules, card: Card) -> list[str]:
    as_its_face = any(each.card == card and each.points is None for each in rules.custom_cards)
    if as_its_face and card.rank is Rank.ACE and rules.ace_points:
        return ["as an ace"]
    return [format_total(rules, value) for value in rules.points_of(card)]


def counts_in_words(rules: TableRules, card: Card) -> str:
    return f"counts {listed(what_it_counts(rules, card))}"


def boxes_changed(view: View) -> set[int]:
    """Those whose cards an effect has changed."""
    places: list[Place] = []
    for event in view.events:
        match event:
            case events.CardsSwapped(one, other):
                places += one, other
            case events.CardReplaced(place) | events.CardDiscarded(place):
                places.append(place)
    return {place.box for place in places if isinstance(place, HandCard)}


def glimpsed_in(view: View) -> Glimpsed:
    dealer, boxes = _lying_face_down(view)
    return Glimpsed(
        _known(view.dealer.cards, dealer),
        [
            [
                () if box.owner == view.player else _known(hand.cards, lying)
                for hand, lying in zip(box.hands, hands, strict=True)
            ]
            for box, hands in zip(view.boxes, boxes, strict=True)
        ],
    )


def _known(cards: tuple[Card | None, ...], face_down: list[bool]) -> Places:
    return tuple(place for place, is_down in enumerate(face_down) if is_down and cards[place])


def _lying_face_down(view: View) -> tuple[list[bool], list[list[list[bool]]]]:
    """A flag for each of the dealer's cards, and for each card of each hand of each box."""
    dealer: list[bool] = []
    boxes: list[list[list[bool]]] = [[[]] for _ in view.boxes]
    for event in view.events:
        match event:
            case events.DealerCardDealt(card):
                dealer.append(card is None)
            case events.DealerTurnedOver():
                dealer = [False] * len(dealer)
            case events.CardDiscarded(DealerCard(index)):
                del dealer[index]
            case events.CardDealt(box, hand, card):
                boxes[box][hand].append(card is None)
            case events.CardsTurnedOver(box, cards):
                boxes[box][0][: len(cards)] = [False] * len(cards)
            case events.DrawsTurnedOver(box, hand):
                boxes[box][hand] = [False] * len(boxes[box][hand])
            case events.CardDiscarded(HandCard(box, hand, index)):
                del boxes[box][hand][index]
            case events.HandSplit(box, hand):
                boxes[box].insert(hand + 1, [boxes[box][hand].pop()])
            case events.HandRedrawn(box):
                boxes[box] = [[]]
    return dealer, boxes
