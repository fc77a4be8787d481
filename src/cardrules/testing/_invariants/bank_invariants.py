"""The invariants about a player as banker, and about cover."""

from cardrules import Money, Outcome, Table, events, max_loss
from cardrules.testing._invariants.transition import Faults, Transition
from cardrules.testing._referee.cover import most_lost, most_paid, stake_limits
from cardrules.testing._referee.model import OpenStake, smallest_bet


def a_banked_tables_money_is_constant(change: Transition) -> Faults:
    """While a player banks, bankrolls and open stakes change only by what is brought or taken."""
    if change.same or change.banker is None:
        return
    due = _money_at(change.before) + sum(event.amount for event in change.new(events.BoughtIn))
    due -= sum(event.amount for event in change.new(events.Withdrew))
    due -= sum(event.amount for event in change.new(events.CashedOut))
    if _money_at(change.after) != due:
        yield f"the table holds {_money_at(change.after)}, and should hold {due}"


def _money_at(table: Table) -> Money:
    staked = sum(event.amount for event in table.events if isinstance(event, events.StakePlaced))
    return sum(table.bankrolls.values()) + staked - sum(result.stake for result in table.results)


def stakes_are_covered(change: Transition) -> Faults:
    """The banker has no bet, and everyone can pay the worst that the open stakes could cost."""
    cashier = change.referee.cashier
    if any(change.banker in box.bets for box in cashier.boxes):
        yield f"{change.banker!r} holds the bank, and has a bet"
    stakes = list(cashier.open_stakes()) if change.after.funds_checked else []
    for player in dict.fromkeys(stake.player for stake in stakes):
        limits = stake_limits(change.rules, cashier.bankrolls, change.banker, stakes, player)
        yield from (f"{who!r} could come to owe too much" for who in limits if limits[who] < 0)


def max_loss_counts_every_stake(change: Transition) -> Faults:
    """Before a stake, ``max_loss`` gave the worst case for its bettor, and for any banker."""
    placed = change.new(events.StakePlaced)
    if not (placed and (call := change.call)):
        return
    new = [OpenStake(it.player, it.wager, it.amount, it.free_amount) for it in placed]
    wagers = (it for box in change.before.boxes for it in box.wagers if not it.result)
    stakes = new + [OpenStake(it.player, it.name, it.stake, it.free_stake) for it in wagers]
    for player in filter(None, (new[-1].player, change.banker)):
        due = most_lost(change.rules, change.banker, stakes, player)
        due += sum(it.real for it in new if it.player == player)
        told = max_loss(change.before, *call.arguments, **call.keywords, player=player)
        if told != due:
            yield f"max_loss is {told} for {player!r} before {call}, and should be {due}"


def bank_changes_hands_as_told(change: Transition) -> Faults:
    """The bank moves only with a ``BankPassed``, and its holder has a seat."""
    holder = change.before.banker
    for event in [] if change.same else change.new(events.BankPassed):
        if event.before != holder:
            yield f"{holder!r} held the bank, and the event is {event}"
        holder = event.after
    if change.after.banker != holder:
        yield f"{change.after.banker!r} holds the bank, and the events give it to {holder!r}"
    if holder is not None and holder not in change.after.bankrolls:
        yield f"{holder!r} holds the bank, and has no seat"


def bank_passes_by_the_rules(change: Transition) -> Faults:
    """The bank goes to the first successor who can cover a bet, or from a leaver to the house."""
    after, rules, due = change.after, change.rules, change.banker
    if due is not None and not after.turn:
        needed = smallest_bet(rules, rules.min_bet) * rules.boxes_per_bet * most_paid(rules)
        staying = after.bankrolls
        able = [who for who in staying if not after.funds_checked or staying[who] >= needed]
        otherwise = due if due in staying else None
        due = next((player for player in _successors(change, due) if player in able), otherwise)
    if after.banker != due:
        yield f"{after.banker!r} holds the bank, and not {due!r}"


def _successors(change: Transition, banker: str) -> list[str]:
    rules, referee = change.rules, change.referee
    if rules.bank_passes == "never" or events.RoundEnded(void=True) in change.history:
        return []
    if rules.bank_passes == "in_turn":
        seats = list({**change.before.bankrolls, **change.after.bankrolls})
        return seats[seats.index(banker) + 1 :] + seats[: seats.index(banker)]
    top = min(rules.ranking, key=lambda entry: (entry.dealer_only, not entry.dealer_too))
    wins = [
        it for it in referee.cashier.settlements if (it.wager, it.outcome) == ("main", Outcome.WIN)
    ]
    return [
        box.bet.player
        for box in referee.boxes
        if any(win.box == box.index for win in wins)
        and not box.hands[0].split
        and box.hands[0].classes(rules, (top,))
    ]
