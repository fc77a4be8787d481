"""Which of the library's sentences the terminal prints, and in what colour."""

from collections.abc import Iterator

from rich.text import Text

from cardrules import Outcome, View, events, narrate
from cardrules._cli.terminal import line

_COLOURS = {Outcome.WIN: "green", Outcome.LOSE: "red", Outcome.SURRENDER: "red"}


def full_commentary(view: View) -> Iterator[Text]:
    """A line for each event of the last call."""
    for event, sentence in zip(view.last_events, narrate(view), strict=True):
        yield line(sentence, _style(event))


def beyond_the_picture(view: View) -> Iterator[Text]:
    """Only the lines that tell what a picture of the table cannot."""
    for event, sentence in zip(view.last_events, full_commentary(view), strict=True):
        match event:
            case events.Shuffled() if view.rules.penetration:
                yield sentence
            case events.DiscardsReshuffled() | events.DealerPeeked(False) | events.WagerSettled():
                yield sentence


def _style(event: events.Event) -> str:
    match event:
        case events.WagerSettled(result):
            return f"bold {_COLOURS.get(result.outcome, 'yellow')}"
        case events.Shuffled() | events.DiscardsReshuffled() | events.DealerPeeked():
            return "dim"
    return ""
