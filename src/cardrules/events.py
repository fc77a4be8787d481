"""What happens at a table: enough to animate a round card by card and chip by chip.

Events are frozen and made for ``match``. ``box`` and ``hand_index`` are indexes into
``table.boxes`` and ``box.hands``. A card that is dealt face down is ``None`` in its event, and is
named by a later one. Later releases may add kinds of event, and codes within them.
"""

from typing import TypeAlias

from attrs import frozen

from cardrules._judging.result import Result
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.money import Money
from cardrules.effects import Place

__all__ = [
    "ActionTaken",
    "BankOutOfCards",
    "BankPassed",
    "BankerActed",
    "BoughtIn",
    "CardDealt",
    "CardDiscarded",
    "CardInserted",
    "CardReplaced",
    "CardRevealed",
    "CardsLookedAt",
    "CardsSwapped",
    "CardsSwitched",
    "CardsTurnedOver",
    "CashedOut",
    "DealerCardDealt",
    "DealerPeeked",
    "DealerTurnedOver",
    "DiscardsReshuffled",
    "DrawLookedAt",
    "DrawsTurnedOver",
    "Event",
    "HandRedrawn",
    "HandSplit",
    "PlayerLeft",
    "Reseeded",
    "RoundEnded",
    "RoundStarted",
    "RulesChanged",
    "ShoeReplaced",
    "Shuffled",
    "StakePlaced",
    "WagerSettled",
    "Withdrew",
]

# Without slots, a frozen class is quicker both to define and to build.


@frozen(slots=False)
class RoundStarted:
    """A deal began, so the last round's cards are cleared away. It is every deal's first event."""


@frozen(slots=False)
class Shuffled:
    """The whole shoe was shuffled before the round, and ``burnt`` cards discarded unseen."""

    burnt: int


@frozen(slots=False)
class DiscardsReshuffled:
    """The shoe ran out in mid-round, and the cards of earlier rounds were shuffled back in."""


@frozen(slots=False)
class StakePlaced:
    """``amount`` left the bankroll for a wager, and the house added ``free_amount``."""

    player: str
    box: int
    hand_index: int
    wager: str
    amount: Money
    free_amount: Money = 0


@frozen(slots=False)
class CardDealt:
    """A hand got a card."""

    box: int
    hand_index: int
    card: Card | None


@frozen(slots=False)
class DealerCardDealt:
    """The dealer got a card."""

    card: Card | None


@frozen(slots=False)
class CardsLookedAt:
    """An owner picked up the face-down cards of a deal. They are ``None`` in others' views."""

    player: str
    box: int
    cards: tuple[Card | None, ...]


@frozen(slots=False)
class CardsTurnedOver:
    """The face-down cards of a box's deal were shown to everyone."""

    box: int
    cards: tuple[Card, ...]
    indexes: tuple[int, ...]
    """Where each card lies in the box's first hand."""


@frozen(slots=False)
class DrawLookedAt:
    """An owner saw the card that a hand just drew face down. It is ``None`` in others' views."""

    player: str
    box: int
    hand_index: int
    card: Card | None


@frozen(slots=False)
class DrawsTurnedOver:
    """The cards that a hand drew face down were shown to everyone."""

    box: int
    hand_index: int
    cards: tuple[Card, ...]
    indexes: tuple[int, ...]
    """Where each card lies in the hand."""


@frozen(slots=False)
class DealerTurnedOver:
    """The dealer's face-down cards were shown to everyone."""

    cards: tuple[Card, ...]
    indexes: tuple[int, ...]
    """Where each card lies in the dealer's hand."""


@frozen(slots=False)
class DealerPeeked:
    """The dealer checked for a natural."""

    natural: bool


@frozen(slots=False)
class ActionTaken:
    """A player acted on a hand. Any stake that it cost follows as ``StakePlaced``."""

    player: str
    box: int
    hand_index: int
    action: Action
    kind: TurnKind = TurnKind.PLAY
    """The kind of turn that was answered, which says what was accepted or declined."""


