"""``check_transition``, and the invariants about money, cards, turns and views."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

from cardrules import (
    Action,
    Card,
    CardRulesError,
    DealerHand,
    Hand,
    Money,
    Rank,
    Reason,
    Result,
    Table,
    TurnKind,
    View,
    Wager,
    cost,
    default_action,
    events,
    legal_actions,
    why_not,
)
from cardrules.effects import ShoeCard
from cardrules.testing._invariants.bank_invariants import (
    a_banked_tables_money_is_constant,
    bank_changes_hands_as_told,
    bank_passes_by_the_rules,
    max_loss_counts_every_stake,
    stakes_are_covered,
)
from cardrules.testing._invariants.effect_invariants import (
    effects_move_only_their_cards,
    effects_show_only_what_they_should,
    payments_are_as_asked,
)
from cardrules.testing._invariants.host_invariants import (
    leavers_go_when_the_round_ends,
    needs_a_shuffle,
    round_keeps_its_rules_and_banker,
    seats_change_as_told,
    shoe_is_kept_or_new,
)
from cardrules.testing._invariants.readings import Reading
from cardrules.testing._invariants.recorded_effects import first_event
from cardrules.testing._invariants.transition import Faults, Transition, turn_key
from cardrules.testing._referee.event_reader import (
    CardLayout,
    TurnedOver,
    answers_in,
    as_text,
    bankroll_changes,
    layout_from_events,
    viewer_name,
)
from cardrules.testing._referee.model import Question, Settlement, round_down
from cardrules.testing._referee.scoring import (
    is_bust,
    is_natural,
    is_soft,
    shoe_of,
    takes_an_amount,
    total_of,
)


def check_transition(before: Table, after: Table) -> None:
    """Check that one call of the library could rightly lead from ``before`` to ``after``.

    Raises an ``AssertionError`` that starts with the name of the first invariant to fail. The
    message shows hidden cards, so keep it from players.
    """
    __tracebackhide__ = True
    for table in (before, after):
        if not isinstance(table, Table):
            raise TypeError(f"check_transition compares tables, not a {type(table).__name__}")
    check_readings(Reading(before), Reading(after))


def check_readings(before: Reading, after: Reading) -> None:
    __tracebackhide__ = True
    change = Transition(before, after)
    fault = _first_fault(change)
    if fault and change.in_round and not change.has_effects and _follows_effects(change):
        fault = _first_fault(Transition(before, after, follows_effects=True))
    if fault:
        raise AssertionError(f"{fault}\n{after}")


def _first_fault(change: Transition) -> str | None:
    invariants = INVARIANTS if change.in_round else _OUTSIDE_A_ROUND
    return next((f"{it.__name__}: {fault}" for it in invariants for fault in it(change)), None)


def _follows_effects(change: Transition) -> bool:
    """Whether an earlier round's effects reached this shoe. This is slow, so it is asked last."""
    try:
        return change.recorded.follows_effects
    except Exception:  # The table is too broken to play on, and the fault says why.
        return False


def after_follows_before(change: Transition) -> Faults:
    """The one call that the events describe leads from the first table to the second."""
    before, after = change.before, change.after
    if change.same:
        return
    moves = change.dealt + change.applied + change.paid + len(answers_in(change.new_events))
    if after.step - before.step != moves:
        yield f"step went from {before.step} to {after.step}, so these are not one call apart"
    if change.history != (() if change.dealt else before.events) + change.new_events:
        yield "the events are not the earlier ones followed by those of the last call"
    if change.call is None:
        if change.moved or _all_but_the_shoe(before) != _all_but_the_shoe(after):
            yield "the table changed, and no event says why"
        if first_event(change.new_events) == [events.Reseeded()] and not before.turn:
            return  # Only the host knows the seed.
        if not before.is_stacked or (after.shoe.remaining or 0) <= (before.shoe.remaining or 0):
            yield "the shoe changed, and not by stacking more cards"
        return
    try:
        again = change.call(before)
    except CardRulesError as error:
        yield f"the events describe {change.call}, which the first table refuses: {error}"
    else:
        if again != after:
            yield f"the events describe {change.call}, which leads to another table"


def _all_but_the_shoe(table: Table) -> tuple[object, ...]:
    return table.rules, table.bankrolls, table.boxes, table.dealer, table.turn, table.banker


