"""Which offer an owner answered. The event says only ``ACCEPT`` or ``DECLINE``."""

from collections.abc import Sequence

from cardrules import events
from cardrules._engine.views.view import View
from cardrules._narration.scene import Scene
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Rank

_BEFORE_THE_PEEK = TurnKind.EARLY_SURRENDER, TurnKind.INSURANCE


def offer_answered(view: View, scene: Scene, place: int) -> TurnKind | None:
    """The raise, switch or redraw, if the event at this place is known to answer one."""
    rules, story = scene.rules, view.events
    answer, later = story[place], story[place + 1 :]
    if not isinstance(answer, events.ActionTaken) or answer.player != scene.owners[answer.box]:
        return None
    if answer.action not in (Action.ACCEPT, Action.DECLINE):
        return None
    accepted = answer.action is Action.ACCEPT
    if len(scene.first_two[answer.box]) == 1:
        other_offers = rules.cards_dealt == 1 and (rules.insurance or rules.surrender == "early")
        return TurnKind.RAISE if rules.max_raise and (accepted or not other_offers) else None
    if accepted:
        return TurnKind.SWITCH if isinstance(later[0], events.CardsSwitched) else TurnKind.REDRAW
    if _may_be_before_play(view, scene, place):
        return None
    starts_a_pair = rules.switch_second_cards and answer.box % 2 == 0
    if starts_a_pair and not _has_answered(story[:place], answer.box):
        return TurnKind.SWITCH
    return TurnKind.REDRAW if rules.redraw_on else None


def _may_be_before_play(view: View, scene: Scene, place: int) -> bool:
    """Whether it could be insurance or an early surrender that was declined."""
    peeks = [at for at, event in enumerate(view.events) if isinstance(event, events.DealerPeeked)]
    if peeks:
        return place < peeks[0]
    face_up = scene.cards_of(scene.dealer)[: len(scene.dealer.places) - scene.dealer_face_down]
    ace_shows = any(card and card.rank is Rank.ACE for card in face_up)
    still_asking = view.turn is not None and view.turn.kind in _BEFORE_THE_PEEK
    return still_asking or (scene.rules.insurance and ace_shows)


def _has_answered(earlier: Sequence[events.Event], box: int) -> bool:
    """Whether this box was asked anything since its last card and any peek."""
    for event in reversed(earlier):
        match event:
            case events.ActionTaken() if event.box == box:
                return True
            case events.CardDealt() if event.box == box:
                break
            case events.DealerPeeked():
                break
    return False
