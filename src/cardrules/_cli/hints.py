"""The hint in the terminal game."""

from rich.text import Text

from cardrules import UnsupportedRules, View, options
from cardrules._cli.answers import NotUnderstood
from cardrules._cli.terminal import line


def hint(view: View) -> Text:
    """Each legal action's expected result, best first, from what the player has seen."""
    if view.turn is None:
        raise NotUnderstood("a hint needs a hand to play: bet first")
    try:
        from cardrules.analysis import action_values

        values = action_values(view)
    except (ModuleNotFoundError, UnsupportedRules) as error:
        if isinstance(error, UnsupportedRules) and error.code == "unsupported_field":
            raise NotUnderstood("no hint: there are no exact odds for this game") from None
        raise NotUnderstood(f"no hint: {error}") from None
    labels = {option.action: option.label for option in options(view)}
    best, *others = (
        f"{labels[action]} {values[action]:+.3f}"
        for action in sorted(values, key=values.__getitem__, reverse=True)
    )
    return Text(", ").join([line(f"Hint: {best}", "bold magenta"), *map(line, others)])
