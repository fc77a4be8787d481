"""The events that every round has, built once because that is the slowest part of a move."""

from functools import lru_cache

from cardrules._judging.judge import Memo
from cardrules._judging.result import Result
from cardrules._judging.verdicts import Verdict
from cardrules._shoe.deck import Deck
from cardrules._values.money import Money
from cardrules.events import (
    ActionTaken,
    CardDealt,
    DealerCardDealt,
    DealerPeeked,
    DealerTurnedOver,
    RoundEnded,
    RoundStarted,
    Shuffled,
    WagerSettled,
)

HOLE_CARD_DEALT = DealerCardDealt(None)
ROUND_STARTED = RoundStarted()
ROUND_ENDED = RoundEnded(void=False)
action_taken = lru_cache(maxsize=1024)(ActionTaken)
dealer_peeked = lru_cache(maxsize=2)(DealerPeeked)
shuffled = lru_cache(maxsize=16)(Shuffled)


@lru_cache(maxsize=256)
def wager_settled(
    player: str,
    box: int,
    index: int,
    wager: str,
    verdict: Verdict,
    real: Money,
    net: Money,
    free: Money,
) -> WagerSettled:
    result = Result(
        player=player,
        box=box,
        hand_index=index,
        wager=wager,
        outcome=verdict.outcome,
        reason=verdict.reason,
        stake=real,
        net=net,
        free_stake=free,
        hand_class=verdict.hand_class,
        pay_lines=verdict.pay_lines,
    )
    return WagerSettled(result)


class CardEvents:
    """The events that name one deck's cards, looked up by their codes."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self.dealt: Memo[tuple[int, int, int], CardDealt] = Memo(
            lambda to: CardDealt(to[0], to[1], deck.faces[to[2]])
        )
        """By box, hand index and code."""
        self.dealt_to_dealer = tuple(map(DealerCardDealt, deck.faces))
        self.turned_over: Memo[tuple[int, bytes], DealerTurnedOver] = Memo(self._turned_over)
        """By the index of the first face-down card, and the codes from there on."""

    def _turned_over(self, key: tuple[int, bytes]) -> DealerTurnedOver:
        first, codes = key
        return DealerTurnedOver(self._deck.cards_of(codes), tuple(range(first, first + len(codes))))

    def __reduce__(self) -> tuple[object, ...]:
        return card_events_of, (self._deck,)


@lru_cache(maxsize=32)
def card_events_of(deck: Deck) -> CardEvents:
    return CardEvents(deck)
