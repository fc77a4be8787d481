"""A sentence for each event."""

from collections.abc import Sequence

from cardrules import events
from cardrules._engine.round.offers import OFFERS
from cardrules._engine.round.turn_context import word_on
from cardrules._engine.state.event_reader import TrackedHand
from cardrules._engine.views.view import View, require_view
from cardrules._language import LanguageLike, language_of, messages
from cardrules._narration.effects import of_effects
from cardrules._narration.explain import why
from cardrules._narration.scene import Scene
from cardrules._narration.speech import gain, seat_change, staking
from cardrules._rules.side_bet import MAIN
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card, Rank
from cardrules._values.money import Money, format_money
from cardrules._values.outcome import Reason
from cardrules._values.wording import printable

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
_CHOOSES = messages(
    "{player} chooses to {action} on {where}.",
    "{player} chooses to {action}.",
    "You choose to {action} on {where}.",
    "You choose to {action}.",
)
_DECLINES = messages(
    "{player} chooses not to {action} on {where}.",
    "{player} chooses not to {action}.",
    "You choose not to {action} on {where}.",
    "You choose not to {action}.",
)


def narrate(view: View, language: LanguageLike = "en") -> tuple[str, ...]:
    """One sentence for each of ``view.last_events``, in the table's own words.

    Zip the two to leave some out, or to pace or colour them. The viewer is "you", so narrate a
    spectator's view for a whole room. The sentences are plain text on one line, to be escaped like
    any other on a web page, and they may be reworded in later releases.

    >>> from cardrules import PONTOON, Shoe, deal, new_table, play, view_of
    >>> table = deal(new_table(PONTOON, shoe=Shoe.stacked("KS 2H 4D 3C 9H")), {"ann": 10})
    >>> for sentence in narrate(view_of(play(table, "twist"), "ann"))[:3]:
    ...     print(sentence)
    You choose to twist.
    You get the nine of hearts, making 23.
    You lose 10: the hand busts with 23.
    """
    require_view(view)
    first = view._last_events_from
    scene = Scene(view, view.events[:first], language_of(language))
    sentences = []
    for at, event in enumerate(view.events[first:], first):
        scene.follow(event)
        sentence = _of_cards(scene, event) or _of_play(scene, event) or _of_the_bank(scene, event)
        sentence = sentence or _late_payment(scene, event, view.events[:at])
        sentence = sentence or seat_change(scene, event) or of_effects(scene, event)
        sentences.append(printable(sentence or scene.say("Play goes on.")))
    return tuple(sentences)


def _of_cards(scene: Scene, event: events.Event) -> str | None:
    match event:
        case events.CardDealt(box, index, card):
            owner, hand = scene.owners[box], scene.boxes[box][index]
            where, cards = scene.hand_name(owner, box, index), _dealt(scene, hand, card)
            return scene.about(owner, *_GETS, cards=cards, where=where, total=scene.making(hand))
        case events.DealerCardDealt(card):
            cards, total = _dealt(scene, scene.dealer, card), scene.making(scene.dealer)
            variants = _DEALER_GETS if scene.banker is None else _GETS
            return scene.about(scene.banker, *variants, cards=cards, total=total)
        case events.DealerTurnedOver(turned):
            cards, total = scene.language.cards(turned), scene.making(scene.dealer)
            variants = _DEALER_TURNS_OVER if scene.banker is None else _TURNS_OVER
            return scene.about(scene.banker, *variants, cards=cards, total=total)
        case events.CardsLookedAt(player, box, seen):
            return _looking(scene, player, seen, box)
        case events.DrawLookedAt(player, box, index, card):
            return _looking(scene, player, (card,), box, index)
        case events.CardsTurnedOver(box, turned):
            return _turning_over(scene, turned, box)
        case events.DrawsTurnedOver(box, index, turned):
            return _turning_over(scene, turned, box, index)
        case events.CardsSwitched(box, other_box):
            return _switching(scene, box, other_box)
        case events.HandRedrawn(box, discards):
            return scene.about(
                owner := scene.owners[box],
                "{player} discards {cards} on {where}.",
                "{player} discards {cards}.",
                "You discard {cards} on {where}.",
                "You discard {cards}.",
                cards=scene.language.cards(discards),
                where=scene.hand_name(owner, box),
            )
        case events.Shuffled(burnt):
            return scene.say(
                (
                    "The shoe is shuffled, with {count} card burnt.",
                    "The shoe is shuffled, with {count} cards burnt.",
                ),
                "The shoe is shuffled.",
                count=burnt or None,
            )
        case events.DiscardsReshuffled():
            return scene.say("The shoe is empty, so the discards are shuffled.")
    return None


