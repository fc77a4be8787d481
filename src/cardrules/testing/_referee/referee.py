"""A second dealer, who plays a round straight through as the rules describe it.

It is given the bets, the cards in the order that they left the shoe, and the decisions, top-ups and
departures so far. It stops at the first decision that has not been made, and its state is then what
the table's should be. It shares no code with the engine.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from fractions import Fraction
from functools import partial

from cardrules import Action, Bet, Card, Money, Rank, TableRules, TurnKind
from cardrules.effects import Reveal
from cardrules.testing._referee.cashier import Cashier
from cardrules.testing._referee.cover import stake_limits
from cardrules.testing._referee.event_reader import CardLayout, Row
from cardrules.testing._referee.hand_rules import (
    ends_by_itself,
    may_double,
    may_hit,
    may_redraw,
    may_split,
    may_surrender,
)
from cardrules.testing._referee.model import (
    FREE_ACTIONS,
    Answer,
    CardEffect,
    Question,
    RefereedBox,
    RefereedHand,
    RefereedStake,
    SeatChange,
    round_down,
)
from cardrules.testing._referee.scoring import (
    could_be_natural,
    dealer_hand_is_over,
    dealer_must_draw,
    is_soft,
    meets_minimum,
    splits_free,
    takes_an_amount,
    total_of,
)


class _OutOfInput(Exception):
    """The referee has run out of cards or decisions, or has met an illegal one."""


def _hiding(cards: list[Card], indexes: Sequence[int]) -> Row:
    return [None if index in indexes else card for index, card in enumerate(cards)]


def _offer(action: Action, cost: Money, *, is_covered: bool) -> dict[Action, Money]:
    return {action: cost, Action.DECLINE: 0} if is_covered else {Action.DECLINE: 0}


class Referee:
    def __init__(
        self,
        rules: TableRules,
        bankrolls: dict[str, Money],
        banker: str | None = None,
        *,
        funds_checked: bool = True,
    ) -> None:
        self.rules = rules
        self.funds_checked = funds_checked
        self.cashier = Cashier(rules, bankrolls, banker, dealer_up_cards=rules.dealer_up_cards)
        self.boxes = self.cashier.boxes
        self.dealer = self.cashier.dealer
        self.shoe: list[Card] = []
        self.deal_is_done = False
        self.bank_ran_out = False
        self.question: Question | None = None
        """The decision that the round is waiting for."""
        self.needs_a_card: list[Card] | None = None
        """The hand that the round could not deal to."""
        self.objection: str | None = None
        """Why a decision that was made should have been refused."""
        self.discards: list[Card] = []
        self.dealt: list[Card] = []
        self.dealt_onto: list[list[Card]] = []
        self.answered: list[tuple[Question, Answer]] = []
        self.seat_changes: list[SeatChange] = []
        """The top-ups and departures that have been applied."""
        self.calls_made = 0
        """How many plays and seat changes there have been, without the plays made for leavers."""
        self._leavers: set[str] = set()

    def run(
        self,
        bets: Sequence[Bet],
        cards: Sequence[Card],
        answers: Iterable[Answer],
        seat_changes: Sequence[SeatChange] = (),
        *,
        no_more_cards: bool = False,
    ) -> None:
        """Play as far as the input goes. With ``no_more_cards``, the shoe holds no others."""
        self.shoe, self._answers, self._changes = list(cards), iter(answers), list(seat_changes)
        if self.rules.switch_second_cards and len({*map(id, cards)}) < len(cards):
            self.shoe = [copy(card) for card in cards]  # A switched card is followed by identity.
        self._no_more_cards = no_more_cards
        try:
            self._take_bets(bets)
            self._deal()
            self._before_play()
            if not self.cashier.dealer_natural:
                for box in self.boxes:
                    self._play_box(box)
            self._play_dealer()
        except _OutOfInput:
            pass

    def void_the_round(self) -> None:
        """Return the open stakes, because the shoe has run out."""
        self.needs_a_card, self.cashier.dealer_shown = None, True
        self._turn_everything_over()
        self.cashier.settle_what_is_certain()
        self.cashier.void_what_is_open()

    def options(self, hand: RefereedHand) -> list[Action]:
        """List the legal actions of a hand on a box of its own. A finished hand can only stand."""
        if ends_by_itself(self.rules, hand):
            return [Action.STAND]
        ((owner, stake),) = hand.stakes.items()
        box = RefereedBox(0, Bet(owner, stake.whole), [hand], {}, bets={owner: stake.whole})
        return list(self._play_question(box, 0).costs)

    def visible_to(self, viewer: str | None) -> CardLayout:
        """The cards that a player, or a spectator, may see."""
        layout = CardLayout(discards=self.discards)
        for box in self.boxes:
            has_looked = box.seen_by_owner and box.bet.player == viewer
            hidden = [(hand, [] if has_looked else hand.face_down) for hand in box.hands]
            layout.boxes.append([_hiding(hand.cards, indexes) for hand, indexes in hidden])
        layout.dealer = _hiding(self.dealer, self.cashier.dealer_face_down)
        return layout

    def _take_bets(self, bets: Sequence[Bet]) -> None:
        for index, bet in enumerate(bet for bet in bets for _ in range(self.rules.boxes_per_bet)):
            box = RefereedBox(index, bet, [], dict(bet.side))
            box.bets = {bet.player: bet.amount, **bet.behind}
            stakes = {player: RefereedStake(amount) for player, amount in box.bets.items()}
            box.hands.append(RefereedHand([], stakes))
            self.boxes.append(box)
            for player, amount in box.bets.items():
                self.cashier.bankrolls[player] -= amount
            self.cashier.bankrolls[bet.player] -= sum(bet.side.values())

    def _deal(self) -> None:
        for box in self.boxes:
            self._draw_to(box, box.hands[0], face_down=self.rules.face_down)
        self._draw(self.dealer)
        for box in self.boxes if self.rules.max_raise else ():
            self._offer_a_raise(box)
        for box in self.boxes if self.rules.cards_dealt == 2 else ():
            self._draw_to(box, box.hands[0], face_down=self.rules.face_down)
        if self.rules.hole_card != "none":
            self._draw(self.dealer)
        for owner in {box.bet.player for box in self.boxes}:
            next(box for box in self.boxes if box.bet.player == owner).seen_by_owner = True
        if self.rules.dealer_up_cards == 2:
            self.cashier.dealer_natural = self.cashier.dealer_holds_a_natural
        elif not could_be_natural(self.rules, self.cashier.dealer_face_up):
            self.cashier.dealer_natural = False
        self.deal_is_done = True
        for box in self.boxes:
            hand = box.hands[0]
            box.first_cards = hand.cards[:2]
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
            costs = _offer(Action.ACCEPT, most, is_covered=most > 0)
            return Question(owner, TurnKind.RAISE, box.index, 0, costs)

        if Action.ACCEPT not in question().costs:
            return
        box.seen_by_owner = True
        if (answer := self._ask(question)) and answer.action is Action.ACCEPT:
            self._add_stakes(box, 0, hand, answer.staked)
            box.bets = {player: stake.real for player, stake in hand.stakes.items()}

    def _before_play(self) -> None:
        rules = self.rules
        peek_due = self.cashier.dealer_natural is None and (
            rules.hole_card == "peek" or (rules.hole_card == "peek_ace" and self._ace_shows)
        )
        if peek_due and rules.surrender == "early" and self._surrender_is_offered:
            for box in self.boxes:
                self._offer_early_surrender(box)
        if rules.insurance and self._ace_shows and self.cashier.dealer_natural is None:
            for box in self.boxes:
                self._offer_insurance(box)
        if peek_due:
            self.cashier.dealer_natural = self.cashier.dealer_holds_a_natural
            self.cashier.settle_insurance()
            self.cashier.settle_what_is_certain()

    def _offer_early_surrender(self, box: RefereedBox) -> None:
        hand = box.hands[0]
        costs: dict[Action, Money] = {Action.SURRENDER: 0, Action.DECLINE: 0}

        def question() -> Question | None:
            asked = Question(box.bet.player, TurnKind.EARLY_SURRENDER, box.index, 0, costs)
            may = may_surrender(self.rules, hand) and not hand.is_natural(self.rules)
            return asked if may and self._awaits_the_peek(box) else None

        answer = self._ask(question)
        if answer and answer.action is Action.SURRENDER:
            hand.state = "surrendered"
            self.cashier.settle_what_is_certain()

    def _offer_insurance(self, box: RefereedBox) -> None:
        for player in box.bets:
            question = partial(self._insurance_question, box, player)
            if not (asked := question()) or Action.INSURE not in asked.costs:
                continue
            for other in self.boxes:
                other.seen_by_owner |= other.bet.player == player
            if (answer := self._ask(question)) and answer.action is Action.INSURE:
                box.insurance[player] = answer.staked

    def _insurance_question(self, box: RefereedBox, player: str) -> Question | None:
        most = self._most(player, Fraction(box.bets[player], 2), "insurance")
        costs = _offer(Action.INSURE, most, is_covered=most > 0)
        question = Question(player, TurnKind.INSURANCE, box.index, 0, costs)
        return question if self._awaits_the_peek(box) else None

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
            hand.had_its_turn = True

    def _offer_the_switch(self, box: RefereedBox, other: RefereedBox) -> None:
        other.seen_by_owner = True
        if self._accepts(box, TurnKind.SWITCH, lambda: [Action.ACCEPT, Action.DECLINE]):
            left, right = box.hands[0], other.hands[0]
            left.cards[1], right.cards[1] = right.cards[1], left.cards[1]
            left.altered = right.altered = True

    def _offer_a_redraw(self, box: RefereedBox) -> None:
        hand = box.hands[0]

        def legal() -> list[Action]:
            if may_redraw(self.rules, hand):
                return [Action.ACCEPT, Action.DECLINE]
            return [] if box.shown else [Action.DECLINE]

        if self._accepts(box, TurnKind.REDRAW, legal):
            hand.face_down.clear()
            self.cashier.settle_what_is_certain()
            self.discards += hand.cards
            hand.cards.clear()
            hand.altered = True
            for _ in range(2):
                self._draw_to(box, hand, face_down=self.rules.face_down)

    def _accepts(self, box: RefereedBox, kind: TurnKind, legal: Callable[[], list[Action]]) -> bool:
        """Offer the owner a switch or a redraw, and return whether they take it."""

        def question() -> Question | None:
            costs: dict[Action, Money] = dict.fromkeys(legal(), 0)
            return Question(box.bet.player, kind, box.index, 0, costs) if costs else None

        answer = self._ask(question)
        return answer is not None and answer.action is Action.ACCEPT

    def _play_one_step(self, box: RefereedBox, index: int) -> None:
        hand, hidden = box.hands[index], self.rules.face_down_draws
        if hand.is_owed_a_card:
            self._draw_to(box, hand, face_down=False)

        def question() -> Question | None:
            asked = None if ends_by_itself(self.rules, hand) else self._play_question(box, index)
            return asked if asked and list(asked.costs) != [Action.STAND] else None

        if not (answer := self._ask(question)):
            hand.state = "finished"
            hand.face_down.clear()
            return
        action, staked, _ = answer
        shows_the_hand = hidden == "none" if action is Action.DOUBLE else action not in FREE_ACTIONS
        if shows_the_hand:
            hand.face_down.clear()
            self.cashier.settle_what_is_certain()
        match action:
            case Action.HIT:
                hand.has_hit = True
                self._draw_to(box, hand, face_down=hidden == "all")
            case Action.STAND:
                hand.state = "finished"
            case Action.SURRENDER:
                hand.state = "surrendered"
            case Action.DOUBLE:
                hand.doubles, hand.last_double, hand.is_owed_a_card = hand.doubles + 1, staked, True
                self._add_stakes(box, index, hand, staked)
                self._draw_to(box, hand, face_down=hidden != "none")
            case Action.SPLIT:
                hand.split, hand.has_hit, hand.altered = True, False, False
                box.hands.insert(index + 1, new := RefereedHand([hand.cards.pop()], {}, split=True))
                hand.is_owed_a_card = new.is_owed_a_card = True
                self._add_stakes(box, index, new, staked)

    def _add_stakes(
        self, box: RefereedBox, index: int, onto: RefereedHand, owner_paid: Money
    ) -> None:
        """Stake a raise, a double or a split, which was free if the owner paid nothing."""

        def question(player: str, whole: Money) -> Question:
            is_covered = self._is_covered(player, whole, free=not owner_paid)
            costs = _offer(Action.ACCEPT, whole if owner_paid else 0, is_covered=is_covered)
            return Question(player, TurnKind.FOLLOW, box.index, index, costs)

        for player, stake in list(box.hands[index].stakes.items()):
            paid = owner_paid
            if player != box.bet.player:
                ask = partial(question, player, stake.whole)
                answer = self._ask(ask) if Action.ACCEPT in ask().costs else None
                if not answer or answer.action is Action.DECLINE:
                    continue
                paid = answer.staked
            real, free = onto.stakes.get(player, RefereedStake(0))
            onto.stakes[player] = RefereedStake(real + paid, free + (0 if paid else stake.whole))

    def _play_question(self, box: RefereedBox, index: int) -> Question:
        rules, owner, hand = self.rules, box.bet.player, box.hands[index]
        total, stake = total_of(rules, hand.cards), hand.stakes[owner].whole
        least, most = self._sizes_of_a_double(box, hand)
        costs: dict[Action, Money] = {}
        if may_hit(rules, hand):
            costs[Action.HIT] = 0
        if meets_minimum(total, rules.min_stand_total) or not costs:
            costs[Action.STAND] = 0
        if may_double(rules, hand):
            two_card_hard = len(hand.cards) == 2 and not is_soft(rules, hand.cards)
            if two_card_hard and total in rules.free_double_on:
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
        cashier.dealer_shown = True
        if chooser is None:
            self._turn_everything_over()
        while True:
            if cashier.anything_open and len(self.dealer) < rules.cards_dealt:
                self._draw(self.dealer)
            if len(self.dealer) > 1:
                cashier.dealer_natural = cashier.dealer_holds_a_natural
                cashier.settle_insurance()
            if cashier.dealer_natural:
                break
            cashier.settle_what_is_certain()
            if not cashier.anything_open:
                break
            action = self._banker_acts(chooser) if chooser else self._dealer_action
            if action is Action.STAND:
                break
            if action is Action.HIT:
                self._draw(self.dealer)
        self._turn_everything_over()
        cashier.dealer_natural, cashier.dealer_finished = cashier.dealer_holds_a_natural, True
        cashier.settle_insurance()
        cashier.settle_what_is_certain()

    @property
    def _dealer_action(self) -> Action:
        draws = dealer_must_draw(self.rules, self.dealer, self.cashier.dealer_altered)
        return Action.HIT if draws else Action.STAND

    def _banker_acts(self, banker: str) -> Action | None:
        """Get a choosing banker's action, or ``None`` if an effect has ended the turn."""
        if self._bank_has_stopped:
            return Action.STAND
        if self._no_more_cards and not self.shoe:
            self.bank_ran_out = True
            return Action.STAND
        answer = self._ask(partial(self._bank_question, banker))
        if answer and answer.box is not None:
            self.cashier.compare_early(self.boxes[answer.box])
        return answer.action if answer else None

    @property
    def _bank_has_stopped(self) -> bool:
        rules, total = self.rules, total_of(self.rules, self.dealer)
        is_over = dealer_hand_is_over(rules, self.dealer, self.cashier.dealer_altered)
        return is_over or total >= (rules.banker_stops_on or total + 1)

    def _bank_question(self, banker: str) -> Question | None:
        rules = self.rules
        is_short = len(self.dealer) < rules.cards_dealt or (self._no_more_cards and not self.shoe)
        if is_short or self._bank_has_stopped or not self.cashier.anything_open:
            return None
        still_open = tuple(box.index for box in self.boxes if box.is_open)
        may_stand = meets_minimum(total_of(rules, self.dealer), rules.banker_min_stand_total)
        comparable = still_open if may_stand and rules.banker_compares_early else ()
        legal = {Action.HIT: True, Action.STAND: may_stand, Action.ACCEPT: bool(comparable)}
        costs: dict[Action, Money] = {action: 0 for action in legal if legal[action]}
        usual = self._dealer_action if may_stand else Action.HIT
        return Question(banker, TurnKind.BANK, still_open[0], 0, costs, 0, comparable, usual)

    def _turn_everything_over(self) -> None:
        for box in self.boxes:
            box.turn_over()

    @property
    def _ace_shows(self) -> bool:
        up_cards = self.cashier.dealer_face_up[: self.rules.dealer_up_cards]
        return any(card.rank is Rank.ACE for card in up_cards)

    @property
    def _surrender_is_offered(self) -> bool:
        rules = self.rules
        return rules.surrender != "none" and (rules.surrender_against_ace or not self._ace_shows)

    def _awaits_the_peek(self, box: RefereedBox) -> bool:
        return not box.hands[0].settled and self.cashier.dealer_natural is None

    def _stake_limits(self, player: str, wager: str = "main") -> dict[str, Money]:
        if not self.funds_checked:
            return {}
        cashier = self.cashier
        stakes = list(cashier.open_stakes())
        return stake_limits(self.rules, cashier.bankrolls, cashier.banker, stakes, player, wager)

    def _is_covered(self, player: str, amount: Money, *, free: bool) -> bool:
        limits = self._stake_limits(player)
        return all(amount <= limits[who] for who in limits if not (free and who == player))

    def _most(self, player: str, limit: Money, wager: str = "main") -> Money:
        return round_down(self.rules, min([limit, *self._stake_limits(player, wager).values()]))

    def _draw_to(self, box: RefereedBox, hand: RefereedHand, *, face_down: bool) -> None:
        self._draw(hand.cards)
        hand.is_owed_a_card = False
        if face_down:
            hand.face_down.append(len(hand.cards) - 1)
        if len(box.first_cards) == 2:
            box.first_cards.append(hand.cards[-1])

    def _draw(self, onto: list[Card]) -> None:
        if not self.shoe:
            self.needs_a_card = onto
            raise _OutOfInput
        onto.append(card := self.shoe.pop(0))
        self.dealt.append(card)
        self.dealt_onto.append(onto)

    def _apply_due_effect(self) -> CardEffect | None:
        """Apply and return the next effect if it is due. Only an ``EffectsReferee`` has any."""
        return None

    def _apply_due_seat_change(self) -> bool:
        """Apply the next top-up, payment or departure if it is due."""
        if not self._changes or self._changes[0].after != len(self.answered):
            return False
        _, player, top_up, payment = change = self._changes.pop(0)
        if top_up is None:
            self._leavers.add(player)
        else:
            self.cashier.bankrolls[player] += top_up
            if payment and self.cashier.banker is not None:
                self.cashier.bankrolls[self.cashier.banker] -= top_up
        self.seat_changes.append(change)
        self.calls_made += 1
        return True

    def _ask(self, make_question: Callable[[], Question | None]) -> Answer | None:
        """Get the answer to a question, or ``None`` if there is nothing to ask.

        The question is built again after a top-up, which may pay for more actions, and after an
        effect, which may end the turn. A payment ends no turn, though it may leave no choice.
        """
        question = make_question()
        while question:
            if question.player not in self._leavers and (effect := self._apply_due_effect()):
                question = question if isinstance(effect, Reveal) else make_question()
            elif self._apply_due_seat_change():
                question = make_question() or question._replace(costs={question.default: 0})
            else:
                return self._answer_to(question)
            if self.objection:
                raise _OutOfInput
        return None

    def _answer_to(self, question: Question) -> Answer:
        if question.player in self._leavers:
            question = question._replace(costs={question.default: 0})
        answer = next(self._answers, None)
        self.objection = answer and self._objection_to(answer, question)
        if answer is None or self.objection:
            self.question = question
            raise _OutOfInput
        self.cashier.bankrolls[question.player] -= answer.staked
        self.answered.append((question, answer))
        self.calls_made += question.player not in self._leavers
        return answer

    def _objection_to(self, answer: Answer, question: Question) -> str | None:
        (action, staked, box), player = answer, question.player
        if action not in question.costs:
            if player in self._leavers:
                return f"{player!r} has left, and should {question.default}, not {action}"
            return f"{player!r} could {question.word_for(action)}, which the rules forbid here"
        if box not in (question.comparable if question.answer(action).box is not None else [None]):
            return f"{player!r} was allowed to compare with box {box}"
        full = question.costs[action]
        in_range = staked > 0 and question.least <= staked == round_down(self.rules, staked) < full
        if staked == full or (in_range and takes_an_amount(self.rules, question.kind, action)):
            return None
        return f"{player!r} staked {staked} to {question.word_for(action)}, and not {full}"
