"""One seeded game per preset, as text that a reviewer can read.

After a deliberate change to a preset, record them again and read the diff:

    python -m tests.saving.playthrough
"""

from collections.abc import Callable, Iterator
from pathlib import Path

from cardrules import (
    Action,
    Bet,
    Table,
    TableRules,
    deal,
    default_action,
    format_money,
    legal_actions,
    new_table,
    play,
)
from cardrules.presets import PRESETS

FOLDER = Path(__file__).parent / "playthroughs"
ROUNDS = 25


def choose(table: Table) -> Action:
    """Roughly sensible play that uses every action sooner or later."""
    hand, rules = table.turn.hand, table.rules
    short_of_target = rules.target - hand.total
    wishes = {
        Action.INSURE: table.step % 3 > 0,
        Action.ACCEPT: table.step % 3 > 0,
        Action.SPLIT: True,
        Action.SURRENDER: short_of_target == 5 and not hand.soft,
        Action.DOUBLE: rules.target // 2 <= short_of_target <= rules.target // 2 + 2,
        Action.HIT: hand.total < rules.dealer_stands_on,
    }
    wanted = (action for action in wishes if wishes[action] and action in legal_actions(table))
    return next(wanted, default_action(table))


def playthrough(rules: TableRules, after_call: Callable[[Table], Table]) -> Iterator[str]:
    bets = [Bet("ann", 10, behind={"cy": 4} if rules.max_back_bets else {}), Bet("bob", 5)]
    if len(rules.ranks) * rules.decks < 32:
        del bets[1]
    table = new_table(rules, seed="playthrough", bankrolls={"ann": 500, "bob": 500, "cy": 500})
    for number in range(1, ROUNDS + 1):
        table = after_call(deal(table, bets))
        yield f"round {number}"
        while turn := table.turn:
            action = choose(table)
            offered = " ".join(legal_actions(table))
            yield f"  {turn.player} on {_cards(turn.hand)}: {action} (of {offered})"
            table = after_call(play(table, action))
        yield f"  dealer {_cards(table.dealer)}"
        for result in table.results:
            hand = table.boxes[result.box].hands[result.hand_index]
            why = result.hand_class.name if result.hand_class else result.reason
            money = f"{format_money(result.net)} on {format_money(result.stake)}"
            money += f" and {format_money(result.free_stake)} free" if result.free_stake else ""
            wager = f"{result.player} {result.wager} {_cards(hand)}"
            yield f"  {wager}: {result.outcome} {money}, {why}"
    yield ", ".join(f"{name} has {format_money(has)}" for name, has in table.bankrolls.items())


def _cards(hand) -> str:
    return f"{' '.join(map(str, hand.cards))} = {hand.total}"


if __name__ == "__main__":
    for name, rules in PRESETS.items():
        lines = playthrough(rules, lambda table: table)
        (FOLDER / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines))