def chips_are_conserved(change: Transition) -> Faults:
    """A bankroll moves by exactly what is staked, paid back, bought in or taken out."""
    before, after = change.before.bankrolls, change.after.bankrolls
    changes = {} if change.same else bankroll_changes(change.new_events, change.banker)
    for player in {**before, **after, **changes}:
        has, due = after.get(player, 0), before.get(player, 0) + changes.get(player, 0)
        if has != due:
            yield f"{player!r} has {has}, and the stakes and results come to {due}"
        if type(has) is not (int if has == int(has) else Fraction):
            yield f"{player!r} has {has!r}: money is an int where whole, or else a Fraction"


def no_bankroll_is_negative(change: Transition) -> Faults:
    """Where funds are checked, nobody stakes or pays more than they have, even for a moment."""
    if not change.after.funds_checked or change.same:
        return
    bankrolls = dict(change.before.bankrolls)
    for event in change.before.events if change.paid else ():
        if isinstance(event, events.CashedOut) and event.player not in change.before.bankrolls:
            # One who has left pays out of what they took along.
            bankrolls[event.player] = bankrolls.get(event.player, 0) + event.amount
    for event in change.new_events:
        for player, amount in bankroll_changes([event], change.banker).items():
            bankrolls[player] = bankrolls.get(player, 0) + amount
            if bankrolls[player] < 0:
                yield f"{event} leaves {player!r} with {bankrolls[player]}"


def bets_are_within_limits(change: Transition) -> Faults:
    """The opening bets keep to the table's limits, its chip and its numbers of boxes."""
    if not change.dealt:
        return
    rules, bets = change.rules, [box.bet for box in change.boxes]
    most_owned = max(Counter(bet.player for bet in bets).values())
    if len(bets) > rules.max_boxes or most_owned > rules.max_boxes_per_player:
        yield f"{len(bets)} boxes were dealt, {most_owned} of them to one player"
    offered: dict[str, Any] = {side.name: side for side in rules.side_bets}
    for bet in bets:
        if len(bet.behind) > rules.max_back_bets or not bet.side.keys() <= offered.keys():
            yield f"{bet} has back bets or side bets that the table does not take"
        limited = [(amount, rules) for amount in (bet.amount, *bet.behind.values())]
        for amount, limits in limited + [(bet.side[name], offered[name]) for name in bet.side]:
            in_range = limits.min_bet <= amount <= (limits.max_bet or amount)
            if not in_range or (rules.chip and amount % rules.chip):
                yield f"the table should have refused {amount} in {bet}"


def events_tell_the_story(change: Transition) -> Faults:
    """The events alone give the cards that have been seen, the stakes, the results and the end."""
    after, history = change.after, change.history
    for view in () if change.has_effects else change.views:
        try:
            told = layout_from_events(view.events)
        except IndexError:
            yield "an event names a hand or a card that no earlier event made"
        if told != view.layout:
            yield f"{viewer_name(view)} is told of {told}, and sees {view.layout}"
    if after.results != tuple(e.result for e in history if isinstance(e, events.WagerSettled)):
        yield "the results are not those of the WagerSettled events"
    of_the_round = [
        event for event in history if not isinstance(event, events.CashedOut | events.BankPassed)
    ]
    ends = [n for n, event in enumerate(of_the_round, 1) if isinstance(event, events.RoundEnded)]
    if ends != ([] if after.turn else [len(of_the_round)]):
        yield "RoundEnded must come once, at the end of a finished round"
    starts = [n for n, event in enumerate(history) if isinstance(event, events.RoundStarted)]
    if starts != [0]:
        yield "RoundStarted must come once, as the first event of a deal"
    for peek in change.new(events.DealerPeeked):
        if after.dealer.altered or peek.natural != is_natural(change.rules, after.dealer.cards[:2]):
            yield f"the dealer holds {after.dealer}, and the event is {peek}"


def turned_cards_lie_at_their_indexes(change: Transition) -> Faults:
    """An event that turns cards over says where each of them lies."""
    if any(map(change.new, (events.HandSplit, events.HandRedrawn))):
        return  # The cards have moved since. Following the events checks these.
    for event in (it for it in change.new_events if isinstance(it, TurnedOver)):
        row = dict(enumerate(change.after.layout.row_turned_by(event)))
        if tuple(map(row.get, event.indexes)) != event.cards:
            yield f"{event} does not point at its cards in {change.after.layout}"


