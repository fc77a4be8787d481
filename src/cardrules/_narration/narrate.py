"""A sentence for each event."""

from cardrules import events
from cardrules._engine.round.offers import OFFERS
from cardrules._engine.round.turn_context import word_on
from cardrules._engine.state.event_reader import TrackedHand
from cardrules._engine.views.view import View, require_view
from cardrules._narration.effects import of_effects
from cardrules._narration.explain import why
from cardrules._narration.scene import Scene
from cardrules._narration.speech import gain, named, seat_change
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card, Rank
from cardrules._values.money import format_money
from cardrules._values.outcome import Reason
from cardrules._values.wording import counted, listed, printable


def narrate(view: View) -> tuple[str, ...]:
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
    latest = view.last_events
    scene = Scene(view, view.events[: len(view.events) - len(latest)])
    sentences = []
    for event in latest:
        scene.read(event)
        sentence = _of_cards(scene, event) or _of_play(scene, event)
        sentence = sentence or _of_the_bank(scene, event) or seat_change(scene.viewer, event)
        sentence = sentence or of_effects(scene, event)
        sentences.append(printable(f"{sentence or 'Play goes on'}."))
    return tuple(sentences)


def _of_cards(scene: Scene, event: events.Event) -> str | None:
    match event:
        case events.Shuffled(burnt):
            burning = f", with {counted(burnt, 'card')} burnt" if burnt else ""
            return f"The shoe is shuffled{burning}"
        case events.DiscardsReshuffled():
            return "The shoe is empty, so the discards are shuffled"
        case events.CardDealt(box, index, card):
            owner, hand = scene.owners[box], scene.boxes[box][index]
            on = _on(scene.hand_name(owner, box, index))
            return f"{scene.does(owner, 'get')} {_dealt(scene, hand, card)}{on}{scene.making(hand)}"
        case events.DealerCardDealt(card):
            dealt = _dealt(scene, scene.dealer, card)
            return f"{_bank(scene, 'get')} {dealt}{scene.making(scene.dealer)}"
        case events.CardsLookedAt(player, box, cards):
            seen = named(cards) if any(cards) else f"the {'card' if len(cards) == 1 else 'cards'}"
            on, making = _on(scene.hand_name(player, box)), scene.making(scene.boxes[box][0])
            return f"{scene.does(player, 'look')} at {seen}{on}{making}"
        case events.CardsTurnedOver(box, cards):
            return _turning_over(scene, cards, box)
        case events.DrawLookedAt(player, box, index, card):
            seen = named([card]) if card else "the card"
            on, making = (
                _on(scene.hand_name(player, box, index)),
                scene.making(scene.boxes[box][index]),
            )
            return f"{scene.does(player, 'look')} at {seen}{on}{making}"
        case events.DrawsTurnedOver(box, index, cards):
            return _turning_over(scene, cards, box, index)
        case events.CardsSwitched(box, other_box):
            return _switching(scene, box, other_box)
        case events.HandRedrawn(box, cards):
            owner = scene.owners[box]
            return (
                f"{scene.does(owner, 'discard')} {named(cards)}{_on(scene.hand_name(owner, box))}"
            )
        case events.DealerTurnedOver(cards):
            return f"{_bank(scene, 'turn')} over {named(cards)}{scene.making(scene.dealer)}"
        case events.DealerPeeked(natural):
            has = scene.as_the_bank("have") if natural else f"{scene.as_the_bank('do')} not have"
            return f"{_bank(scene, 'peek')}, and {has} {_peeked_for(scene.rules)}"
    return None


