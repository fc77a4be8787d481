"""A second dealer, who plays a round straight through as the rules describe it.

It is given the bets, the cards in the order that they left the shoe, and the decisions, top-ups and
departures so far. It stops at the first decision that has not been made, and its state is then what
the table's should be. It shares no code with the engine.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial

from cardrules import Action, Bet, Card, Money, Rank, TableRules, TurnKind
from cardrules.testing._layout import (
    FREE_ACTIONS,
    Answer,
    Question,
    RefereedBox,
    RefereedHand,
    RefereedStake,
    SeatChange,
    in_chips,
)
from cardrules.testing._reading import (
    are_a_pair,
    could_be_natural,
    dealer_must_draw,
    is_bust,
    is_natural,
    is_soft,
    total_of,
)
from cardrules.testing._settling import Cashier


class _Pause(Exception):
    """The round can go no further on what the referee was given."""


class Referee:
    def __init__(
        self, rules: TableRules, purses: dict[str, Money], *, funds_checked: bool = True
    ) -> None:
        self.rules = rules
        self.funds_checked = funds_checked
        self.cashier = Cashier(rules, purses)
        self.boxes = self.cashier.boxes
        self.dealer = self.cashier.dealer
        self.question: Question | None = None
        """The decision that the round is waiting for."""
        self.short_of_a_card: list[Card] | None = None
        """The hand that the round could not deal to."""
        self.objection: str | None = None
        """Why a decision that was made should have been refused."""
        self.dealt: list[Card] = []
        self.dealt_onto: list[list[Card]] = []
        self.answered: list[tuple[Question, Answer]] = []
        self.seat_changes: list[SeatChange] = []
        """Those that the round has reached."""
        self._gone: set[str] = set()

    def run(
        self,
        bets: Sequence[Bet],
        cards: Iterable[Card],
        answers: Iterable[Answer],
        seat_changes: Sequence[SeatChange] = (),
    ) -> None:
        self._cards, self._answers, self._changes = iter(cards), iter(answers), seat_changes
        try:
            self._take_bets(bets)
            self._deal()
            self._before_play()
            if not self.cashier.dealer_natural:
                for box in self.boxes:
                    self._play_box(box)
            self._play_dealer()
        except _Pause:
            pass

    def void_the_round(self) -> None:
        """The card that the round was short of does not exist."""
        self.short_of_a_card = None
        for box in self.boxes:
            box.shown = True
        self.cashier.settle_what_is_certain()
        self.cashier.void_what_is_open()

    def options(self, hand: RefereedHand) -> list[Action]:
        """What a hand could do on a box of its own. One that ends by itself can only stand."""
        if self._ends_by_itself(hand):
            return [Action.STAND]
        ((owner, stake),) = hand.stakes.items()
        box = RefereedBox(0, Bet(owner, stake.whole), [hand], {}, shown=True, seen_by_owner=True)
        return list(self._costs(box, hand))

    def _take_bets(self, bets: Sequence[Bet]) -> None:
        for index, bet in enumerate(bets):
            shown = not self.rules.face_down
            first_box = all(box.bet.player != bet.player for box in self.boxes)
            box = RefereedBox(index, bet, [], dict(bet.side), shown, seen_by_owner=first_box)
            stakes = {player: RefereedStake(amount) for player, amount in box.opening_bets.items()}
            box.hands.append(RefereedHand([], stakes))
            self.boxes.append(box)
            for player, amount in box.opening_bets.items():
                self.cashier.purses[player] -= amount
            self.cashier.purses[bet.player] -= sum(bet.side.values())

    def _deal(self) -> None:
        for second in (False, True):
            for box in self.boxes:
                self._draw(box.hands[0].cards)
            if not (second and self.rules.hole_card == "none"):
                self._draw(self.dealer)
        if self.rules.dealer_up_cards == 2:
            self.cashier.dealer_natural = is_natural(self.rules, self.dealer)
        elif not could_be_natural(self.rules, self._face_up):
            self.cashier.dealer_natural = False
        for box in self.boxes:
            hand = box.hands[0]
            box.first_two = hand.cards[:]
            if box.shown and self._ends_by_itself(hand):
                hand.state = "finished"
        self.cashier.settle_what_is_certain()

    def _before_play(self) -> None:
        rules = self.rules
        peek_due = self.cashier.dealer_natural is None and (
            rules.hole_card == "peek" or (rules.hole_card == "peek_ace" and self._ace_shows)
        )
        if peek_due and rules.surrender == "early" and self._surrender_is_offered:
            for box in self._open_boxes():
                self._offer_early_surrender(box)
        if rules.insurance and self._ace_shows and self.cashier.dealer_natural is None:
            for box in self._open_boxes():
                self._offer_insurance(box)
        if peek_due:
            self.cashier.dealer_natural = is_natural(rules, self.dealer)
            self.cashier.settle_insurance()
            self.cashier.settle_what_is_certain()

    def _offer_early_surrender(self, box: RefereedBox) -> None:
        hand = box.hands[0]
        if hand.is_natural(self.rules):
            return
        costs: dict[Action, Money] = {Action.SURRENDER: 0, Action.DECLINE: 0}
        question = Question(box.bet.player, TurnKind.EARLY_SURRENDER, box.index, 0, costs)
        if self._ask(question).action is Action.SURRENDER:
            hand.state = "surrendered"
            self.cashier.settle_what_is_certain()

    def _offer_insurance(self, box: RefereedBox) -> None:
        for player, amount in box.opening_bets.items():
            costs = partial(self._insurance_costs, player, amount)
            if not costs()[Action.INSURE]:
                continue
            for other in self.boxes:
                other.seen_by_owner |= other.bet.player == player
            question = Question(player, TurnKind.INSURANCE, box.index, 0, costs())
            answer = self._ask(question, for_less=Action.INSURE, after_a_top_up=costs)
            if answer.action is Action.INSURE:
                box.insurance[player] = answer.staked

    def _insurance_costs(self, player: str, bet: Money) -> dict[Action, Money]:
        return {Action.INSURE: self._most(player, Fraction(bet, 2)), Action.DECLINE: 0}

    def _play_box(self, box: RefereedBox) -> None:
        box.seen_by_owner = True
        # A split inserts the new hand just ahead of this loop.
        for index, hand in enumerate(box.hands):
            while hand.state == "playing":
                self._play_one_step(box, index)
                self.cashier.settle_what_is_certain()

    def _play_one_step(self, box: RefereedBox, index: int) -> None:
        hand = box.hands[index]
        if len(hand.cards) == 1:
            self._draw(hand.cards)
        if self._ends_by_itself(hand) or list(costs := self._costs(box, hand)) == [Action.STAND]:
            hand.state, box.shown = "finished", True
            return
        question = Question(box.bet.player, TurnKind.PLAY, box.index, index, costs)
        for_less = Action.DOUBLE if self.rules.double_for_less else None
        answer = self._ask(question, for_less, after_a_top_up=partial(self._costs, box, hand))
        if answer.action not in (Action.HIT, Action.STAND):
            box.shown = True
            self.cashier.settle_what_is_certain()
        match answer.action:
            case Action.HIT:
                self._draw(hand.cards)
            case Action.STAND:
                hand.state = "finished"
            case Action.SURRENDER:
                hand.state = "surrendered"
            case Action.DOUBLE:
                hand.doubles += 1
                self._add_stakes(box, index, hand, answer.staked)
                self._draw(hand.cards)
            case Action.SPLIT:
                hand.split = True
                box.hands.insert(index + 1, RefereedHand([hand.cards.pop()], {}, split=True))
                self._add_stakes(box, index, box.hands[index + 1], answer.staked)

    def _add_stakes(
        self, box: RefereedBox, index: int, onto: RefereedHand, owner_paid: Money
    ) -> None:
        """Stake a double or a split, which was free if the owner paid nothing."""
        for player, stake in list(box.hands[index].stakes.items()):
            paid = owner_paid
            if player != box.bet.player:
                paid = stake.whole if owner_paid else 0
                costs = {Action.FOLLOW: paid, Action.DECLINE: 0}
                question = Question(player, TurnKind.FOLLOW, box.index, index, costs)
                if not self._can_pay(player, paid) or self._ask(question).action is Action.DECLINE:
                    continue
            real, free = onto.stakes.get(player, RefereedStake(0))
            onto.stakes[player] = RefereedStake(real + paid, free + (0 if paid else stake.whole))

    def _ends_by_itself(self, hand: RefereedHand) -> bool:
        rules, cards = self.rules, hand.cards
        if is_bust(rules, cards) or any(c.ends_hand for c in hand.classes(rules, rules.ranking)):
            return True
        if total_of(rules, cards) != rules.target or rules.auto_stand == "never":
            return False
        return rules.auto_stand == "any_21" or not is_soft(rules, cards)

    def _costs(self, box: RefereedBox, hand: RefereedHand) -> dict[Action, Money]:
        rules, owner = self.rules, box.bet.player
        total, stake = total_of(rules, hand.cards), hand.stakes[owner].whole
        costs: dict[Action, Money] = {}
        if self._may_hit(hand):
            costs[Action.HIT] = 0
        if total >= rules.min_stand_total or not costs:
            costs[Action.STAND] = 0
        if self._may_double(hand):
            hard_pair = len(hand.cards) == 2 and not is_soft(rules, hand.cards)
            most = self._most(owner, stake)
            if hard_pair and total in rules.free_double_on:
                costs[Action.DOUBLE] = 0
            elif most == stake or (most and rules.double_for_less):
                costs[Action.DOUBLE] = most
        if self._may_split(box, hand):
            if any(are_a_pair(rules, hand.cards[0].rank, rank) for rank in rules.free_split_on):
                costs[Action.SPLIT] = 0
            elif self._can_pay(owner, stake):
                costs[Action.SPLIT] = stake
        if self._may_surrender(hand):
            costs[Action.SURRENDER] = 0
        return costs

    def _may_hit(self, hand: RefereedHand) -> bool:
        rules = self.rules
        return (
            (rules.hit_after_split or not hand.split)
            and (rules.hit_split_aces or not _is_split_ace(hand))
            and (rules.hit_after_double or not hand.doubles)
        )

    def _may_double(self, hand: RefereedHand) -> bool:
        rules, count = self.rules, len(hand.cards)
        return (
            hand.doubles < rules.max_doubles
            and count <= (rules.double_max_cards or count)
            and (rules.double_on is None or total_of(rules, hand.cards) in rules.double_on)
            and (rules.double_after_split or not hand.split)
            and (rules.double_split_aces or not _is_split_ace(hand))
        )

    def _may_split(self, box: RefereedBox, hand: RefereedHand) -> bool:
        rules = self.rules
        if len(hand.cards) != 2 or len(box.hands) >= rules.max_hands:
            return False
        matching = are_a_pair(rules, hand.cards[0].rank, hand.cards[1].rank)
        return matching and (rules.resplit_aces or not _is_split_ace(hand))

    def _may_surrender(self, hand: RefereedHand) -> bool:
        rules, count = self.rules, len(hand.cards)
        if not self._surrender_is_offered:
            return False
        if hand.doubles:
            return rules.surrender_after_double
        return count <= (rules.surrender_max_cards or count) and (
            rules.surrender_after_split or not hand.split
        )

    def _play_dealer(self) -> None:
        cashier = self.cashier
        for box in self.boxes:
            box.shown = True
        if cashier.anything_open and len(self.dealer) == 1:
            self._draw(self.dealer)
        cashier.dealer_natural = is_natural(self.rules, self.dealer)
        cashier.settle_insurance()
        if not cashier.dealer_natural:
            cashier.settle_what_is_certain()
            while cashier.anything_open and dealer_must_draw(self.rules, self.dealer):
                self._draw(self.dealer)
        cashier.dealer_finished = True
        cashier.settle_what_is_certain()

    @property
    def _face_up(self) -> list[Card]:
        return self.dealer[: self.rules.dealer_up_cards]

    @property
    def _ace_shows(self) -> bool:
        return any(card.rank is Rank.ACE for card in self._face_up)

    @property
    def _surrender_is_offered(self) -> bool:
        rules = self.rules
        return rules.surrender != "none" and (rules.surrender_against_ace or not self._ace_shows)

    def _open_boxes(self) -> list[RefereedBox]:
        return [box for box in self.boxes if not box.hands[0].settled]

    def _can_pay(self, player: str, amount: Money) -> bool:
        return not self.funds_checked or amount <= self.cashier.purses[player]

    def _most(self, player: str, limit: Money) -> Money:
        most = limit if self._can_pay(player, limit) else self.cashier.purses[player]
        return in_chips(self.rules, most)

    def _draw(self, onto: list[Card]) -> None:
        card = next(self._cards, None)
        if card is None:
            self.short_of_a_card = onto
            raise _Pause
        onto.append(card)
        self.dealt.append(card)
        self.dealt_onto.append(onto)

    def _change_seats(self) -> bool:
        """Make the changes that came while this question was open. Says if there were any."""
        changes = [change for change in self._changes if change.after == len(self.answered)]
        for _, player, top_up in changes:
            if top_up is None:
                self._gone.add(player)
            else:
                self.cashier.purses[player] += top_up
        self.seat_changes += changes
        return bool(changes)

    def _ask(
        self,
        question: Question,
        for_less: Action | None = None,
        after_a_top_up: Callable[[], dict[Action, Money]] | None = None,
    ) -> Answer:
        if self._change_seats() and after_a_top_up:
            question = question._replace(costs=after_a_top_up())
        if gone := question.player in self._gone:
            default = next(action for action in FREE_ACTIONS if action in question.costs)
            question = question._replace(costs={default: 0})
        answer = next(self._answers, None)
        if answer is None:
            self.question = question
            raise _Pause
        action, staked = answer
        full = question.costs.get(action)
        if full is None and gone:
            self.objection = f"{question.player!r} has left, and should {default}, not {action}"
        elif full is None:
            self.objection = f"{question.player!r} was let {action}, which the rules forbid here"
        elif staked != full and not (
            action is for_less and 0 < staked < full and staked == in_chips(self.rules, staked)
        ):
            self.objection = f"{question.player!r} staked {staked} to {action}, and not {full}"
        if self.objection:
            self.question = question
            raise _Pause
        self.cashier.purses[question.player] -= staked
        self.answered.append((question, answer))
        return answer


def _is_split_ace(hand: RefereedHand) -> bool:
    return hand.split and hand.cards[0].rank is Rank.ACE
