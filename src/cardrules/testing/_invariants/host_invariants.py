"""The invariants about what a host changes: who is seated, and which shoe is dealt."""

from cardrules import Table, View, events
from cardrules.testing._invariants.transition import Faults, Transition, players_at
from cardrules.testing._referee.scoring import shoe_of


def seats_change_as_told(change: Transition) -> Faults:
    """Whoever buys in, bets or banks has a seat, and keeps it until they are cashed out."""
    if change.same:
        return
    due = set(change.before.bankrolls)
    for event in change.new_events:
        if isinstance(event, events.BoughtIn | events.StakePlaced):
            due.add(event.player)
        elif isinstance(event, events.BankPassed) and event.after is not None:
            due.add(event.after)
        elif isinstance(event, events.CashedOut):
            due.discard(event.player)
    if due != set(change.after.bankrolls):
        yield f"{sorted(change.after.bankrolls)} are seated, and not {sorted(due)}"


def round_keeps_its_rules_and_banker(change: Transition) -> Faults:
    """``round_rules`` and ``round_banker`` are those of the last deal, or else the present ones."""
    before, after = change.before, change.after
    due = (
        (before.rules, before.banker) if change.dealt else (before.round_rules, before.round_banker)
    )
    if not (change.in_round or change.boxes):
        due = after.rules, after.banker
    sights: list[Table | View] = [after, *change.views]
    for seen in sights:
        if (seen.round_rules, seen.round_banker) != due:
            yield f"the round should be one of {due[0].name} banked by {due[1]!r}"


def leavers_go_when_the_round_ends(change: Transition) -> Faults:
    """A leaver is never waited for, and is cashed out once, straight after the round."""
    after = change.after
    history = [event for event in change.history if not isinstance(event, events.BankPassed)]
    left = [event.player for event in history if isinstance(event, events.PlayerLeft)]
    if list(after.leaving) != (left if after.turn else []) or len(set(left)) < len(left):
        yield f"{left} left in this round, and leaving is {after.leaving}"
    if after.turn and after.turn.player in left:
        yield f"the round waits for {after.turn.player!r}, who has left"
    due = [] if after.turn else left
    paid = [event for event in history if isinstance(event, events.CashedOut)]
    if [event.player for event in paid] != due or history[len(history) - len(paid) :] != paid:
        yield f"the last events should cash out {due}, and the round has {paid}"


def shoe_is_kept_or_new(change: Transition) -> Faults:
    """A kept shoe loses no card and shows none, burnt ones included. Any other starts afresh."""
    before, after = change.before, change.after
    if change.same or not any(map(change.new, (events.RulesChanged, events.Reseeded))):
        return
    kept, full = change.kept_the_shoe, shoe_of(change.rules)
    left = None if change.rules.decks is None else full.total()
    if kept or change.after.is_stacked:
        left = before.shoe.remaining
    if after.shoe.remaining != left:
        yield f"the shoe has {after.shoe.remaining} cards, and should have {left}"
    for player in (None, *players_at(after)):
        if after.view(player).unseen != dict(before.view(player).unseen if kept else full):
            yield f"unseen should be {'as it was' if kept else 'the full shoe'}"
    if change.after.is_stacked or left is None:
        return
    if kept and change.has_effects and not (before.shoe.shuffle_due or after.shoe.shuffle_due):
        return  # An effect may have made it ready for the next round, wherever the cut card lies.
    if after.shoe.shuffle_due != (left == full.total() or needs_a_shuffle(after)):
        yield f"shuffle_due is {after.shoe.shuffle_due} with {left} of {full.total()} cards left"


def needs_a_shuffle(table: Table) -> bool:
    """Whether a shuffled shoe has reached its cut card, or ran out in the last round."""
    left, size = table.shoe.remaining, shoe_of(table.rules).total()
    if not left or events.DiscardsReshuffled() in table.events:
        return True
    return size - left >= table.rules.penetration * size
