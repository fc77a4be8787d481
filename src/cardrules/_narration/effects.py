"""A sentence for each thing that an effect does."""

from typing import TypeAlias

from cardrules import events
from cardrules._narration.scene import Scene
from cardrules._narration.speech import opening
from cardrules._values.language import Language, messages
from cardrules.effects import DealerCard, HandCard, Place, ShoeCard

EffectEvent: TypeAlias = (
    events.CardRevealed
    | events.CardsSwapped
    | events.CardReplaced
    | events.CardDiscarded
    | events.CardInserted
    | events.ShoeReplaced
)

_ORDINALS = messages(
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"
)
_ENDINGS = messages("{number}th", "{number}st", "{number}nd", "{number}rd")
_OF_A_PLAYER = messages(
    "{player}'s {nth} card on {where}",
    "{player}'s {nth} card",
    "your {nth} card on {where}",
    "your {nth} card",
)


def of_effects(scene: Scene, event: EffectEvent) -> str:
    match event:
        case events.CardRevealed(str(player), place, card):
            hand = scene.hand_at(place)
            return scene.about(
                player,
                "{player} sees that {place} is {card}, making {total}.",
                "{player} sees that {place} is {card}.",
                "{player} looks at {place}.",
                "You see that {place} is {card}, making {total}.",
                "You see that {place} is {card}.",
                "You look at {place}.",
                place=_the_card_at(scene, place),
                card=card and scene.language.card(card),
                total=hand and scene.making(hand),
            )
        case events.CardRevealed(_, place, card):
            hand = scene.hand_at(place)
            sentence = scene.say(
                "{place} is {card}, making {total}.",
                "{place} is {card}.",
                place=_the_card_at(scene, place),
                card=scene.language.card(card),
                total=hand and scene.making(hand),
            )
        case events.CardsSwapped(place, other):
            sentence = scene.say(
                "{place} changes places with {other}.",
                place=_the_card_at(scene, place),
                other=_the_card_at(scene, other),
            )
        case events.CardReplaced(place):
            sentence = scene.say(
                "{place}, {card}, is replaced.",
                "{place} is replaced.",
                place=_the_card_at(scene, place),
                card=_taken_away(scene),
            )
        case events.CardDiscarded(place):
            hand = scene.hand_at(place)
            sentence = scene.say(
                "{place}, {card}, is discarded, leaving {total}.",
                "{place}, {card}, is discarded.",
                "{place} is discarded, leaving {total}.",
                "{place} is discarded.",
                place=_the_card_at(scene, place),
                card=_taken_away(scene),
                total=scene.worth(hand) if hand and scene.is_seen(hand) else None,
            )
        case events.CardInserted(place):
            sentence = scene.say("A new card becomes {place}.", place=_the_card_at(scene, place))
        case events.ShoeReplaced():
            return scene.say("The shoe gives way to a new one.")
    holder = scene.owners[place.box] if isinstance(place, HandCard) else scene.banker
    return opening(sentence, None if holder == scene.viewer else holder)


def _taken_away(scene: Scene) -> str | None:
    return scene.language.card(scene.taken_away) if scene.taken_away else None


def _the_card_at(scene: Scene, place: Place) -> str:
    match place:
        case HandCard(box, hand_index, index):
            owner, nth = scene.owners[box], _ordinal(scene.language, index)
            where = scene.hand_name(owner, box, hand_index)
            return scene.about(owner, *_OF_A_PLAYER, nth=nth, where=where)
        case DealerCard(index):
            variants = messages("the dealer's {nth} card") if scene.banker is None else _OF_A_PLAYER
            return scene.about(scene.banker, *variants, nth=_ordinal(scene.language, index))
        case ShoeCard(depth):
            deep = _ordinal(scene.language, depth) if depth else None
            return scene.say("the {nth} card in the shoe", "the next card in the shoe", nth=deep)


def _ordinal(language: Language, index: int) -> str:
    if index < len(_ORDINALS):
        return language.say(_ORDINALS[index])
    tens, units = divmod((index + 1) % 100, 10)
    return language.say(_ENDINGS[units if tens != 1 and units < 4 else 0], number=index + 1)
