"""Which of the library's sentences the terminal prints, and in what colour."""

from collections.abc import Iterator

from rich.text import Text

from cardrules import Action, Outcome, View, events, narrate
from cardrules._cli.common.terminal import line

_COLOURS = {Outcome.WIN: "green", Outcome.LOSE: "red", Outcome.SURRENDER: "red"}
_ROUTINE = (Action.HIT, Action.STAND, Action.DECLINE)
"""These actions get no line, which would push a full table off the screen."""


def full_commentary(view: View) -> Iterator[Text]:
    """A line for each event of the last call."""
    for event, sentence in zip(view.last_events, narrate(view), strict=True):
        yield line(sentence, _style(event))


def highlights(view: View) -> Iterator[Text]:
    """Only the lines that tell what a picture of the table cannot."""
    for event, sentence in zip(view.last_events, full_commentary(view), strict=True):
        match event:
            case events.Shuffled() if view.rules.penetration:
                yield sentence
            case events.DiscardsReshuffled() | events.DealerPeeked(False) | events.WagerSettled():
                yield sentence
            case events.BankPassed() | events.BankOutOfCards():
                yield sentence
            case events.BoughtIn(player) if player != view.player:
                yield sentence
            case events.ActionTaken(player, action=action) | events.BankerActed(player, action):
                if player != view.player and action not in _ROUTINE:
                    yield sentence


def _style(event: events.Event) -> str:
    match event:
        case events.WagerSettled(result):
            return f"bold {_COLOURS.get(result.outcome, 'yellow')}"
        case events.Shuffled() | events.DiscardsReshuffled() | events.DealerPeeked():
            return "dim"
        case events.BankPassed():
            return "bold"
    return ""
