"""What a player types on their turn."""

from typing import NamedTuple

from cardrules import Action, TurnKind, View, options
from cardrules._cli.common.answers import QUIT_KEY, NotUnderstood, typed_amount
from cardrules._cli.game.seats import normalised
from cardrules._values.action import ACCEPTING
from cardrules._values.wording import listed

_PLAYS = Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER
_BANKERS_PLAYS = Action.HIT, Action.STAND, Action.ACCEPT


class Move(NamedTuple):
    action: Action
    amount: str | None = None
    box: int | None = None


def is_offer(view: View) -> bool:
    """Whether the turn is answered with yes or no."""
    return Action.DECLINE in view.legal_actions


def action_keys(view: View) -> dict[Action, str]:
    """The key for each action. A key never depends on which actions are legal just now."""
    assert view.turn
    if is_offer(view):
        return {action: "n" if action is Action.DECLINE else "y" for action in view.legal_actions}
    keys: dict[Action, str] = {}
    plays = _BANKERS_PLAYS if view.turn.kind is TurnKind.BANK else _PLAYS
    for number, action in enumerate(plays, start=1):
        taken = {QUIT_KEY, *keys.values()}
        word = view.rules.term("compare" if action is Action.ACCEPT else action)
        letters = (char for char in word.lower() if char.isalpha())
        keys[action] = next((letter for letter in letters if letter not in taken), str(number))
    return keys


def parse_move(view: View, answer: str) -> Move | None:
    """The action that an answer names, legal or not, and the amount or the box after it."""
    assert view.turn
    words, kind, spellings = answer.lower().split(), view.turn.kind, _spellings(view)
    if kind is TurnKind.RAISE and len(words) == 1 and any(map(str.isdigit, answer)):
        return Move(Action.ACCEPT, amount=typed_amount(words[0]))
    for length in range(len(words), 0, -1):
        action, rest = spellings.get(" ".join(words[:length])), words[length:]
        if action is Action.ACCEPT and kind is TurnKind.BANK:
            return Move(action, box=_box_named(view, " ".join(rest).removeprefix("with ")))
        match rest:
            case [] if action:
                return Move(action)
            case [amount] | ["for" | "by", amount] if action:
                return Move(action, amount=typed_amount(amount))
    return None


def _spellings(view: View) -> dict[str, Action]:
    # Later entries win: the table's own words over the standard ones, and the keys over both.
    assert view.turn
    spellings = {name.lower(): action for name, action in Action.__members__.items()}
    if standard := ACCEPTING.get(view.turn.kind):
        spellings[standard] = Action.ACCEPT
    words = [(view.rules.term(action), action) for action in Action]
    words += [(option.label, option.action) for option in options(view) if not option.refusal]
    spellings |= {" ".join(word.lower().split()): action for word, action in words}
    for action, key in action_keys(view).items():
        spellings[key] = action
        if is_offer(view):
            spellings["yes" if key == "y" else "no"] = action
    return spellings


def _box_named(view: View, typed: str) -> int | None:
    """The open box with this number or owner. It may go unnamed if it is the only one."""
    boxes = [each.box for each in options(view) if each.box is not None and not each.refusal]
    if not boxes:
        return None  # The library says why there is no comparing.
    found = [box for box in boxes if typed.removeprefix("box ") in ("", str(box + 1))]
    found = found or [b for b in boxes if normalised(view.boxes[b].owner) == normalised(typed)]
    if len(found) != 1:
        choices = listed(f"{box + 1} ({view.boxes[box].owner})" for box in boxes)
        raise NotUnderstood(f"name one open box after it: {choices}")
    return found[0]
