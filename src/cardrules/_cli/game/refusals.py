"""The library's refusals, worded for the person at the keyboard."""

from cardrules import CardRulesError, tell
from cardrules._values.wording import capitalised, quoted


def player_message(refusal: Exception) -> str:
    """The refusal in the second person, for the player who was asked."""
    if not isinstance(refusal, CardRulesError):
        return capitalised(str(refusal))
    match refusal.code, refusal.details:
        case "insufficient_funds", {"action": None}:
            return f"{tell(refusal)} Bet less, or type buy in AMOUNT."
        case "insufficient_funds" | "bank_too_small" | "round_in_progress", _:
            return tell(refusal)
        case _, {"player": player}:
            # The library's own message also says what could be typed instead.
            name = quoted(player)
            message = str(refusal).removesuffix(f" (for {name})")
            message = message.replace(f"{name} may", "you may")
            return capitalised(message.replace(f"{name} cannot", "you cannot"))
    return capitalised(str(refusal))
