"""The library's refusals, worded for the person at the keyboard."""

from cardrules import CardRulesError, TableRules, baccarat, format_money
from cardrules._values.wording import quoted


def player_message(rules: TableRules | baccarat.BaccaratRules, refusal: Exception) -> str:
    """The refusal in the second person, for the player who was asked."""
    if not isinstance(refusal, CardRulesError):
        return str(refusal)
    multiple = boxes = 1
    if isinstance(rules, TableRules):
        multiple = max((rules.collected_by(c) for c in rules.ranking if c.dealer_too), default=1)
        boxes = rules.boxes_per_bet
    match refusal.code, refusal.details:
        case "bank_too_small", {"player": banker, "amount": amount, "limit": limit}:
            short = f"{banker}'s bank cannot cover {format_money(amount)}"
            return f"too much: {short}. The most that would do is {format_money(limit)}"
        case "insufficient_funds", {"amount": amount, "limit": limit, "action": action}:
            short = f"that takes {format_money(amount)}, and you have {format_money(limit)}"
            if multiple > 1:
                short = (
                    f"you cannot cover {format_money(amount)}, as the bank can collect {multiple} "
                    f"times a stake. The most that would do is {format_money(limit)}"
                )
            elif boxes > 1 and not action:
                short = (
                    f"you cannot cover that on each of {boxes} boxes. "
                    f"The most that would do is {format_money(limit)}"
                )
            return short if action else f"{short}: bet less, or type buy in AMOUNT"
        case "round_in_progress", _:
            return "that must wait until the round is over"
        case _, {"player": player}:
            name = quoted(player)
            message = str(refusal).removesuffix(f" (for {name})")
            return message.replace(f"{name} may", "you may").replace(f"{name} cannot", "you cannot")
    return str(refusal)
