"""The money on each box, read from a view's events: hands do not hold insurance or side bets."""

from attrs import define

from cardrules import Money, Result, View, events

MAIN = "main"


@define
class Wager:
    player: str
    name: str
    """``"main"``, ``"insurance"`` or a side bet's name."""
    stake: Money = 0
    free_stake: Money = 0
    result: Result | None = None


class BoxWagers:
    def __init__(self) -> None:
        self._on_hands: list[dict[tuple[str, str], Wager]] = [{}]
        self._beside: dict[tuple[str, str], Wager] = {}

    def on_hand(self, hand_index: int) -> list[Wager]:
        """The owner's wager, and then the back bettors'."""
        return list(self._on_hands[hand_index].values())

    def beside(self) -> list[Wager]:
        """Side bets and insurance."""
        return list(self._beside.values())

    def find(self, player: str, name: str, hand_index: int) -> Wager:
        wagers = self._on_hands[hand_index] if name == MAIN else self._beside
        return wagers.setdefault((player, name), Wager(player, name))

    def split(self, hand_index: int) -> None:
        self._on_hands.insert(hand_index + 1, {})


def wagers_of(view: View) -> list[BoxWagers]:
    boxes = [BoxWagers() for _ in view.boxes]
    for event in view.events:
        match event:
            case events.HandSplit():
                boxes[event.box].split(event.hand_index)
            case events.StakePlaced():
                wager = boxes[event.box].find(event.player, event.wager, event.hand_index)
                wager.stake += event.amount
                wager.free_stake += event.free_amount
            case events.WagerSettled(result):
                wager = boxes[result.box].find(result.player, result.wager, result.hand_index)
                wager.result = result
    return boxes