def _of_play(scene: Scene, event: events.Event) -> str | None:
    match event:
        case events.StakePlaced(player, box, index, name, amount, free):
            wager = _wager(scene, player, box, index, name)
            if free:
                return _free_stake(scene, player, free, amount, wager)
            return staking(scene, player, amount, wager)
        case events.ActionTaken(player, box, index, action, kind):
            where, variants = scene.hand_name(player, box, index), _CHOOSES
            if kind is TurnKind.SWITCH:
                where = scene.say("boxes {box} and {next_box}", box=box + 1, next_box=box + 2)
            if action is Action.DECLINE:
                action, variants = OFFERS[kind].action, _DECLINES
            word = word_on(scene.rules, kind, action, scene.language)
            return scene.about(player, *variants, action=word, where=where)
        case events.WagerSettled(result) if result.reason is Reason.PAYMENT:
            return _payment(scene, result.player, result.net, scene.term(result.wager))
        case events.WagerSettled(result):
            wager = _wager(scene, result.player, result.box, result.hand_index, result.wager)
            return gain(scene, result, wager, why(scene, result))
        case events.RoundStarted():
            return scene.say("A new round begins.")
        case events.RoundEnded(void=False):
            return scene.say("The round is over.")
        case events.RoundEnded():
            return scene.say("The cards have run out, and the round is void.")
        case events.HandSplit(box, _):
            return scene.about(
                owner := scene.owners[box],
                "{player} plays {count} hands on {where}.",
                "{player} plays {count} hands.",
                "You play {count} hands on {where}.",
                "You play {count} hands.",
                count=len(scene.boxes[box]),
                where=scene.hand_name(owner, box),
            )
    return None


def _of_the_bank(scene: Scene, event: events.Event) -> str | None:
    match event:
        case events.DealerPeeked(natural=True):
            return scene.about_the_bank(
                "The dealer peeks, and has {hand}.",
                "{player} peeks, and has {hand}.",
                "You peek, and have {hand}.",
                hand=_peeked_for(scene),
            )
        case events.DealerPeeked():
            return scene.about_the_bank(
                "The dealer peeks, and does not have {hand}.",
                "{player} peeks, and does not have {hand}.",
                "You peek, and do not have {hand}.",
                hand=_peeked_for(scene),
            )
        case events.BankerActed(player, Action.ACCEPT, int(box)):
            return scene.about(
                player,
                "{player} chooses to {action} with {where}.",
                "You choose to {action} with {where}.",
                action=scene.term("compare"),
                where=scene.hand_name(player, box),
            )
        case events.BankerActed(player, action, _):
            return scene.about(player, *_CHOOSES, action=scene.term(action))
        case events.BankOutOfCards():
            return scene.about_the_bank(
                "No card is left, so the dealer has to {action}.",
                "No card is left, so {player} has to {action}.",
                "No card is left, so you have to {action}.",
                action=scene.term(Action.STAND),
            )
        case events.BankPassed(before, after):
            return _passing_the_bank(scene, before, after)
    return None


def _dealt(scene: Scene, hand: TrackedHand, card: Card | None) -> str:
    """A card that is dealt face down may be one that an effect has shown."""
    if card is None and (known := scene.cards_of(hand)[-1]):
        return scene.say("{card} face down", card=scene.language.card(known))
    return scene.language.card(card)


