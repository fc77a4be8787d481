"""Which of the referee's cards lie where a viewer can see them."""

from cardrules.testing._referee.referee import Referee
from cardrules.testing._referee.story import Picture, Row


def visible_to(referee: Referee, viewer: str | None) -> Picture:
    """The cards that a player, or a spectator, may see."""
    picture = Picture(discards=referee.discards)
    for box in referee.boxes:
        hands: list[Row] = [list(hand.cards) for hand in box.hands]
        if not (box.seen_by_owner and box.bet.player == viewer):
            for row, hand in zip(hands, box.hands, strict=True):
                for place in box.face_down_in(hand):
                    row[place] = None
        picture.boxes.append(hands)
    face_up = len(referee.cashier.dealer_face_up)
    picture.dealer = [card if n < face_up else None for n, card in enumerate(referee.dealer)]
    return picture
