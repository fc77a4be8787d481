"""How release 0.1.0 ran a round, told straight through up to the last saved move."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from cardrules import events
from cardrules._engine.replay.history import History
from cardrules._engine.replay.restoring import SavedTurn
from cardrules._engine.state.calls import Move
from cardrules._judging.result import Result
from cardrules._rules.hand_class import NATURAL
from cardrules._rules.side_bet import INSURANCE, MAIN, SideBet
from cardrules._saving.format_1.judging import OldHand, OldVerdict, lost, side_bet_verdict
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import CARDS, Card, Rank, Suit
from cardrules._values.errors import BadValue
from cardrules._values.money import Money, round_down, simplest
from cardrules._values.outcome import Outcome, Reason

_VOID = OldVerdict(Outcome.VOID, Reason.SHOE_EMPTY)
_SPARED = OldVerdict(Outcome.PUSH, Reason.ORIGINAL_BET_ONLY)


class _OldWager(NamedTuple):
    player: str
    box: int
    name: str
    amount: Money
    side_bet: SideBet | None


class _NoMoreMoves(Exception):
    pass


class _NoMoreCards(Exception):
    pass


class OldRound:
    """Raises ``BadValue`` if the moves are not those of a round."""

    def __init__(self, history: History, moves: Iterable[Move]) -> None:
        self.events: list[events.Event] = []
        self.bankrolls = dict(history.bankrolls)
        self.turn: SavedTurn | None = None
        self.last_events_from = 0
        self._history, self._rules, self._moves = history, history.rules, iter(moves)
        self._source, self._position = history.source, history.position
        self._dealer = OldHand(self._rules, None)
        self._boxes: list[list[OldHand]] = []
        self._wagers: list[_OldWager] = []
        if history.bets:
            with suppress(_NoMoreMoves):
                self._play()
        if next(self._moves, None):
            raise BadValue("it has moves after the round's end")

    def _play(self) -> None:
        self._take_bets()
        try:
            self._deal()
        except _NoMoreCards:
            raise BadValue("the shoe has too few cards for the deal") from None
        try:
            if not (self._rules.dealer_up_cards == 2 and self._dealer.natural):
                self._play_boxes()
            self._play_dealer()
            self.events.append(events.RoundEnded(False))
        except _NoMoreCards:
            self._turn_everything_over()
            self._settle_what_is_certain(self._hands())
            self._settle_the_rest(void=True)
            self.events.append(events.RoundEnded(True))

    def _take_bets(self) -> None:
        if self._source.is_fresh(self._position):
            self._position = self._rules.burn_cards if self._rules.decks else 0
            self.events.append(events.Shuffled(self._position))
        self._round_start = self._position
        for box, bet in enumerate(self._history.bets):
            self._boxes.append([hand := OldHand(self._rules, box, face_down=self._rules.face_down)])
            for player, amount in bet.bettors:
                self._stake(hand, player, amount, 0)
            for side_bet in self._rules.side_bets:
                if side_bet.name in bet.side:
                    self._place_wager(bet.player, box, bet.side[side_bet.name], side_bet)

    def _deal(self) -> None:
        rules = self._rules
        for lap in (0, 1):
            for hand in self._hands():
                self._draw(hand, face_up=not rules.face_down)
            if not (lap and rules.hole_card == "none"):
                self._draw(self._dealer, face_up=lap < rules.dealer_up_cards)
        for hand in self._hands():
            hand.finished = hand.ended and not hand.face_down
        self._first_two = [hand.cards[:] for hand in self._hands()]
        owners = [bet.player for bet in self._history.bets]
        for owner in dict.fromkeys(owners):
            self._look_at(self._boxes[owners.index(owner)][0])
        up_cards = self._dealer.cards[: rules.dealer_up_cards]
        self._ace_up = any(card.rank is Rank.ACE for card in up_cards)
        seconds = ([*up_cards, Card(rank, Suit.SPADES)][:2] for rank in set(rules.ranks))
        self._natural_possible = any(OldHand(rules, None, cards=two).natural for two in seconds)
        self._natural_possible |= not up_cards and NATURAL in rules.ranking

    def _play_boxes(self) -> None:
        rules, hands = self._rules, self._hands()
        peeks = rules.hole_card == "peek" or (rules.hole_card == "peek_ace" and self._ace_up)
        peek_due = peeks and self._natural_possible
        self._settle_what_is_certain(hands)
        for hand in hands if peek_due and rules.surrender == "early" else ():
            asks = not hand.settled and not hand.natural and hand.may_surrender(self._ace_up)
            if asks and self._offer(TurnKind.EARLY_SURRENDER, hand, _owner(hand), Action.SURRENDER):
                self._surrender(hand)
        if rules.insurance and self._ace_up and self._natural_possible:
            self._offer_insurance()
        if peek_due:
            self.events.append(events.DealerPeeked(self._dealer.natural))
            if self._dealer.natural:
                return
            self._natural_possible = False
            self._settle_what_is_certain(hands)
        for box in self._boxes:
            for hand in box:  # Splitting adds to the box as it is walked.
                self._play_hand(hand, box)
                hand.finished = True
                self._settle_what_is_certain([hand])

    def _offer_insurance(self) -> None:
        rules = self._rules
        for box, [hand] in enumerate(self._boxes):
            for player, (real, _) in () if hand.settled else hand.stakes.items():
                most = simplest(self._affordable(player, round_down(Fraction(real, 2), rules.chip)))
                if most and (move := self._offer(TurnKind.INSURANCE, hand, player, Action.INSURE)):
                    self._place_wager(player, box, move.amount or most, None)

    def _play_hand(self, hand: OldHand, box: list[OldHand]) -> None:
        if len(hand.cards) == 1:
            self._draw(hand)
        self._look_at(hand)
        while (legal := self._open_to(hand, len(box))) - {Action.STAND}:
            move = self._ask(TurnKind.PLAY, hand, _owner(hand), legal)
            if move.action is Action.STAND:
                return
            if move.action is Action.SURRENDER:
                self._surrender(hand)
                return
            if move.action is not Action.HIT:
                self._raise(hand, box, move)
            self._draw(hand)
        self._turn_over(hand)

    def _open_to(self, hand: OldHand, hands_in_box: int) -> set[Action]:
        rules, count, owner = self._rules, len(hand.cards), _owner(hand)
        aces, stake = hand.split and hand.cards[0].rank is Rank.ACE, sum(hand.stakes[owner])
        funds = self._affordable(owner, stake)
        may_hit = (
            (rules.hit_after_double or not hand.doubles)
            and (rules.hit_after_split or not hand.split)
            and (rules.hit_split_aces or not aces)
        )
        allowed = {
            Action.HIT: may_hit,
            Action.STAND: hand.total >= rules.min_stand_total or not may_hit,
            Action.DOUBLE: hand.doubles < rules.max_doubles
            and count <= (rules.double_max_cards or count)
            and (rules.double_after_split or not hand.split)
            and (rules.double_split_aces or not aces)
            and (rules.double_on is None or hand.total in rules.double_on)
            and (funds == stake or (funds and rules.double_for_less) or _free(hand, Action.DOUBLE)),
            Action.SPLIT: hand.pairs_with(hand.cards[0].rank)
            and hands_in_box < rules.max_hands
            and (rules.resplit_aces or not aces)
            and (funds == stake or _free(hand, Action.SPLIT)),
            Action.SURRENDER: hand.may_surrender(self._ace_up),
        }
        return set() if hand.ended else {action for action in allowed if allowed[action]}

    def _raise(self, hand: OldHand, box: list[OldHand], move: Move) -> None:
        self._turn_over(hand)
        is_free, onto = _free(hand, move.action), hand
        if move.action is Action.SPLIT:
            hand.split = True
            onto = OldHand(self._rules, hand.box, cards=[hand.cards.pop()], split=True)
            box.insert(box.index(hand) + 1, onto)
            self.events.append(events.HandSplit(*self._place_of(hand)))
        else:
            hand.doubles += 1
        for player, (real, free) in [*hand.stakes.items()]:
            cost, on_the_house = (0, real + free) if is_free else (real + free, 0)
            if player == move.player:
                cost = move.amount or self._affordable(player, cost)
            elif self._affordable(player, cost) < cost or not self._offer(
                TurnKind.FOLLOW, hand, player, Action.ACCEPT
            ):
                continue
            self._stake(onto, player, cost, on_the_house)
            self._settle_what_is_certain([])

    def _surrender(self, hand: OldHand) -> None:
        self._turn_over(hand)
        hand.surrendered = hand.finished = True
        self._settle_what_is_certain([hand])

    def _play_dealer(self) -> None:
        rules, dealer = self._rules, self._dealer
        self._turn_everything_over()
        if len(dealer.cards) < 2 and self._anything_open():
            self._draw(dealer)
        if not dealer.natural:
            self._natural_possible = False
            self._settle_what_is_certain(self._hands())
            while self._anything_open() and not dealer.ends_by_class:
                soft_17 = rules.dealer_hits_soft_17 and dealer.soft
                if dealer.total >= rules.dealer_stands_on + soft_17:
                    break
                self._draw(dealer)
        self._settle_the_rest(void=False)

    def _offer(self, kind: TurnKind, hand: OldHand, player: str, action: Action) -> Move | None:
        for own in self._hands():
            if _owner(own) == player:
                self._look_at(own)
        move = self._ask(kind, hand, player, {action, Action.DECLINE})
        return move if move.action is action else None

    def _ask(self, kind: TurnKind, hand: OldHand, player: str, legal: set[Action]) -> Move:
        if (move := next(self._moves, None)) is None:
            self.turn = SavedTurn(player, kind, *self._place_of(hand))
            raise _NoMoreMoves
        if move.player != player or move.action not in legal:
            raise BadValue(f"{move.player!r} cannot {move.action} where it says so")
        self.last_events_from = len(self.events)
        self.events.append(events.ActionTaken(player, *self._place_of(hand), move.action))
        return move

    def _draw(self, hand: OldHand, face_up: bool = True) -> None:
        if self._position >= len(self._source.order(self._position + 1)):
            if not (refilled := self._source.refilled(self._round_start, self._position)):
                if not self._source.voids:
                    raise BadValue("the round needs more cards than it lists")
                raise _NoMoreCards
            self._source = refilled
            self.events.append(events.DiscardsReshuffled())
        hand.cards.append(CARDS[self._source.order(self._position + 1)[self._position]])
        self._position += 1
        shown = hand.cards[-1] if face_up else None
        if hand is self._dealer:
            self.events.append(events.DealerCardDealt(shown))
        else:
            self.events.append(events.CardDealt(*self._place_of(hand), shown))

    def _look_at(self, hand: OldHand) -> None:
        if hand.face_down and not hand.looked_at:
            hand.looked_at = True
            box, _ = self._place_of(hand)
            self.events.append(events.CardsLookedAt(_owner(hand), box, tuple(hand.cards[:2])))

    def _turn_over(self, hand: OldHand) -> None:
        if hand.face_down:
            hand.face_down = False
            box, _ = self._place_of(hand)
            self.events.append(events.CardsTurnedOver(box, tuple(hand.cards[:2]), ()))

    def _turn_everything_over(self) -> None:
        dealt = 1 if self._rules.hole_card == "none" else 2
        hidden = tuple(self._dealer.cards[self._rules.dealer_up_cards : dealt])
        if hidden and events.DealerTurnedOver(hidden, ()) not in self.events:
            self.events.append(events.DealerTurnedOver(hidden, ()))
        for hand in self._hands():
            self._turn_over(hand)

    def _settle_what_is_certain(self, hands: Iterable[OldHand]) -> None:
        possible = self._natural_possible
        for wager in [*self._wagers]:
            bet, verdict = wager.side_bet, self._verdict_on(wager, False)
            waits = bet and (bet.looks_at == "dealer_hand" or self._boxes[wager.box][0].face_down)
            if not waits and verdict == self._verdict_on(wager, possible):
                self._settle_wager(wager, verdict)
        for hand in hands:
            is_due = hand.finished and not hand.settled and not hand.face_down
            if is_due and (certain := hand.certain_verdict(possible)):
                self._settle_hand(hand, certain)

    def _settle_the_rest(self, *, void: bool) -> None:
        for wager in [*self._wagers]:
            self._settle_wager(
                wager, _VOID if void else self._verdict_on(wager, self._dealer.natural)
            )
        verdicts = {
            hand: _VOID if void else hand.verdict(self._dealer)
            for hand in self._hands()
            if not hand.settled
        }
        if self._dealer.natural and self._rules.dealer_natural_takes == "original":
            allowances = [dict(bet.bettors) for bet in self._history.bets]
            for hand in [hand for hand in verdicts if verdicts[hand].outcome is Outcome.LOSE]:
                self._settle_hand(hand, verdicts.pop(hand), allowances[self._place_of(hand)[0]])
        for hand, verdict in verdicts.items():
            self._settle_hand(hand, verdict)

    def _verdict_on(self, wager: _OldWager, dealer_natural: bool) -> OldVerdict:
        if wager.side_bet:
            first_two = self._first_two[wager.box]
            return side_bet_verdict(wager.side_bet, first_two, self._dealer, dealer_natural)
        won = OldVerdict(Outcome.WIN, Reason.DEALER_NATURAL, self._rules.insurance_pays)
        return won if dealer_natural else lost(Reason.NO_DEALER_NATURAL)

    def _settle_wager(self, wager: _OldWager, verdict: OldVerdict) -> None:
        self._wagers.remove(wager)
        self._pay(wager.player, (wager.box, 0), wager.name, verdict, wager.amount, 0)

    def _settle_hand(
        self, hand: OldHand, verdict: OldVerdict, allowance: dict[str, Money] | None = None
    ) -> None:
        hand.settled = True
        for player, (real, free) in hand.stakes.items():
            own = verdict
            if allowance:
                taken = min(real, allowance[player])
                own = verdict._replace(ratio=-Fraction(taken) / (real or 1))
                own = own if allowance[player] else _SPARED
                allowance[player] -= taken
            self._pay(player, self._place_of(hand), MAIN, own, real, free)

    def _pay(
        self,
        player: str,
        place: tuple[int, int],
        wager: str,
        verdict: OldVerdict,
        real: Money,
        free: Money,
    ) -> None:
        outcome, reason, ratio, hand_class, lines = verdict
        net = simplest(round_down(real * ratio + free * max(ratio, 0), self._rules.chip))
        self._credit(player, real + net)
        result = Result(player, *place, wager, outcome, reason, real, net, free, hand_class, lines)
        self.events.append(events.WagerSettled(result))

    def _stake(self, hand: OldHand, player: str, real: Money, free: Money) -> None:
        had_real, had_free = hand.stakes.get(player, (0, 0))
        hand.stakes[player] = simplest(had_real + real), simplest(had_free + free)
        self._credit(player, -real)
        placed = simplest(real), simplest(free)
        self.events.append(events.StakePlaced(player, *self._place_of(hand), MAIN, *placed))

    def _place_wager(self, player: str, box: int, amount: Money, side_bet: SideBet | None) -> None:
        name = side_bet.name if side_bet else INSURANCE
        self._wagers.append(_OldWager(player, box, name, amount, side_bet))
        self._credit(player, -amount)
        self.events.append(events.StakePlaced(player, box, 0, name, amount))

    def _credit(self, player: str, amount: Money) -> None:
        self.bankrolls[player] = simplest(self.bankrolls.get(player, 0) + amount)

    def _affordable(self, player: str, amount: Money) -> Money:
        has = self.bankrolls[player] if self._history.funds_checked else amount
        return amount if amount <= has else round_down(has, self._rules.chip)

    def _anything_open(self) -> bool:
        return bool(self._wagers) or not all(hand.settled for hand in self._hands())

    def _hands(self) -> list[OldHand]:
        return [hand for box in self._boxes for hand in box]

    def _place_of(self, hand: OldHand) -> tuple[int, int]:
        box = hand.box or 0
        return box, self._boxes[box].index(hand)


def _owner(hand: OldHand) -> str:
    return next(iter(hand.stakes))


def _free(hand: OldHand, action: Action) -> bool:
    if action is Action.SPLIT:
        return any(map(hand.pairs_with, hand.rules.free_split_on))
    return len(hand.cards) == 2 and not hand.soft and hand.total in hand.rules.free_double_on
