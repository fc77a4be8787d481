"""The refusal of rounds whose hands cannot be valued one at a time."""

from cardrules.analysis._arrays import Counts
from cardrules.analysis._game import Game
from cardrules.analysis._limits import unsupported
from cardrules.analysis._shoe import ShoeComposition
from cardrules.analysis._splits import Split
from cardrules.analysis._spots import STAND, SURRENDER


def check_cards_to_deal(game: Game, cards: Counts) -> None:
    needed = game.rules.cards_dealt + game.judge.dealer_cards_dealt
    if game.groups.taken and game.groups.size(cards) < needed:
        raise unsupported("shoe_too_short", "the shoe could run out in this round")


def check_shoe_lasts(shoe: ShoeComposition, points_drawn: int, burnt: int = 0) -> None:
    """Refuse a shoe that might run out, if the player draws cards that add up to this much."""
    if not shoe.lasts(points_drawn, burnt):
        raise unsupported("shoe_too_short", "the shoe could run out in this round")


def check_cap_is_shared_simply(split: Split) -> None:
    """Where a natural takes only the opening bet, the first split hand must be the one to pay."""
    shoe, spots = split.hands.shoe, split.hands.spots
    plays_into_natural = any(
        showing.natural_possible and not ends
        for showing, ends in zip(shoe.showing, shoe.natural_ends_round, strict=True)
    )
    if not (shoe.game.caps_losses and plays_into_natural):
        return
    naturals = [ending for ending in shoe.game.endings.all if ending.natural]
    for spot, legal in zip(spots.all, spots.ever_legal, strict=True):
        endings = [spot] * int(legal[STAND]) + [spot.surrendered()] * int(legal[SURRENDER])
        if not all(end.hand.against[natural].capped for end in endings for natural in naturals):
            raise unsupported(
                "shared_cap",
                'with dealer_natural_takes="original", a split hand that does not lose to a '
                "natural changes what the other hands lose",
            )
