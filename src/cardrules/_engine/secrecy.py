"""Who may see each kind of event. One that is in neither list is in no view."""

from collections.abc import Callable, Iterable

from cardrules import events
from cardrules._engine.journal import Recipe, dealer_turned_over, wager_settled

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
    }
)

PRIVATE: dict[object, Callable[..., tuple[object, ...]]] = {
    events.CardsLookedAt: lambda player, box, cards: (player, box, (None,) * len(cards)),
    events.DrawLookedAt: lambda player, box, hand_index, card: (player, box, hand_index, None),
}
"""Events for the player whom they name first, and the arguments that everyone else gets."""


def seen_by(viewer: str | None, log: Iterable[Recipe]) -> list[Recipe]:
    seen = []
    for recipe in log:
        if recipe[0] in PUBLIC:
            seen.append(recipe)
        elif masked := PRIVATE.get(recipe[0]):
            event, arguments = recipe
            seen.append(recipe if arguments[0] == viewer else (event, masked(*arguments)))
    return seen