def cards_are_conserved(change: Transition) -> Faults:
    """No card is made, lost or changed: each comes out of the shoe and stays on the table."""
    before, after, rules = change.before, change.after, change.rules
    if change.has_effects:
        yield from _shoe_loses_what_left_it(change)
        return
    on_table = Counter(change.after.layout.cards)
    earlier = Counter([] if change.dealt else before.layout.cards)
    if gone := earlier - on_table:
        yield f"{as_text(list(gone.elements()))} left the table in mid-round"
    if on_table != Counter(change.cards):
        yield f"{change.after.layout} are not the cards dealt, {as_text(change.cards)}"
    left, drawn = before.shoe.remaining, on_table.total() - earlier.total()
    if left is None:
        return
    if not change.after.is_stacked:
        full = shoe_of(rules)
        if extra := on_table - full:
            yield f"the shoe never held this many of {as_text(list(extra))}"
        if change.new(events.DiscardsReshuffled):
            left, drawn = full.total() - change.burnt, on_table.total()
        elif change.new(events.Shuffled):
            left = full.total() - rules.burn_cards
    if after.shoe.remaining != left - drawn:
        yield f"{drawn} cards came out of {left}, and {after.shoe.remaining} are left"


def _shoe_loses_what_left_it(change: Transition) -> Faults:
    left, now = change.before.shoe.remaining, change.after.shoe.remaining
    if left is None or change.new(events.DiscardsReshuffled):
        return
    if change.new(events.Shuffled):
        left = shoe_of(change.rules).total() - change.rules.burn_cards
    gone = len(change.new(events.CardDealt)) + len(change.new(events.DealerCardDealt))
    gone += sum(isinstance(it.place, ShoeCard) for it in change.new(events.CardDiscarded))
    gone -= sum(isinstance(it.place, ShoeCard) for it in change.new(events.CardInserted))
    if now != left - gone:
        yield f"{gone} cards came out of {left}, and {now} are left"


def shoe_is_shuffled_on_time(change: Transition) -> Faults:
    """A shuffle comes before a round once the cut card is reached; only an empty shoe voids one."""
    before, after, rules = change.before, change.after, change.rules
    left, size = after.shoe.remaining, shoe_of(rules).total()
    if left is None or change.after.is_stacked:
        return
    due = [events.Shuffled(rules.burn_cards)] if change.dealt and before.shoe.shuffle_due else []
    if change.new(events.Shuffled) != due:
        yield f"expected the shuffles {due}, and there were {change.new(events.Shuffled)}"
    if not after.turn and after.shoe.shuffle_due != needs_a_shuffle(after):
        yield f"shuffle_due is {after.shoe.shuffle_due} with {left} of {size} cards left"
    if change.has_effects:
        return  # The table no longer shows how many cards are out of the shoe.
    elsewhere = size - change.burnt - len(change.after.layout.cards)
    for ending in (events.RoundEnded(void=True), events.BankOutOfCards()):
        if elsewhere and ending in change.new_events:
            yield f"{ending} came, though {elsewhere} cards could still be dealt"
    if not elsewhere and after.turn and after.turn.kind is TurnKind.BANK:
        yield "the banker is asked, though no card is left"


def totals_are_right(change: Transition) -> Faults:
    """Each hand's total, softness and bust are those of the cards that can be seen."""
    rules = change.rules
    hands: set[Hand[Card | None] | DealerHand[Card | None]] = set()
    sights: list[Table | View] = [change.after, *change.views[: None if rules.face_down else 1]]
    for seen in sights:
        hands.update([seen.dealer], *(box.hands for box in seen.boxes))
    for hand in hands:
        cards = [card for card in hand.cards if card]
        right = total_of(rules, cards), is_soft(rules, cards), is_bust(rules, cards)
        if (hand.total, hand.soft, hand.bust) != right:
            yield f"{hand} should have (total, soft, bust) of {right}"


def actions_obey_the_rules(change: Transition) -> Faults:
    """Each action taken was legal; exactly the legal ones are offered, at the right cost."""
    after, referee = change.after, change.referee
    if referee.objection:
        yield referee.objection
    question, turn = referee.question, after.turn
    if not (question and turn and question[:4] == turn_key(after)):
        return
    offered = {action: cost(after, action) for action in legal_actions(after)}
    if offered != question.costs:
        due = _costs(question, question.costs)
        yield f"{turn.hand} is offered {_costs(question, offered)}, and not {due}"
    if default_action(after) is not question.default:
        yield f"the default action is {default_action(after)}, and not {question.default}"


