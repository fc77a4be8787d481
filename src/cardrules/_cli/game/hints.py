"""The hint in the terminal game."""

from rich.text import Text

from cardrules import TurnKind, UnsupportedRules, View, format_total, options
from cardrules._cli.common.answers import NotUnderstood
from cardrules._cli.common.terminal import line
from cardrules._cli.game.computer import basic_strategy_if_any


def hint(view: View) -> Text:
    """Each legal action's expected result, best first, or else basic strategy's answer."""
    if view.turn is None:
        raise NotUnderstood("a hint needs a hand to play: bet first")
    labels = {option.action: option.label for option in options(view)}
    if view.turn.kind is TurnKind.BANK:
        least = format_total(view.rules, view.rules.dealer_stands_on)
        rule = f"the house stands on {'a hard ' * view.rules.dealer_hits_soft_17}{least}"
        return line(f"Hint: {rule}", "bold magenta") + line(". A banker has no exact odds.")
    try:
        from cardrules.analysis import action_values

        values = action_values(view)
    except (ModuleNotFoundError, UnsupportedRules) as error:
        if chart := basic_strategy_if_any(view.rules):
            advice = line(f"Hint: {labels[chart(view)]}", "bold magenta")
            return advice + line(", by basic strategy against the house. There are no exact odds.")
        if isinstance(error, UnsupportedRules) and error.code == "unsupported_field":
            raise NotUnderstood("no hint: there are no exact odds for this game") from None
        raise NotUnderstood(f"no hint: {error}") from None
    best, *others = (
        f"{labels[action]} {values[action]:+.3f}"
        for action in sorted(values, key=values.__getitem__, reverse=True)
    )
    return Text(", ").join([line(f"Hint: {best}", "bold magenta"), *map(line, others)])
