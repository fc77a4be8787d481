"""A sentence for each event."""

from collections.abc import Callable
from typing import Any, get_args

from cardrules import events
from cardrules._engine.views.view import View, require_view
from cardrules._narration import cards, play
from cardrules._narration.effects import EffectEvent, of_effects
from cardrules._narration.scene import Scene
from cardrules._narration.speech import SeatEvent, seat_change
from cardrules._values.language import LanguageLike, language_of
from cardrules._values.wording import printable

_SENTENCES: dict[type, Callable[[Scene, Any], str]] = {
    **dict.fromkeys(get_args(EffectEvent), of_effects),
    **dict.fromkeys(get_args(SeatEvent), seat_change),
    events.CashedOut: play.cashed_out,
    events.RoundStarted: play.round_started,
    events.Shuffled: cards.shuffled,
    events.DiscardsReshuffled: cards.shuffled,
    events.StakePlaced: play.staked,
    events.CardDealt: cards.dealt,
    events.DealerCardDealt: cards.dealt_to_the_bank,
    events.CardsLookedAt: cards.looked_at,
    events.DrawLookedAt: cards.looked_at,
    events.DealerPeeked: play.peeked,
    events.ActionTaken: play.acted,
    events.HandSplit: cards.split,
    events.CardsSwitched: cards.switched,
    events.HandRedrawn: cards.redrawn,
    events.CardsTurnedOver: cards.turned_over,
    events.DrawsTurnedOver: cards.turned_over,
    events.DealerTurnedOver: cards.turned_over_by_the_bank,
    events.BankerActed: play.banker_acted,
    events.BankOutOfCards: play.out_of_cards,
    events.WagerSettled: play.settled,
    events.RoundEnded: play.round_ended,
    events.BankPassed: play.bank_passed,
}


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
    scene = Scene(view, view.events[: view._last_events_from], language_of(language))
    sentences = []
    for event in view.last_events:
        scene.follow(event)
        sentences.append(printable(_SENTENCES[type(event)](scene, event)))
        scene.earlier_events.append(event)
    return tuple(sentences)
