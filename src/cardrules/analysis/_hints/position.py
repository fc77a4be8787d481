"""A view in the analyser's terms: the unseen cards, and the hand in turn with its stake."""

from fractions import Fraction

import numpy as np

from cardrules._engine.round.legal_actions import price_of
from cardrules._engine.state.hands import Hand
from cardrules._engine.views.options import context_in
from cardrules._engine.views.view import View, face_up_dealer_cards, has_effects, read_events
from cardrules._judging.judge import HandState, judge_of
from cardrules._shoe.deck import Deck
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.errors import UnsupportedRules, no_round
from cardrules._values.money import Money, simplest
from cardrules.analysis._model.game import Game, StakedHand, StakeInBets, game_of
from cardrules.analysis._model.known_cards import known_cards, refuse_effect
from cardrules.analysis._model.least_total import least_total
from cardrules.analysis._model.limits import unsupported
from cardrules.analysis._model.shoe import EffectsKnown, ShoeComposition

ROUNDING = 1e-14
"""A chance below this is what floating point leaves of an impossibility."""
_BEFORE_PEEK = (TurnKind.EARLY_SURRENDER, TurnKind.INSURANCE)


class Position:
    """One player's turn. Its amounts are in opening bets."""

    def __init__(self, view: View) -> None:
        if view.turn is None:
            raise no_round("the dealer has no hand to play out: deal first", view.player)
        if view.banker is not None and view.rules.banker_chooses:
            raise UnsupportedRules(
                "banker_chooses",
                "no exact answer, because the banker chooses when to draw: "
                "there are odds only against the house, or with banker_chooses=False",
            )
        self.view, self.turn = view, view.turn
        self.box = view.boxes[view.turn.box]
        judge, hand = judge_of(view.rules), view.turn.hand
        self.events = read_events(view) if has_effects(view) else None
        """It is ``None`` in a round without effects."""
        self.known = known_cards(judge, view, self.events) if self.events else None
        self.coming = self.known.coming if self.known else ()
        self.game = self._game(judge.deck)
        self.follows_raise = not (hand.from_split or hand.doubles)
        self.is_at_raise = view.turn.kind is TurnKind.RAISE or (
            view.turn.kind is TurnKind.FOLLOW and self.follows_raise
        )
        self.shoe = self._shoe(judge.deck)
        self.nothing_held = np.zeros_like(self.shoe.cards)[None]
        self.natural_odds = float(self.shoe.natural_odds(self.nothing_held).sum())
        after_peek = not (self.is_at_raise or view.turn.kind in _BEFORE_PEEK)
        self.peek_failed = after_peek and self.shoe.showing[0].peek_due
        self.chance = 1 - self.natural_odds * self.peek_failed
        """The chance, before any peek, that the round would get this far."""
        if self.chance < ROUNDING:
            raise unsupported("shoe_too_short", "the unseen cards cannot explain the failed peek")

    def _game(self, deck: Deck) -> Game:
        if not (deck.custom or self.known):
            return game_of(self.view.rules)
        last_box = self.turn.box + (self.turn.kind is TurnKind.SWITCH)
        boxes = self.view.boxes[self.turn.box : last_box + 1]
        cards = [card for box in boxes for hand in box.hands for card in hand.cards]
        cards += [*self.view.dealer.cards, *self.view.next_cards]
        if self.events:
            cards += (self.events.cards[number] for number in self.events.no_natural)
        custom = deck.codes_of(card for card in cards if card and card.label is not None)
        extra_cards = frozenset(custom).difference(deck.distinct)
        if extra_cards or self.view.dealer.altered:
            return game_of(self.view.rules, extra_cards, self.view.dealer.altered)
        return game_of(self.view.rules)

    def _shoe(self, deck: Deck) -> ShoeComposition:
        groups, known = self.game.groups, self.known
        up = deck.codes_of(face_up_dealer_cards(self.view))
        unseen = groups.count({deck.code_of[card]: n for card, n in self.view.unseen.items()})
        if known is None:
            return ShoeComposition(self.game, unseen + groups.taken * groups.count(up), [up])
        if self.is_at_raise:
            raise refuse_effect("an effect has shown or changed cards before the deal is over")
        showing = self.game.judge.showing[up]
        if known.altered:
            showing = showing.without_a_natural()._replace(peek_due=known.has_ruled_out())
        return ShoeComposition(self.game, unseen, [b""], EffectsKnown(known, showing))

    def shoe_with(self, codes: bytes, shoe: ShoeComposition | None = None) -> ShoeComposition:
        groups, shoe = self.game.groups, shoe or self.shoe
        cards = shoe.cards + groups.taken * groups.count(codes)
        return ShoeComposition(self.game, cards, shoe.ups, shoe.known)

    def shoe_after(self, drawn: int) -> ShoeComposition:
        """Return the dealer's shoe, once the hand in turn has drawn so many of the known cards."""
        if (known := self.shoe.known) is None:
            return self.shoe
        left = known.cards.after(drawn)
        if left.coming and (owed := self._cards_owed_to_others()) is not None:
            if len(left.coming) > owed and self._dealer_may_draw():
                raise refuse_effect("other hands' play decides who gets a card that is known")
            left = left.taken_by_others()
        return ShoeComposition(self.game, self.shoe.cards, [b""], known._replace(cards=left))

    def _cards_owed_to_others(self) -> int | None:
        """Count the cards that later hands are sure to draw. It is ``None`` if none can draw."""
        assert self.events
        hands = [hand for box in self.view.boxes for hand in box.hands]
        records = [hand for box in self.events.boxes for hand in box]
        first = sum(map(len, self.events.boxes[: self.turn.box])) + self.turn.hand_index + 1
        drawing = [
            record.awaits_second_card
            for hand, record in zip(hands[first:], records[first:], strict=True)
            if not record.settled and (record.awaits_second_card or not self._is_over(hand))
        ]
        return sum(drawing) if drawing else None

    def _is_over(self, hand: Hand[Card | None]) -> bool:
        if None in hand.cards or self.view.rules.switch_second_cards:
            return False
        judge = self.game.judge
        return judge.hand_of(hand.cards, split=hand.from_split, altered=hand.altered).ended

    def _dealer_may_draw(self) -> bool:
        dealer, judge = self.view.dealer, self.game.judge
        judged = judge.dealer_of(judge.deck.codes_of(dealer.cards), altered=dealer.altered)
        return None in dealer.cards or judged.draws

    def check_lasts(self, shoe: ShoeComposition, points_drawn: int) -> None:
        boxes = 2 if self.turn.kind is TurnKind.SWITCH else 1
        shoe.check_lasts(boxes * points_drawn)

    def points(self, state: StakedHand) -> int:
        return least_total(self.view.rules, state.hand.facts)

    def codes(self, hand_index: int | None = None) -> bytes:
        return self.codes_in(self.turn.hand if hand_index is None else self.box.hands[hand_index])

    def codes_in(self, hand: Hand[Card | None]) -> bytes:
        if self.events and None in hand.cards:
            raise refuse_effect("a card of the hand is hidden from this player")
        return self.game.judge.deck.codes_of(hand.cards)

    def hand(self, codes: bytes, doubles: int | None = None) -> HandState:
        hand, judge = self.turn.hand, self.game.judge
        doubles = hand.doubles if doubles is None else doubles
        cards = judge.deck.cards_of(codes)
        return judge.hand_of(cards, split=hand.from_split, doubles=doubles, altered=hand.altered)

    def state(self) -> StakedHand:
        return StakedHand(self.hand(self.codes()), self.stake())

    def _in_bets(self, amount: Money) -> Money:
        bet = self.box.bet
        return simplest(amount / Fraction(bet.behind.get(self.turn.player, bet.amount)))

    def cost(self, action: Action) -> Money:
        return self._in_bets(price_of(context_in(self.view, self.turn), action).cost)

    def stake(self) -> StakeInBets:
        rules, turn = self.view.rules, self.turn
        stake = context_in(self.view, turn).stake
        bet: Money = 1
        if rules.max_raise:
            stakes = read_events(self.view).boxes[turn.box][turn.hand_index].stakes
            bet = self._in_bets(next(each.bet for each in stakes if each.player == turn.player))
        double = None
        if rules.max_double_bets:
            last = stake.last_double and self._in_bets(stake.last_double)
            double = (last or rules.max_double_bets * bet) if turn.player == self.box.owner else 0
        real, free = self._in_bets(stake.real), self._in_bets(stake.free)
        allowance = 0 if self._cap_is_spent() else bet
        return StakeInBets(real=real, free=free, allowance=allowance, double=double)

    def _cap_is_spent(self) -> bool:
        """Say whether an earlier hand of the box would pay all that a natural may take."""
        if not (self.turn.hand_index and self.game.caps_losses):
            return False
        judge, earlier = self.game.judge, self.box.hands[: self.turn.hand_index]
        records = read_events(self.view).boxes[self.turn.box]
        at_risk = (
            judge.hand_of(hand.cards, split=True, doubles=hand.doubles, altered=hand.altered)
            for hand, record in zip(earlier, records, strict=False)
            if hand.stake and not record.settled
        )
        return any(
            hand.against[natural].capped for hand in at_risk for natural in self.game.naturals
        )

    def linked_stake(self, box: int) -> StakeInBets:
        bet = self._in_bets(self.view.boxes[box].hands[0].stake)
        return StakeInBets(
            real=bet, allowance=bet, double=bet * (self.view.rules.max_double_bets or 0)
        )
