"""The card table in words. It reads the hero's view, so it cannot let a hidden card slip."""

from collections.abc import Iterator

from cardrules import CardRulesError, View, events, explain, format_total, narrate, options

HERO = "You"
NOT_WORTH_TELLING = (events.RoundStarted, events.StakePlaced, events.RoundEnded)


def what_happened(view: View) -> Iterator[str]:
    """The library has a sentence for each event, and a host picks those that it wants."""
    for event, sentence in zip(view.last_events, narrate(view), strict=True):
        if not isinstance(event, NOT_WORTH_TELLING):
            yield sentence


def why(view: View) -> str:
    reasons = [explain(view, result) for result in view.results if result.player == HERO]
    return "\n".join(reasons) or "Nothing is won or lost yet."


def prompt(view: View) -> str:
    choices = ", ".join(
        f"{option.label} for {option.cost} gold" if option.cost else option.label
        for option in options(view)
        if option.refusal is None
    )
    cards = " ".join(map(str, view.hand.cards))
    return f"You hold {cards}: {format_total(view.rules, view.hand.total)}. ({choices})"


def objection(error: CardRulesError) -> str:
    """The likeliest refusals in the landlord's voice, worded from their details."""
    match error.code, error.details:
        case "min_stand_total", {"total": total, "limit": limit}:
            return f'"Nobody sticks on {total} in my house. You need {limit}."'
        case "above_maximum", {"limit": limit}:
            return f'"I take no bet above {limit} gold."'
        case "invalid_amount" | "below_minimum" | "not_in_chips", _:
            return '"Bet whole gold pieces, one at the least."'
    return f"That will not do: {error}"