def _costs(question: Question, costs: dict[Action, Money]) -> str:
    return ", ".join(
        question.word_for(action) + (f" for {price}" if price else "")
        for action, price in costs.items()
    )


def turns_come_in_order(change: Transition) -> Faults:
    """The right player is asked the right question, about the right hand, and nobody else."""
    after, referee = change.after, change.referee
    asked = referee.question
    due = asked and (asked.player, str(asked.kind), asked.box, asked.hand_index)
    if turn_key(after) != due:
        yield f"the turn (player, kind, box, hand) is {turn_key(after)}, and should be {due}"
    if after.turn and not _turn_shows_its_hand(after):
        yield f"the turn's hand, {after.turn.hand}, is not the one on the table"
    actions = [e for e in change.history if isinstance(e, events.ActionTaken | events.BankerActed)]
    for taken, (turn, answer) in zip(actions, referee.answered, strict=False):
        of_a_hand = events.ActionTaken(
            turn.player, turn.box, turn.hand_index, answer.action, turn.kind
        )
        of_the_bank = events.BankerActed(turn.player, answer.action, answer.box)
        if taken != (of_the_bank if turn.kind is TurnKind.BANK else of_a_hand):
            yield f"{taken} was out of turn"


def _turn_shows_its_hand(seen: Table | View) -> bool:
    if not (turn := seen.turn):
        return True
    if turn.kind is TurnKind.BANK:
        return (turn.hand.cards, turn.hand.total) == (seen.dealer.cards, seen.dealer.total)
    return turn.hand == seen.boxes[turn.box].hands[turn.hand_index]


def dealer_draws_as_told(change: Transition) -> Faults:
    """The dealer draws up to the stand total while a wager depends on it, or as a banker says."""
    referee, dealer = change.referee, change.after.dealer
    if referee.needs_a_card is referee.dealer:
        yield f"the dealer stopped on {dealer}, and should draw"
    if referee.bank_ran_out != (events.BankOutOfCards() in change.history):
        yield f"the bank had stopped on {dealer}, so it did not run out of cards"
    if list(dealer.cards) != referee.dealer:
        yield f"the dealer holds {dealer}, and should hold {as_text(referee.dealer)}"
    if dealer.altered != referee.cashier.dealer_altered:
        yield f"the dealer's {dealer} should have altered={referee.cashier.dealer_altered}"


def hands_get_their_cards_and_stakes(change: Transition) -> Faults:
    """Each card and each stake lies on the hand that the order of play gives it to."""
    referee = change.referee
    if referee.needs_a_card is not None:
        yield f"the hand {as_text(referee.needs_a_card)!r} is owed a card"
    boxes: Any = [[hand.cards for hand in box.hands] for box in referee.boxes]
    if change.after.layout.boxes != boxes:
        yield f"the table has {change.after.layout}, and should have {CardLayout(boxes)}"
    for box, refereed in zip(change.boxes, referee.boxes, strict=True):
        if box.bet != refereed.bet:
            yield f"box {refereed.index} has {box.bet}, and should have {refereed.bet}"
        for hand, held in zip(box.hands, refereed.hands, strict=True):
            stakes = {player: stake.real for player, stake in held.stakes.items()}
            due = stakes, held.stakes[box.owner].free, held.doubles, held.split
            staked = {box.owner: hand.stake, **hand.behind}
            if (staked, hand.free_stake, hand.doubles, hand.from_split) != due:
                yield f"{hand} should have (stakes, free stake, doubles, split) of {due}"
            if hand.altered != held.altered:
                yield f"{hand} should have altered={held.altered}"


def wagers_settle_once_and_on_time(change: Transition) -> Faults:
    """Every wager is settled once, as soon as its result is certain and no sooner."""
    settled = Counter(paid[:4] for paid in _settlements(change.after))
    due = Counter(paid[:4] for paid in change.referee.cashier.settlements)
    for wager in settled - due:
        yield f"the wager (box, hand, name, player) {wager} was settled too soon, or twice"
    for wager in due - settled:
        yield f"the wager (box, hand, name, player) {wager} is certain, and still open"