def _of_play(scene: Scene, event: events.Event) -> str | None:
    match event:
        case events.StakePlaced(player, box, index, wager, amount, free):
            on = _on(_wager(scene, player, box, index, wager))
            if not free:
                return f"{scene.does(player, 'stake')} {format_money(amount)}{on}"
            own = f", besides paying {format_money(amount)}" if amount else ""
            return f"{scene.does(player, 'get')} a free stake of {format_money(free)}{on}{own}"
        case events.ActionTaken(player, box, index, action, kind):
            on = _on(scene.hand_name(player, box, index))
            if kind is TurnKind.SWITCH:
                on = f" on boxes {box + 1} and {box + 2}"
            return f"{scene.does(player, 'choose')} {_choice(scene.rules, action, kind)}{on}"
        case events.HandSplit(box, _):
            owner, hands = scene.owners[box], len(scene.boxes[box])
            return f"{scene.does(owner, 'play')} {hands} hands{_on(scene.hand_name(owner, box))}"
        case events.WagerSettled(result) if result.reason is Reason.PAYMENT:
            verb, amount = "pay" if result.net < 0 else "get", max(result.net, -result.net)
            name = scene.rules.term(result.wager)
            return f"{scene.does(result.player, verb)} {format_money(amount)} for {name}"
        case events.WagerSettled(result):
            on = _on(_wager(scene, result.player, result.box, result.hand_index, result.wager))
            return f"{gain(scene.viewer, result)}{on}: {why(scene, result)}"
        case events.CashedOut(player, amount) if scene.cash_outs[player] > 1:
            change = f"{format_money(max(amount, -amount))} {'less' if amount < 0 else 'more'}"
            return f"{scene.does(player, 'take')} {change} away from the table"
        case events.RoundStarted():
            return "A new round begins"
        case events.RoundEnded(void):
            return "The cards have run out, and the round is void" if void else "The round is over"
    return None


def _of_the_bank(scene: Scene, event: events.Event) -> str | None:
    term = scene.rules.term
    match event:
        case events.BankerActed(player, Action.ACCEPT, int(box)):
            rival = scene.hand_name(player, box)
            return f"{scene.does(player, 'choose')} to {term('compare')} with {rival}"
        case events.BankerActed(player, action, _):
            return f"{scene.does(player, 'choose')} to {term(action)}"
        case events.BankOutOfCards():
            return f"No card is left, so {scene.bank_does('have')} to {term(Action.STAND)}"
        case events.BankPassed(before, after):
            return f"The bank passes from {_holder(scene, before)} to {_holder(scene, after)}"
    return None


def _dealt(scene: Scene, hand: TrackedHand, card: Card | None) -> str:
    """A card that is dealt face down may be one that an effect has shown."""
    known = scene.cards_of(hand)[-1]
    return f"{named([known])} face down" if known and not card else named([card])


def _bank(scene: Scene, verb: str) -> str:
    return scene.bank_does(verb, opening=True)


def _holder(scene: Scene, banker: str | None) -> str:
    if banker is None:
        return "the house"
    return "you" if banker == scene.viewer else banker


def _peeked_for(rules: TableRules) -> str:
    """The natural, and two aces where they are one and have a name of their own."""
    aces = (each for each in rules.ranking if each.dealer_too and each.ranks == (Rank.ACE,) * 2)
    others = aces if rules.two_aces_total == rules.target else ()
    return listed([*map(rules.term, others), rules.term("natural")])


def _choice(rules: TableRules, action: Action, kind: TurnKind) -> str:
    if action is Action.DECLINE:
        return f"not to {word_on(rules, kind, OFFERS[kind].action)}"
    return f"to {word_on(rules, kind, action)}"


def _switching(scene: Scene, *boxes: int) -> str:
    hands, owner = [scene.boxes[box][0] for box in boxes], scene.owners[boxes[0]]
    moved = [scene.cards_of(hand)[1] for hand in hands]
    if not all(moved):
        return f"{scene.does(owner, 'exchange')} the second cards"
    made = (f"{scene.worth(hand)} on box {box + 1}" for box, hand in zip(boxes, hands, strict=True))
    return f"{scene.does(owner, 'exchange')} {named(moved[::-1])}, making {listed(made, 'and')}"


def _turning_over(scene: Scene, cards: tuple[Card, ...], box: int, index: int | None = None) -> str:
    owner, hand = scene.owners[box], scene.boxes[box][index or 0]
    making = "" if hand.face_down else scene.making(hand)  # The rest is about to be turned over.
    on = _on(scene.hand_name(owner, box, index))
    return f"{scene.does(owner, 'turn')} over {named(cards)}{on}{making}"


def _wager(scene: Scene, player: str, box: int, hand_index: int, wager: str) -> str:
    if wager == MAIN:
        return scene.hand_name(player, box, hand_index)
    name = "insurance" if wager == INSURANCE else scene.rules.term(wager)
    place = scene.hand_name(player, box)
    return f"{name} for {place}" if place else name


def _on(place: str) -> str:
    return f" on {place}" if place else ""
