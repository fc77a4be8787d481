"""The refusal of a shoe that might not last the round."""

from cardrules.analysis._model.arrays import Counts
from cardrules.analysis._model.game import Game
from cardrules.analysis._model.limits import unsupported
from cardrules.analysis._model.shoe import ShoeComposition


def check_cards_to_deal(game: Game, cards: Counts) -> None:
    needed = game.rules.cards_dealt + game.judge.dealer_cards_dealt
    if game.groups.taken and game.groups.size(cards) < needed:
        raise unsupported("shoe_too_short", "the shoe could run out in this round")


def check_shoe_lasts(shoe: ShoeComposition, points_drawn: int, burnt: int = 0) -> None:
    """Refuse a shoe that might run out, if the player draws cards that add up to this much."""
    if not shoe.lasts(points_drawn, burnt):
        raise unsupported("shoe_too_short", "the shoe could run out in this round")
