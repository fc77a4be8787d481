"""Who may see each kind of event and call. An event that is in neither list is in no view."""

from collections.abc import Callable, Iterable

from cardrules import events
from cardrules._engine.calls import Applied
from cardrules._engine.journal import Recipe, dealer_turned_over, wager_settled
from cardrules._values.cards import CARDS
from cardrules.effects import Replace

PUBLIC = frozenset(
    {
        *(events.Shuffled, events.DiscardsReshuffled, events.CardDealt, events.DealerCardDealt),
        *(events.CardsTurnedOver, events.DealerTurnedOver, dealer_turned_over),
        *(events.DealerPeeked, events.ActionTaken, events.HandSplit, events.RoundEnded),
        *(events.DrawsTurnedOver, events.BankerActed, events.BankOutOfCards, events.BankPassed),
        *(events.CardsSwitched, events.HandRedrawn),
        *(events.StakePlaced, events.WagerSettled, wager_settled),
        *(events.BoughtIn, events.Withdrew, events.PlayerLeft, events.CashedOut),
        *(events.RulesChanged, events.Reseeded),
        *(events.CardsSwapped, events.CardReplaced, events.CardDiscarded, events.ShoeReplaced),
    }
)

PRIVATE: dict[object, Callable[..., tuple[object, ...]]] = {
    events.CardsLookedAt: lambda player, box, cards: (player, box, (None,) * len(cards)),
    events.DrawLookedAt: lambda player, box, hand_index, card: (player, box, hand_index, None),
    events.CardRevealed: lambda player, place, card: (player, place, None),
}
"""Events for the player whom they name first, if any, and the arguments that everyone else gets."""


def seen_by(viewer: str | None, log: Iterable[Recipe]) -> list[Recipe]:
    seen = []
    for recipe in log:
        if recipe[0] in PUBLIC:
            seen.append(recipe)
        elif masked := PRIVATE.get(recipe[0]):
            event, arguments = recipe
            is_theirs = arguments[0] in (viewer, None)
            seen.append(recipe if is_theirs else (event, masked(*arguments)))
    return seen


def without_its_cards(call: Applied) -> Applied:
    """An effect's call as every view has it. The events say what each player saw."""
    effect, found = call.effect, call.found
    if isinstance(effect, Replace):
        effect = Replace(effect.place, CARDS[0])  # Always this one, so that it tells nothing.
    return Applied(effect, found and found._replace(lifted=(None,) * len(found.lifted)))
