"""Which of the referee's cards lie where a viewer can see them."""

from cardrules.testing._referee.event_reader import CardLayout, Row
from cardrules.testing._referee.referee import Referee


def visible_to(referee: Referee, viewer: str | None) -> CardLayout:
    """The cards that a player, or a spectator, may see."""
    layout = CardLayout(discards=referee.discards)
    for box in referee.boxes:
        hands: list[Row] = [list(hand.cards) for hand in box.hands]
        if not (box.seen_by_owner and box.bet.player == viewer):
            for row, hand in zip(hands, box.hands, strict=True):
                for position in box.face_down_in(hand):
                    row[position] = None
        layout.boxes.append(hands)
    face_up = len(referee.cashier.dealer_face_up)
    layout.dealer = [card if n < face_up else None for n, card in enumerate(referee.dealer)]
    return layout