@frozen(slots=False)
class BankerActed:
    """A choosing banker hit, stood, or with ``ACCEPT`` compared the bank's hand with ``box``."""

    player: str
    action: Action
    box: int | None = None


@frozen(slots=False)
class BankOutOfCards:
    """A choosing banker stood unasked, because no card was left."""


@frozen(slots=False)
class BankPassed:
    """The bank changed hands. ``None`` is the house."""

    before: str | None
    after: str | None


@frozen(slots=False)
class HandSplit:
    """A hand's second card started a new hand right after it."""

    box: int
    hand_index: int


@frozen(slots=False)
class CardsSwitched:
    """Two boxes exchanged their second cards."""

    box: int
    other_box: int


@frozen(slots=False)
class HandRedrawn:
    """A box discarded these cards face up. Its new ones follow as ``CardDealt``."""

    box: int
    cards: tuple[Card, ...]


@frozen(slots=False)
class WagerSettled:
    """A wager ended, and ``result.stake + result.net`` went back to the bankroll.

    That is below 0 where the bank collected a multiple. A banker paid ``result.net``.
    A host's ``Pay`` is a wager with no stake.
    """

    result: Result


@frozen(slots=False)
class RoundEnded:
    """Every wager is settled. A round is void if the cards ran out."""

    void: bool


@frozen(slots=False)
class BoughtIn:
    """A player added to a bankroll."""

    player: str
    amount: Money


@frozen(slots=False)
class Withdrew:
    """A player took this much out of a bankroll, and stayed."""

    player: str
    amount: Money


@frozen(slots=False)
class PlayerLeft:
    """A player left in mid-round. ``CashedOut`` follows when the round has ended."""

    player: str


@frozen(slots=False)
class CashedOut:
    """A player left with this balance."""

    player: str
    amount: Money


@frozen(slots=False)
class RulesChanged:
    """The table took new rules, and a new shoe unless the host kept the old one."""

    before: TableRules
    after: TableRules


@frozen(slots=False)
class Reseeded:
    """The table took a new key and a new shoe."""


@frozen(slots=False)
class CardRevealed:
    """An effect showed a card to ``player``, or with ``None`` to everyone.

    It also follows a card that an effect moves into someone's sight. The card is ``None`` in
    others' views.
    """

    player: str | None
    place: Place
    card: Card | None


@frozen(slots=False)
class CardsSwapped:
    """An effect exchanged the cards at two places."""

    one: Place
    other: Place


@frozen(slots=False)
class CardReplaced:
    """An effect discarded the card at this place, and put a new one there."""

    place: Place


@frozen(slots=False)
class CardDiscarded:
    """An effect took the card at this place out of play. Those after it move up."""

    place: Place


@frozen(slots=False)
class CardInserted:
    """An effect put a new card at this place. Any that lay there or after it move along."""

    place: Place


@frozen(slots=False)
class ShoeReplaced:
    """A shoe that effects had reached gave way to a new one, so what they showed of it is past."""


Event: TypeAlias = (
    RoundStarted
    | Shuffled
    | DiscardsReshuffled
    | StakePlaced
    | CardDealt
    | DealerCardDealt
    | CardsLookedAt
    | CardsTurnedOver
    | DrawLookedAt
    | DrawsTurnedOver
    | DealerTurnedOver
    | DealerPeeked
    | ActionTaken
    | BankerActed
    | BankOutOfCards
    | BankPassed
    | HandSplit
    | CardsSwitched
    | HandRedrawn
    | WagerSettled
    | RoundEnded
    | BoughtIn
    | Withdrew
    | PlayerLeft
    | CashedOut
    | RulesChanged
    | Reseeded
    | CardRevealed
    | CardsSwapped
    | CardReplaced
    | CardDiscarded
    | CardInserted
    | ShoeReplaced
)
"""Any event."""