def wagers_pay_by_the_rules(change: Transition) -> Faults:
    """Each result has the outcome, the stake and the net that the rules give."""
    due = {paid[:4]: paid for paid in change.referee.cashier.settlements}
    for paid in _settlements(change.after):
        if paid != (right := due[paid[:4]]):
            yield f"the wager {paid[:4]} is {_payment(paid)}, and should be {_payment(right)}"


def boxes_list_their_wagers(change: Transition) -> Faults:
    """A box's ``wagers`` are its open stakes and its results, on the table and in every view."""
    boxes, results = change.boxes, _results_of_wagers(change.after)
    for box, refereed in zip(boxes, change.referee.boxes, strict=True):
        due = [
            Wager(it.player, it.wager, index, stake=it.real, free_stake=it.free)
            for index, it in refereed.open_stakes()
        ]
        due += [
            Wager(it.player, it.wager, it.hand_index, it.stake, it.free_stake, result=it)
            for it in results
            if it.box == refereed.index
        ]
        if len(box.wagers) != len(due) or any(wager not in box.wagers for wager in due):
            yield f"box {refereed.index} lists {box.wagers}, and should list {due}"
    for view in change.views:
        if [box.wagers for box in view.boxes] != [box.wagers for box in boxes]:
            yield f"{viewer_name(view)} and the table differ in their wagers"


def _results_of_wagers(table: Table) -> list[Result]:
    return [result for result in table.results if result.reason is not Reason.PAYMENT]


def _settlements(table: Table) -> list[Settlement]:
    return [
        Settlement(*(getattr(result, name) for name in Settlement._fields))
        for result in _results_of_wagers(table)
    ]


def _payment(paid: Settlement) -> str:
    free = f" and {paid.free_stake} free" if paid.free_stake else ""
    paid_as = "".join(f" ({it.name})" for it in (paid.hand_class, *paid.pay_lines) if it)
    return f"'{paid.outcome}' with a net of {paid.net} on {paid.stake}{free}{paid_as}"


def views_leak_nothing(change: Transition) -> Faults:
    """A view shows exactly the cards that its player may see, and actions only on their turn."""
    after, turn, referee = change.after, change.after.turn, change.referee
    face_down = [tuple(hand.face_down) for box in referee.boxes for hand in box.hands]
    face_down.append(tuple(referee.cashier.dealer_face_down))
    for view in change.views:
        hands = [hand for box in view.boxes for hand in box.hands]
        if (marked := [*(hand.face_down for hand in hands), view.dealer.face_down]) != face_down:
            yield f"{viewer_name(view)} has {marked} face down, and should have {face_down}"
        allowed = change.visible_to(view.player)
        if view.layout != allowed:
            yield f"{viewer_name(view)} sees {view.layout}, and should see {allowed}"
        if not _turn_shows_its_hand(view):
            yield f"{viewer_name(view)} sees {view.hand} in the turn, and another hand on the table"
        in_turn = turn is not None and turn.player == view.player
        if view.legal_actions != (legal_actions(after) if in_turn else ()):
            yield f"{viewer_name(view)} is shown the actions {view.legal_actions}"
        for name in ("step", "bankrolls", "results", "leaving", "banker"):
            if getattr(view, name) != getattr(after, name):
                yield f"{viewer_name(view)} and the table differ in {name}"


def options_agree_with_play(change: Transition) -> Faults:
    """The player in turn has a button for each legal action, and each refusal is ``play``'s."""
    after, rules, question = change.after, change.rules, change.referee.question
    for view in change.views:
        buttons = view.options
        open_ones = {option.action for option in buttons if not option.refusal}
        if sorted(open_ones) != sorted(view.legal_actions) or (buttons and not open_ones):
            yield f"{viewer_name(view)} may {view.legal_actions}, and has the options {buttons}"
        if not (buttons and question):
            continue
        boxes = tuple(it.box for it in buttons if it.box is not None and not it.refusal)
        if boxes != question.comparable:
            yield f"the options compare with the boxes {boxes}, and not {question.comparable}"
        for option in buttons:
            action, least = option.action, option.least
            if refusal := option.refusal:
                error = why_not(after, action)
                told = refusal.code, refusal.message, refusal.details
                if not error or told != (error.code, str(error), error.details):
                    yield f"{option} is not refused as play would refuse it: {error!r}"
            elif option.cost != cost(after, action):
                yield f"{option} should cost {cost(after, action)}"
            elif (least is not None) != bool(
                option.cost and takes_an_amount(rules, question.kind, action)
            ):
                yield f"{option} is wrong about whether its amount can be chosen"
            elif least is not None and not 0 < least == round_down(rules, least) <= option.cost:
                yield f"{option} has a least amount that cannot be staked"
            elif least is not None and question.least not in (0, least):
                yield f"{option} should have a least amount of {question.least}"