def _looking(
    scene: Scene, player: str, seen: tuple[Card | None, ...], box: int, index: int | None = None
) -> str:
    cards = scene.language.cards(seen)
    if not any(seen):
        cards = scene.say("the cards") if seen[1:] else scene.say("the card")
    where, total = scene.hand_name(player, box, index), scene.making(scene.boxes[box][index or 0])
    return scene.about(player, *_LOOKS_AT, cards=cards, where=where, total=total)


def _turning_over(scene: Scene, turned: Sequence[Card], box: int, index: int | None = None) -> str:
    owner, hand = scene.owners[box], scene.boxes[box][index or 0]
    total = None if hand.face_down else scene.making(hand)  # The rest is about to be turned over.
    cards, where = scene.language.cards(turned), scene.hand_name(owner, box, index)
    return scene.about(owner, *_TURNS_OVER, cards=cards, where=where, total=total)


def _switching(scene: Scene, box: int, next_box: int) -> str:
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


def _wager(scene: Scene, player: str, box: int, hand_index: int, name: str) -> str | None:
    if name == MAIN:
        return scene.hand_name(player, box, hand_index)
    wager, where = scene.term(name), scene.hand_name(player, box)
    return scene.say("{wager} for {where}", wager=wager, where=where) if where else wager


def _free_stake(scene: Scene, player: str, free: Money, own: Money, wager: str | None) -> str:
    return scene.about(
        player,
        "{player} gets a free stake of {free} on {wager}, besides paying {amount}.",
        "{player} gets a free stake of {free} on {wager}.",
        "{player} gets a free stake of {free}, besides paying {amount}.",
        "{player} gets a free stake of {free}.",
        "You get a free stake of {free} on {wager}, besides paying {amount}.",
        "You get a free stake of {free} on {wager}.",
        "You get a free stake of {free}, besides paying {amount}.",
        "You get a free stake of {free}.",
        free=format_money(free),
        amount=format_money(own) if own else None,
        wager=wager,
    )


def _payment(scene: Scene, player: str, net: Money, name: str) -> str:
    variants = messages("{player} gets {amount} for {name}.", "You get {amount} for {name}.")
    if net < 0:
        variants = messages("{player} pays {amount} for {name}.", "You pay {amount} for {name}.")
    return scene.about(player, *variants, amount=format_money(max(net, -net)), name=name)


def _late_payment(scene: Scene, event: events.Event, earlier: Sequence[events.Event]) -> str | None:
    """A player who has been cashed out, and has not come back, does not leave a second time."""
    if not isinstance(event, events.CashedOut) or not _has_left(event.player, earlier):
        return None
    variants = messages(
        "{player} takes {amount} more away from the table.",
        "You take {amount} more away from the table.",
    )
    if event.amount < 0:
        variants = messages(
            "{player} takes {amount} less away from the table.",
            "You take {amount} less away from the table.",
        )
    amount = format_money(max(event.amount, -event.amount))
    return scene.about(event.player, *variants, amount=amount)


def _has_left(player: str, earlier: Sequence[events.Event]) -> bool:
    for event in reversed(earlier):
        match event:
            case events.CashedOut(name) | events.BoughtIn(name) | events.BankPassed(_, name):
                if name == player:
                    return isinstance(event, events.CashedOut)
    return False


def _passing_the_bank(scene: Scene, before: str | None, after: str | None) -> str:
    if before is None:
        return scene.about(
            after,
            "The bank passes from the house to {player}.",
            "The bank passes from the house to you.",
        )
    if after is None:
        return scene.about(
            before,
            "The bank passes from {player} to the house.",
            "The bank passes from you to the house.",
        )
    return scene.about(
        before,
        "The bank passes from {player} to {other}.",
        "The bank passes from {player} to you.",
        "The bank passes from you to {other}.",
        other=None if after == scene.viewer else after,
    )


def _peeked_for(scene: Scene) -> str:
    """The natural, and two aces where they are one and have a name of their own."""
    rules = scene.rules
    aces = (each for each in rules.ranking if each.dealer_too and each.ranks == (Rank.ACE,) * 2)
    others = aces if rules.two_aces_total == rules.target else ()
    return scene.language.any_of([*map(scene.term, others), scene.term("natural")])
