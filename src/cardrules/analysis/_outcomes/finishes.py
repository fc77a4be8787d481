"""A *finish* is a spot on which a hand ends."""

from functools import lru_cache

from cardrules._judging.verdicts import Verdict
from cardrules._values.money import Money
from cardrules.analysis._model.game import Game, StakedHand, settlement
from cardrules.analysis._model.spots import DOUBLE, DRAWS, STAND


def finish_of(game: Game, spot: StakedHand, move: int) -> StakedHand:
    """Where the move ends the hand: for a draw, if the card busts it."""
    if move in DRAWS:
        return game.bust(spot.doubled() if move == DOUBLE else spot)
    return spot if move == STAND else spot.surrendered()


@lru_cache(maxsize=8192)
def settled(game: Game, finish: StakedHand) -> list[tuple[Verdict, Money]]:
    """The verdict and the net result against each of the dealer's endings."""
    return [settlement(finish, dealer) for dealer in game.endings.all]