def unseen_cards_add_up(change: Transition) -> Faults:
    """A view's ``unseen`` loses exactly the cards that come into its sight."""
    if change.has_effects:
        return  # Counted with what the effects show.
    rules = change.rules
    full = shoe_of(rules)
    shuffled = any(map(change.new, (events.Shuffled, events.DiscardsReshuffled)))
    for view in change.views if rules.face_down else change.views[-1:]:
        had, new, old = dict(full), view.layout.cards, []
        if rules.decks is None:
            new = []
        elif not shuffled:
            earlier = change.before.view(view.player)
            had, old = dict(earlier.unseen), earlier.layout.cards
            for card in [] if change.dealt else old:
                new.remove(card)
        due, unseen = had.copy(), dict(view.unseen)
        for card in new:
            if due.get(card):
                due[card] -= 1
            elif not change.after.is_stacked:
                yield f"{card} was dealt again before a shuffle"
        if due == unseen and all(card in full for card in old + new):
            continue
        wrong = [card for card in due | unseen if due.get(card) != unseen.get(card)]
        for rank in {card.rank for card in old + new if card not in full and not card.label}:
            suits = [card for card in full if _is_a_plain(rank, card)]
            wrong = [card for card in wrong if card not in suits]
            if not _rank_adds_up(rank, had, unseen, old, new):
                wrong += suits
        if wrong:
            yield f"{viewer_name(view)} has the wrong count of {as_text(wrong)}"


def _rank_adds_up(
    rank: Rank, had: dict[Card, int], has: dict[Card, int], old: list[Card], new: list[Card]
) -> bool:
    """Count a rank as a whole, where one of it was stacked in a suit that the deck lacks.

    Any other suit may stand in for that card. One in the deck's own suits may then find that its
    copy is gone, so each of those leaves the count one in doubt.
    """
    before, now = (sum(left[it] for it in left if _is_a_plain(rank, it)) for left in (had, has))
    due = max(before - sum(_is_a_plain(rank, card) for card in new), 0)
    return abs(now - due) <= sum(_is_a_plain(rank, card) and card in had for card in old + new)


def _is_a_plain(rank: Rank, card: Card) -> bool:
    return card.rank is rank and not card.label


Invariant: TypeAlias = Callable[[Transition], Faults]

_OF_ANY_CALL: tuple[Invariant, ...] = (
    after_follows_before,
    chips_are_conserved,
    no_bankroll_is_negative,
    a_banked_tables_money_is_constant,
    bank_changes_hands_as_told,
    seats_change_as_told,
    shoe_is_kept_or_new,
    round_keeps_its_rules_and_banker,
    payments_are_as_asked,
)
_OF_EFFECTS = effects_move_only_their_cards, effects_show_only_what_they_should
_OUTSIDE_A_ROUND = *_OF_ANY_CALL, *_OF_EFFECTS

# They run in this order, so each may rely on those before it.
INVARIANTS: tuple[Invariant, ...] = (
    *_OF_ANY_CALL,
    leavers_go_when_the_round_ends,
    bets_are_within_limits,
    events_tell_the_story,
    turned_cards_lie_at_their_indexes,
    cards_are_conserved,
    shoe_is_shuffled_on_time,
    totals_are_right,
    actions_obey_the_rules,
    dealer_draws_as_told,
    turns_come_in_order,
    hands_get_their_cards_and_stakes,
    wagers_settle_once_and_on_time,
    wagers_pay_by_the_rules,
    boxes_list_their_wagers,
    stakes_are_covered,
    max_loss_counts_every_stake,
    bank_passes_by_the_rules,
    views_leak_nothing,
    options_agree_with_play,
    unseen_cards_add_up,
    *_OF_EFFECTS,
)
