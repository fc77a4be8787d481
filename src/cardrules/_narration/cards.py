"""A sentence for each way in which cards are dealt, shown and exchanged."""

from cardrules import events
from cardrules._engine.state.event_reader import TrackedHand
from cardrules._narration.scene import Scene
from cardrules._values.cards import Card
from cardrules._values.language import messages

_GETS = messages(
    "{player} gets {cards} on {where}, making {total}.",
    "{player} gets {cards} on {where}.",
    "{player} gets {cards}, making {total}.",
    "{player} gets {cards}.",
    "You get {cards} on {where}, making {total}.",
    "You get {cards} on {where}.",
    "You get {cards}, making {total}.",
    "You get {cards}.",
)
_LOOKS_AT = messages(
    "{player} looks at {cards} on {where}, making {total}.",
    "{player} looks at {cards} on {where}.",
    "{player} looks at {cards}, making {total}.",
    "{player} looks at {cards}.",
    "You look at {cards} on {where}, making {total}.",
    "You look at {cards} on {where}.",
    "You look at {cards}, making {total}.",
    "You look at {cards}.",
)
_TURNS_OVER = messages(
    "{player} turns over {cards} on {where}, making {total}.",
    "{player} turns over {cards} on {where}.",
    "{player} turns over {cards}, making {total}.",
    "{player} turns over {cards}.",
    "You turn over {cards} on {where}, making {total}.",
    "You turn over {cards} on {where}.",
    "You turn over {cards}, making {total}.",
    "You turn over {cards}.",
)
_DEALER_GETS = messages("The dealer gets {cards}, making {total}.", "The dealer gets {cards}.")
_DEALER_TURNS_OVER = messages(
    "The dealer turns over {cards}, making {total}.", "The dealer turns over {cards}."
)


def shuffled(scene: Scene, event: events.Shuffled | events.DiscardsReshuffled) -> str:
    if isinstance(event, events.DiscardsReshuffled):
        return scene.say("The shoe is empty, so the discards are shuffled.")
    return scene.say(
        (
            "The shoe is shuffled, with {count} card burnt.",
            "The shoe is shuffled, with {count} cards burnt.",
        ),
        "The shoe is shuffled.",
        count=event.burnt or None,
    )


def dealt(scene: Scene, event: events.CardDealt) -> str:
    owner, hand = scene.owners[event.box], scene.boxes[event.box][event.hand_index]
    cards, where = (
        _last_card(scene, hand, event.card),
        scene.hand_name(owner, event.box, event.hand_index),
    )
    return scene.about(owner, *_GETS, cards=cards, where=where, total=scene.making(hand))


def dealt_to_the_bank(scene: Scene, event: events.DealerCardDealt) -> str:
    cards, total = _last_card(scene, scene.dealer, event.card), scene.making(scene.dealer)
    variants = _DEALER_GETS if scene.banker is None else _GETS
    return scene.about(scene.banker, *variants, cards=cards, total=total)


def _last_card(scene: Scene, hand: TrackedHand, card: Card | None) -> str:
    """A card that is dealt face down may be one that an effect has shown."""
    if card is None and (known := scene.cards_of(hand)[-1]):
        return scene.say("{card} face down", card=scene.language.card(known))
    return scene.language.card(card)


def looked_at(scene: Scene, event: events.CardsLookedAt | events.DrawLookedAt) -> str:
    if isinstance(event, events.CardsLookedAt):
        seen, index = event.cards, None
    else:
        seen, index = (event.card,), event.hand_index
    cards = scene.language.cards(seen)
    if not any(seen):
        cards = scene.say("the cards") if seen[1:] else scene.say("the card")
    where, hand = (
        scene.hand_name(event.player, event.box, index),
        scene.boxes[event.box][index or 0],
    )
    return scene.about(event.player, *_LOOKS_AT, cards=cards, where=where, total=scene.making(hand))


def turned_over(scene: Scene, event: events.CardsTurnedOver | events.DrawsTurnedOver) -> str:
    index = event.hand_index if isinstance(event, events.DrawsTurnedOver) else None
    owner, hand = scene.owners[event.box], scene.boxes[event.box][index or 0]
    total = None if hand.face_down else scene.making(hand)  # The rest is about to be turned over.
    cards, where = scene.language.cards(event.cards), scene.hand_name(owner, event.box, index)
    return scene.about(owner, *_TURNS_OVER, cards=cards, where=where, total=total)


def turned_over_by_the_bank(scene: Scene, event: events.DealerTurnedOver) -> str:
    cards, total = scene.language.cards(event.cards), scene.making(scene.dealer)
    variants = _DEALER_TURNS_OVER if scene.banker is None else _TURNS_OVER
    return scene.about(scene.banker, *variants, cards=cards, total=total)


def split(scene: Scene, event: events.HandSplit) -> str:
    return scene.about(
        owner := scene.owners[event.box],
        "{player} plays {count} hands on {where}.",
        "{player} plays {count} hands.",
        "You play {count} hands on {where}.",
        "You play {count} hands.",
        count=len(scene.boxes[event.box]),
        where=scene.hand_name(owner, event.box),
    )


def redrawn(scene: Scene, event: events.HandRedrawn) -> str:
    return scene.about(
        owner := scene.owners[event.box],
        "{player} discards {cards} on {where}.",
        "{player} discards {cards}.",
        "You discard {cards} on {where}.",
        "You discard {cards}.",
        cards=scene.language.cards(event.cards),
        where=scene.hand_name(owner, event.box),
    )


def switched(scene: Scene, event: events.CardsSwitched) -> str:
    box, next_box = event.box, event.other_box
    one, other = scene.boxes[box][0], scene.boxes[next_box][0]
    moved = scene.cards_of(other)[1], scene.cards_of(one)[1]
    return scene.about(
        scene.owners[box],
        "{player} exchanges {cards}, making {total} on box {box} and {other} on box {next_box}.",
        "{player} exchanges the second cards.",
        "You exchange {cards}, making {total} on box {box} and {other} on box {next_box}.",
        "You exchange the second cards.",
        cards=scene.language.cards(moved) if all(moved) else None,
        total=scene.worth(one),
        other=scene.worth(other),
        box=box + 1,
        next_box=next_box + 1,
    )
