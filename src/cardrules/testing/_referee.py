"""A second dealer, who plays a round straight through as the rules describe it.

It is given the bets, the cards in the order that they left the shoe, and the decisions, top-ups and
departures so far. It stops at the first decision that has not been made, and its state is then what
the table's should be. It shares no code with the engine.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial

from cardrules import Action, Bet, Card, Money, Rank, TableRules, TurnKind
from cardrules.testing._allowed import (
    ends_by_itself,
    may_double,
    may_hit,
    may_redraw,
    may_split,
    may_surrender,
)
from cardrules.testing._cover import room_to_stake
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
    could_be_natural,
    dealer_hand_is_over,
    dealer_must_draw,
    dealers_fewest_cards,
    is_natural,
    is_soft,
    splits_free,
    takes_an_amount,
    total_of,
)
from cardrules.testing._settling import Cashier


class _Pause(Exception):
    """The round can go no further on what the referee was given."""


class Referee:
    def __init__(
        self,
        rules: TableRules,
        purses: dict[str, Money],
        banker: str | None = None,
        *,
        funds_checked: bool = True,
    ) -> None:
        self.rules = rules
        self.funds_checked = funds_checked
        self.cashier = Cashier(rules, purses, banker)
        self.boxes = self.cashier.boxes
        self.dealer = self.cashier.dealer
        self.dealer_shown = False
        self.bank_ran_out = False
        self.question: Question | None = None
        """The decision that the round is waiting for."""
        self.short_of_a_card: list[Card] | None = None
        """The hand that the round could not deal to."""
        self.objection: str | None = None
        """Why a decision that was made should have been refused."""
        self.discards: list[Card] = []
        self.dealt: list[Card] = []
        self.dealt_onto: list[list[Card]] = []
        self.answered: list[tuple[Question, Answer]] = []
        self.seat_changes: list[SeatChange] = []
        """Those that the round has reached."""
        self._gone: set[str] = set()

    def run(
        self,
        bets: Sequence[Bet],
        cards: Sequence[Card],
        answers: Iterable[Answer],
        seat_changes: Sequence[SeatChange] = (),
        *,
        no_more_cards: bool = False,
    ) -> None:
        """With ``no_more_cards``, the shoe holds only these."""
        self._cards, self._answers, self._changes = iter(cards), iter(answers), seat_changes
        self._last_card = len(cards) if no_more_cards else None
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
        self._turn_everything_over()
        self.cashier.settle_what_is_certain()
        self.cashier.void_what_is_open()

    def options(self, hand: RefereedHand) -> list[Action]:
        """What a hand could do on a box of its own. One that ends by itself can only stand."""
        if ends_by_itself(self.rules, hand):
            return [Action.STAND]
        ((owner, stake),) = hand.stakes.items()
        box = RefereedBox(0, Bet(owner, stake.whole), [hand], {}, True, bets={owner: stake.whole})
        return list(self._play_question(box, 0).costs)

    def _take_bets(self, bets: Sequence[Bet]) -> None:
        for index, bet in enumerate(bet for bet in bets for _ in range(self.rules.boxes_per_bet)):
            box = RefereedBox(index, bet, [], dict(bet.side), shown=not self.rules.face_down)
            box.bets = {bet.player: bet.amount, **bet.behind}
            stakes = {player: RefereedStake(amount) for player, amount in box.bets.items()}
            box.hands.append(RefereedHand([], stakes))
            self.boxes.append(box)
            for player, amount in box.bets.items():
                self.cashier.purses[player] -= amount
            self.cashier.purses[bet.player] -= sum(bet.side.values())

    def _deal(self) -> None:
        for box in self.boxes:
            self._draw(box.hands[0].cards)
        self._draw(self.dealer)
        for box in self.boxes if self.rules.max_raise else ():
            self._offer_a_raise(box)
        for box in self.boxes if self.rules.cards_dealt == 2 else ():
            self._draw(box.hands[0].cards)
        if self.rules.hole_card != "none":
            self._draw(self.dealer)
        for owner in {box.bet.player for box in self.boxes}:
            next(box for box in self.boxes if box.bet.player == owner).seen_by_owner = True
        if self.rules.dealer_up_cards == 2:
            self.cashier.dealer_natural = is_natural(self.rules, self.dealer)
        elif not could_be_natural(self.rules, self._face_up):
            self.cashier.dealer_natural = False
        for box in self.boxes:
            hand = box.hands[0]
            box.first_two = hand.cards[:]
            if (
                box.shown
                and ends_by_itself(self.rules, hand)
                and not self.rules.switch_second_cards
            ):
                hand.state = "finished"
        self.cashier.settle_what_is_certain()

    def _offer_a_raise(self, box: RefereedBox) -> None:
        owner, hand = box.bet.player, box.hands[0]

        def question() -> Question:
            most = self._most(owner, box.bet.amount * self.rules.max_raise)
            costs = {Action.ACCEPT: most, Action.DECLINE: 0}
            return Question(owner, TurnKind.RAISE, box.index, 0, costs)

        if not question().costs[Action.ACCEPT]:
            return
        box.seen_by_owner = True
        if (answer := self._ask(question)).action is Action.ACCEPT:
            self._add_stakes(box, 0, hand, answer.staked)
            box.bets = {player: stake.real for player, stake in hand.stakes.items()}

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
        if self._ask(lambda: question).action is Action.SURRENDER:
            hand.state = "surrendered"
            self.cashier.settle_what_is_certain()

    def _offer_insurance(self, box: RefereedBox) -> None:
        for player in box.bets:
            question = partial(self._insurance_question, box, player)
            if not question().costs[Action.INSURE]:
                continue
            for other in self.boxes:
                other.seen_by_owner |= other.bet.player == player
            if (answer := self._ask(question)).action is Action.INSURE:
                box.insurance[player] = answer.staked

    def _insurance_question(self, box: RefereedBox, player: str) -> Question:
        most = self._most(player, Fraction(box.bets[player], 2), "insurance")
        costs = {Action.INSURE: most, Action.DECLINE: 0}
        return Question(player, TurnKind.INSURANCE, box.index, 0, costs)

    def _play_box(self, box: RefereedBox) -> None:
        box.seen_by_owner = True
        if self.rules.switch_second_cards and box is self.cashier.linked_to(box)[0]:
            self._offer_the_switch(*self.cashier.linked_to(box))
        if self.rules.redraw_on and box.hands[0].state == "playing":
            self._offer_a_redraw(box)
        # A split inserts the new hand just ahead of this loop.
        for index, hand in enumerate(box.hands):
            while hand.state == "playing":
                self._play_one_step(box, index)
                self.cashier.settle_what_is_certain()

    def _offer_the_switch(self, box: RefereedBox, other: RefereedBox) -> None:
        other.seen_by_owner = True
        if self._accepts(box, TurnKind.SWITCH):
            left, right = box.hands[0], other.hands[0]
            left.cards[1], right.cards[1] = right.cards[1], left.cards[1]
            left.altered = right.altered = True

    def _offer_a_redraw(self, box: RefereedBox) -> None:
        hand = box.hands[0]
        qualifies = may_redraw(self.rules, hand)
        is_asked = qualifies or not box.shown
        if is_asked and self._accepts(box, TurnKind.REDRAW, qualifies=qualifies):
            box.turn_over(hand)
            self.cashier.settle_what_is_certain()
            self.discards += hand.cards
            hand.cards.clear()
            hand.altered, box.shown = True, not self.rules.face_down
            self._draw(hand.cards)
            self._draw(hand.cards)

    def _accepts(self, box: RefereedBox, kind: TurnKind, *, qualifies: bool = True) -> bool:
        """Put a free offer to the owner."""
        legal = [Action.ACCEPT, Action.DECLINE] if qualifies else [Action.DECLINE]
        question = Question(box.bet.player, kind, box.index, 0, dict.fromkeys(legal, 0))
        return self._ask(lambda: question).action is Action.ACCEPT

    def _play_one_step(self, box: RefereedBox, index: int) -> None:
        hand, hidden = box.hands[index], self.rules.face_down_draws
        if hand.split and len(hand.cards) == 1:
            self._draw(hand.cards)
        question = partial(self._play_question, box, index)
        if ends_by_itself(self.rules, hand) or list(question().costs) == [Action.STAND]:
            hand.state = "finished"
            box.turn_over(hand)
            return
        action, staked, _ = self._ask(question)
        shows_the_hand = hidden == "none" if action is Action.DOUBLE else action not in FREE_ACTIONS
        if shows_the_hand:
            box.turn_over(hand)
            self.cashier.settle_what_is_certain()
        match action:
            case Action.HIT:
                hand.has_hit = True
                self._draw_to(hand, face_down=hidden == "all")
            case Action.STAND:
                hand.state = "finished"
            case Action.SURRENDER:
                hand.state = "surrendered"
            case Action.DOUBLE:
                hand.doubles, hand.last_double = hand.doubles + 1, staked
                self._add_stakes(box, index, hand, staked)
                self._draw_to(hand, face_down=hidden != "none")
            case Action.SPLIT:
                hand.split, hand.has_hit, hand.altered = True, False, False
                box.hands.insert(index + 1, RefereedHand([hand.cards.pop()], {}, split=True))
                self._add_stakes(box, index, box.hands[index + 1], staked)

    def _add_stakes(
        self, box: RefereedBox, index: int, onto: RefereedHand, owner_paid: Money
    ) -> None:
        """Stake a raise, a double or a split, which was free if the owner paid nothing."""
        for player, stake in list(box.hands[index].stakes.items()):
            paid = owner_paid
            if player != box.bet.player:
                paid = stake.whole if owner_paid else 0
                if not self._is_covered(player, stake.whole, free=not paid):
                    continue
                costs = {Action.FOLLOW: paid, Action.DECLINE: 0}
                question = partial(Question, player, TurnKind.FOLLOW, box.index, index, costs)
                if self._ask(question).action is Action.DECLINE:
                    continue
            real, free = onto.stakes.get(player, RefereedStake(0))
            onto.stakes[player] = RefereedStake(real + paid, free + (0 if paid else stake.whole))

    def _play_question(self, box: RefereedBox, index: int) -> Question:
        rules, owner, hand = self.rules, box.bet.player, box.hands[index]
        total, stake = total_of(rules, hand.cards), hand.stakes[owner].whole
        least, most = self._sizes_of_a_double(box, hand)
        costs: dict[Action, Money] = {}
        if may_hit(rules, hand):
            costs[Action.HIT] = 0
        if total >= rules.min_stand_total or not costs:
            costs[Action.STAND] = 0
        if may_double(rules, hand):
            hard_pair = len(hand.cards) == 2 and not is_soft(rules, hand.cards)
            if hard_pair and total in rules.free_double_on:
                if self._is_covered(owner, stake, free=True):
                    costs[Action.DOUBLE] = 0
            elif (most := self._most(owner, most)) and most >= least:
                costs[Action.DOUBLE] = most
        if may_split(rules, box, hand):
            free = splits_free(rules, hand.cards[0])
            if self._is_covered(owner, stake, free=free):
                costs[Action.SPLIT] = 0 if free else stake
        if self._surrender_is_offered and may_surrender(rules, hand):
            costs[Action.SURRENDER] = 0
        return Question(owner, TurnKind.PLAY, box.index, index, costs, least)

    def _sizes_of_a_double(self, box: RefereedBox, hand: RefereedHand) -> tuple[Money, Money]:
        rules, owner = self.rules, box.bet.player
        least = most = hand.stakes[owner].whole
        if rules.max_double_bets:
            least = box.bets[owner]
            most = hand.last_double or least * rules.max_double_bets
        return 0 if rules.double_for_less else least, most

    def _play_dealer(self) -> None:
        cashier, rules = self.cashier, self.rules
        chooser = cashier.banker if rules.banker_chooses else None
        self.dealer_shown = True
        if chooser is None:
            self._turn_everything_over()
        if cashier.anything_open and len(self.dealer) < dealers_fewest_cards(rules):
            self._draw(self.dealer)
        while True:
            if len(self.dealer) > 1:
                cashier.dealer_natural = is_natural(rules, self.dealer)
                cashier.settle_insurance()
            if cashier.dealer_natural:
                break
            cashier.settle_what_is_certain()
            if not cashier.anything_open:
                break
            if not (self._hits(chooser) if chooser else dealer_must_draw(rules, self.dealer)):
                break
            self._draw(self.dealer)
        self._turn_everything_over()
        cashier.dealer_natural, cashier.dealer_finished = is_natural(rules, self.dealer), True
        cashier.settle_insurance()
        cashier.settle_what_is_certain()

    def _hits(self, banker: str) -> bool:
        """Whether a choosing banker takes a card, after any early comparisons."""
        rules, total = self.rules, total_of(self.rules, self.dealer)
        if dealer_hand_is_over(rules, self.dealer) or total >= (rules.banker_stops_on or total + 1):
            return False
        if len(self.dealt) == self._last_card:
            self.bank_ran_out = True
            return False
        while self.cashier.anything_open:
            action, _, box = self._ask(partial(self._bank_question, banker))
            if box is None:
                return action is Action.HIT
            self.cashier.compare_early(self.boxes[box])
        return False

    def _bank_question(self, banker: str) -> Question:
        rules = self.rules
        still_open = tuple(box.index for box in self.boxes if box.is_open)
        may_stand = total_of(rules, self.dealer) >= rules.banker_min_stand_total
        comparable = still_open if may_stand and rules.banker_compares_early else ()
        legal = {Action.HIT: True, Action.STAND: may_stand, Action.ACCEPT: bool(comparable)}
        costs: dict[Action, Money] = {action: 0 for action in legal if legal[action]}
        stands = may_stand and not dealer_must_draw(rules, self.dealer)
        usual = Action.STAND if stands else Action.HIT
        return Question(banker, TurnKind.BANK, still_open[0], 0, costs, 0, comparable, usual)

    def _turn_everything_over(self) -> None:
        for box in self.boxes:
            box.turn_over(*box.hands)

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

    def _room(self, player: str, wager: str = "main") -> dict[str, Money]:
        if not self.funds_checked:
            return {}
        cashier = self.cashier
        stakes = cashier.open_stakes()
        return room_to_stake(self.rules, cashier.purses, cashier.banker, stakes, player, wager)

    def _is_covered(self, player: str, amount: Money, *, free: bool) -> bool:
        room = self._room(player)
        return all(amount <= room[who] for who in room if not (free and who == player))

    def _most(self, player: str, limit: Money, wager: str = "main") -> Money:
        return in_chips(self.rules, min([limit, *self._room(player, wager).values()]))

    def _draw_to(self, hand: RefereedHand, *, face_down: bool) -> None:
        self._draw(hand.cards)
        if face_down:
            hand.face_down_draws.append(len(hand.cards) - 1)

    def _draw(self, onto: list[Card]) -> None:
        card = next(self._cards, None)
        if card is None:
            self.short_of_a_card = onto
            raise _Pause
        onto.append(card)
        self.dealt.append(card)
        self.dealt_onto.append(onto)

    def _change_seats(self) -> None:
        """Make the changes that came while this question was open."""
        changes = [change for change in self._changes if change.after == len(self.answered)]
        for _, player, top_up in changes:
            if top_up is None:
                self._gone.add(player)
            else:
                self.cashier.purses[player] += top_up
        self.seat_changes += changes

    def _ask(self, wording: Callable[[], Question]) -> Answer:
        """The question is worded after any top-up, which may pay for more."""
        self._change_seats()
        question = wording()
        if question.player in self._gone:
            question = question._replace(costs={question.default: 0})
        answer = next(self._answers, None)
        self.objection = answer and self._objection_to(answer, question)
        if answer is None or self.objection:
            self.question = question
            raise _Pause
        self.cashier.purses[question.player] -= answer.staked
        self.answered.append((question, answer))
        return answer

    def _objection_to(self, answer: Answer, question: Question) -> str | None:
        (action, staked, box), player = answer, question.player
        if action not in question.costs:
            if player in self._gone:
                return f"{player!r} has left, and should {question.default}, not {action}"
            return f"{player!r} was let {question.word_for(action)}, which the rules forbid here"
        if box not in (question.comparable if question.answer(action).box is not None else [None]):
            return f"{player!r} was let compare with box {box}"
        full = question.costs[action]
        in_range = staked > 0 and question.least <= staked == in_chips(self.rules, staked) < full
        if staked == full or (in_range and takes_an_amount(self.rules, question.kind, action)):
            return None
        return f"{player!r} staked {staked} to {question.word_for(action)}, and not {full}"
