"""A sentence for each thing that an effect does."""

from cardrules import events
from cardrules._narration.scene import Scene
from cardrules._narration.speech import named
from cardrules._values.cards import Card
from cardrules._values.wording import capitalised
from cardrules.effects import DealerCard, HandCard, Place, ShoeCard

_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"


def of_effects(scene: Scene, event: events.Event) -> str | None:
    match event:
        case events.CardRevealed(str(player), place, None):
            return f"{scene.does(player, 'look')} at {_the_card_at(scene, place)}"
        case events.CardRevealed(player, place, card):
            hand = scene.hand_at(place)
            it_is = f"is {named([card])}{scene.making(hand) if hand else ''}"
            if player is None:
                return f"{_opening(scene, place)} {it_is}"
            return f"{scene.does(player, 'see')} that {_the_card_at(scene, place)} {it_is}"
        case events.CardsSwapped(one, other):
            return f"{_opening(scene, one)} changes places with {_the_card_at(scene, other)}"
        case events.CardReplaced(place):
            return f"{_opening(scene, place)}{_aside(scene.taken_away)} is replaced"
        case events.CardDiscarded(place):
            hand = scene.hand_at(place)
            left = f", leaving {scene.worth(hand)}" if hand and all(scene.cards_of(hand)) else ""
            return f"{_opening(scene, place)}{_aside(scene.taken_away)} is discarded{left}"
        case events.CardInserted(place):
            return f"A new card becomes {_the_card_at(scene, place)}"
        case events.ShoeReplaced():
            return "The shoe gives way to a new one"
    return None


def _aside(card: Card | None) -> str:
    return f", {named([card])}," if card else ""


def _opening(scene: Scene, place: Place) -> str:
    """A player's name keeps its letter case."""
    holder = scene.owners[place.box] if isinstance(place, HandCard) else scene.banker
    has_no_name = isinstance(place, ShoeCard) or holder in (None, scene.viewer)
    words = _the_card_at(scene, place)
    return capitalised(words) if has_no_name else words


def _the_card_at(scene: Scene, place: Place) -> str:
    match place:
        case HandCard(box, hand_index, index):
            owner = scene.owners[box]
            where = scene.hand_name(owner, box, hand_index)
            return f"{scene.whose(owner)} {_ordinal(index)} card{where and f' on {where}'}"
        case DealerCard(index):
            return f"{scene.dealers} {_ordinal(index)} card"
        case ShoeCard(depth):
            return f"the {_ordinal(depth) if depth else 'next'} card in the shoe"


def _ordinal(index: int) -> str:
    if index < len(_ORDINALS):
        return _ORDINALS[index]
    number = index + 1
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number // 10 % 10 == 1 else number % 10, "th")
    return f"{number}{ending}"
