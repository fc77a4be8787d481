"""Realistic faults for ``plant_faults.py``: in one file, ``right`` is replaced by ``wrong``."""

from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    file: str
    right: str
    wrong: str


FACTS = "_judging/facts.py"
OPTIONS = "_judging/allowed_actions.py"
DEALING = "_judging/dealer.py"
VERDICTS = "_judging/verdicts.py"
CARDS = "_engine/round/cards_in_play.py"
OFFERS = "_engine/round/offers.py"
PHASES, SETTLEMENT, VIEW = (
    "_engine/round/phases.py",
    "_engine/round/settlement.py",
    "_engine/views/view.py",
)
SHUFFLE = "_shoe/shuffle.py"
STAKES = "_judging/stakes.py"
ANSWERING, SEATS, HOSTING = (
    "_engine/round/take_action.py",
    "_engine/api/seats.py",
    "_engine/api/hosting.py",
)
COUPS, COUP_CALLS = "_baccarat/judging.py", "_baccarat/calls.py"
BANK = "_engine/round/bank.py"
COVER = "_judging/cover.py"
SECRECY, PROGRESS, SCORING = (
    "_engine/views/secrecy.py",
    "_engine/round/progress.py",
    "_rules/scoring.py",
)
APPLYING, PLACES, AFRESH = (
    "_engine/api/apply.py",
    "_engine/effects/slots.py",
    "_engine/effects/rejudge.py",
)
STORY = "_engine/state/event_reader.py"
DECK = "_judging/deck.py"
MATCHING, SIDE_BETS = "_judging/matching.py", "_judging/side_bets.py"
PAYMENTS, REACT = "_engine/effects/payments.py", "_engine/api/react.py"

FAULTS = [
    Fault("a split 21 is a natural", FACTS, "rules.natural_after_split or not facts.split", "True"),
    Fault(
        "a push keeps the stake",
        VERDICTS,
        "Verdict(Outcome.PUSH, Reason.TIE, 0)",
        "Verdict(Outcome.PUSH, Reason.TIE, -1)",
    ),
    Fault(
        "H17 hits a hard 17", DEALING, "facts.score.soft and rules.dealer_hits", "rules.dealer_hits"
    ),
    Fault("S17 hits a soft 17", DEALING, " and rules.dealer_hits_soft_17", ""),
    Fault(
        "a double without funds",
        "_engine/round/legal_actions.py",
        "for action in allowed if ",
        "for action in allowed if action is Action.DOUBLE or ",
    ),
    Fault(
        "the hole card is in an event",
        CARDS,
        "append(HOLE_CARD_DEALT)",
        "append(state.card_events.dealt_to_dealer[code])",
    ),
    Fault("a card is dealt twice", SHUFFLE, "pool[index] = pool[size]", "pass"),
    Fault(
        "the hole card is in a view",
        "_engine/views/snapshots.py",
        "if not state.dealer_face_down:",
        "if True:",
    ),
    Fault(
        "others see a face-down hand's event",
        SECRECY,
        "evolve(event, cards=(None,) * len(event.cards))",
        "event",
    ),
    Fault("everyone sees the legal actions", VIEW, " and question.player == viewer", ""),
    Fault(
        "a natural always pays 3:2",
        FACTS,
        "rules.pay_for(paid)",
        "paid.pays",
    ),
    Fault(
        "natural_ties is ignored", VERDICTS, "rules.natural_ties if two_naturals else None", "None"
    ),
    Fault("insurance pays 1:1", VERDICTS, "win(rules.insurance_pays,", "win(1,"),
    Fault(
        "insurance is free",
        OFFERS,
        "state.credit(stake.player, -cost)",
        "pass",
    ),
    Fault("insurance for the whole bet", VERDICTS, "times(opening_bet, HALF)", "opening_bet"),
    Fault(
        "a late surrender beats a natural",
        VERDICTS,
        'None if natural_possible and rules.surrender != "early" else _SURRENDERED',
        "_SURRENDERED",
    ),
    Fault(
        "surrender after a hit",
        OPTIONS,
        'facts.card_count > most:\n        return Objection("surrender',
        'facts.card_count > most + 1:\n        return Objection("surrender',
    ),
    Fault(
        "one hand too many",
        OPTIONS,
        "hands_in_box < rules.max_hands",
        "hands_in_box <= rules.max_hands",
    ),
    Fault("split aces may hit", OPTIONS, "facts.split_aces and not rules.hit_split_aces", "False"),
    Fault(
        "king and ten are a pair by rank",
        FACTS,
        'by_value = rules.split_on == "value"',
        "by_value = True",
    ),
    Fault(
        "a stick on 14",
        OPTIONS,
        "total < least and not",
        "total < least - 1 and not",
    ),
    Fault(
        "the dealer draws on after a five-card trick",
        DEALING,
        "if takes_no_more(rules, facts):",
        "if is_bust(rules, facts):",
    ),
    Fault("the dealer draws when all have bust", PHASES, "if has_open_wagers(state):", "if True:"),
    Fault(
        "payouts are not rounded to the chip",
        STAKES,
        "net - net % chip if chip else net",
        "net",
    ),
    Fault(
        "a natural takes doubles despite the cap",
        VERDICTS,
        'return rules.dealer_natural_takes == "original" and',
        "return False and",
    ),
    Fault(
        "a back bettor follows for twice their stake",
        OFFERS,
        "matched(context.stake, context.added_for_free)",
        "[2 * part for part in matched(context.stake, context.added_for_free)]",
    ),
    Fault("a free stake wins nothing", STAKES, "free * per_free", "0"),
    Fault(
        "a dealer's 22 loses",
        VERDICTS,
        "plain and dealer.total == rules.dealer_pushes_on",
        "False",
    ),
    Fault(
        "a bonus is paid after a double",
        FACTS,
        "hand_class.after_double or not facts.doubles",
        "True",
    ),
    Fault(
        "a side bet pays its worst line",
        "_judging/side_bets.py",
        "return max(matching,",
        "return min(matching,",
    ),
    Fault(
        "a side bet gives face-down cards away",
        SETTLEMENT,
        "0 in hand.face_down for hand in linked_hands",
        "False for hand in linked_hands",
    ),
    Fault(
        "the cut card is passed by",
        SHUFFLE,
        "lifted >= self.deck.cut",
        "lifted >= self.deck.cut + 9",
    ),
    Fault(
        "a void round keeps the stakes", VERDICTS, "Reason.SHOE_EMPTY, 0)", "Reason.SHOE_EMPTY, -1)"
    ),
    Fault(
        "a stale action is accepted",
        "_seats/steps.py",
        "if step != table_step:",
        "if step > table_step:",
    ),
    Fault(
        "a deal changes the old table's bankrolls",
        PHASES,
        "before.bankrolls.copy()",
        "before.bankrolls",
    ),
    Fault(
        "a leaver hits",
        ANSWERING,
        "default_answer(state, state.question))",
        "Action.HIT if Action.HIT in state.question.legal else "
        "default_answer(state, state.question))",
    ),
    Fault(
        "a leaver's later turn waits",
        "_engine/api/deal_and_play.py",
        "if state.leaving:",
        "if False:",
    ),
    Fault(
        "only the first leaver is cashed out",
        ANSWERING,
        "for player in state.leaving:",
        "for player in state.leaving[:1]:",
    ),
    Fault(
        "a leaver who leaves again is listed twice",
        SEATS,
        "if player not in state.leaving:",
        "if True:",
    ),
    Fault("a top-up opens no double", SEATS, "    if question:\n", "    if False:\n"),
    Fault(
        "a withdrawal is free",
        SEATS,
        "event.amount))\n    transfer(state, event)",
        "event.amount))",
    ),
    Fault(
        "a withdrawal may overdraw",
        "_seats/cashier.py",
        "seats.funds_checked and money > has",
        "False",
    ),
    Fault(
        "a kept shoe shows its burnt cards",
        SHUFFLE,
        "self.is_fresh(position) and not is_touched",
        "True",
    ),
    Fault("a kept shoe has the old cut card", SHUFFLE, "        kept.deck = deck\n", ""),
    Fault("keep_shoe is ignored", HOSTING, "bool(keep_shoe)", "False"),
    Fault(
        "a reseed skips a shuffle",
        HOSTING,
        "Shuffle(state.judge.deck, key)",
        "Shuffle(state.judge.deck, key, 1)",
    ),
    Fault(
        "a save forgets keep_shoe",
        "_engine/replay/history.py",
        "keep_shoe=keep_shoe",
        "keep_shoe=False",
    ),
    Fault(
        "a record forgets who left",
        "_saving/record.py",
        "elif isinstance(call, Leave):",
        "elif False:",
    ),
    Fault(
        "a sample starts from today's bankrolls",
        "_engine/replay/sampling.py",
        "view._opening_bankrolls",
        "view.bankrolls",
    ),
    Fault(
        "an option ignores the bankroll",
        "_engine/views/options.py",
        "cover.limit(turn.player, wager_of(turn.kind)) if view.funds_checked else None",
        "None",
    ),
    Fault(
        "a banker keeps no winnings",
        SETTLEMENT,
        "state.credit(state.banker, -net)",
        "state.credit(state.banker, min(-net, 0))",
    ),
    Fault(
        "a bust hand pays the bank's multiple",
        VERDICTS,
        "else loss(Reason.BUST)",
        "else loss(Reason.BUST)._replace(per_real=-rules.natural_collects)",
    ),
    Fault("the bank collects only once", VERDICTS, "per_real=-multiple", "per_real=-1"),
    Fault(
        "a bettor need not cover the multiple",
        COVER,
        "return self._most_collected if wager == MAIN else 1",
        "return 1",
    ),
    Fault("the bank's cover forgets open stakes", COVER, "staked * self._most_paid[wager]", "0"),
    Fault(
        "a raise may be one bet too many",
        OFFERS,
        "context.rules.max_raise * context",
        "(context.rules.max_raise + 1) * context",
    ),
    Fault(
        "a buy after a twist",
        OPTIONS,
        "not rules.double_after_hit and has_hit(rules, facts)",
        "False",
    ),
    Fault(
        "a bought card lies face up",
        PHASES,
        "return hand.stake_added_by is Action.DOUBLE",
        "return False",
    ),
    Fault(
        "others see a face-down draw's event",
        SECRECY,
        "DrawLookedAt: lambda event: evolve(event, card=None)",
        "DrawLookedAt: lambda event: event",
    ),
    Fault("a comparison shows the banker every box", BANK, "if hand.box == box or", "if True or"),
    Fault(
        "a banker stands below the least total",
        OPTIONS,
        "Action.ACCEPT) and least and total < least",
        "Action.ACCEPT) and least and total < least - 1",
    ),
    Fault(
        "a banker is asked on the stopping total",
        OPTIONS,
        "total >= rules.banker_stops_on",
        "total > rules.banker_stops_on",
    ),
    Fault(
        "the bank passes to a player who cannot cover",
        BANK,
        "if can_cover and candidate",
        "if candidate",
    ),
    Fault(
        "the bank goes round from the first seat",
        BANK,
        "players[seat + 1 :] + players[:seat]",
        "players[:seat] + players[seat + 1 :]",
    ),
    Fault("an ace keeps its two-card points", SCORING, "reached[-1]", "reached[0]"),
    Fault("a switched or redrawn 21 is a natural", FACTS, "        and not facts.altered\n", ""),
    Fault("a switch leaves one natural", OFFERS, "altered=True)", "altered=hand is one)"),
    Fault(
        "a switch exchanges the first cards",
        OFFERS,
        "(ours[0], theirs[1], *ours[2:]), (theirs[0], ours[1], *theirs[2:])",
        "(theirs[0], *ours[1:]), (ours[0], *theirs[1:])",
    ),
    Fault(
        "a natural is paid before the switch",
        PROGRESS,
        " or state.judge.rules.switch_second_cards",
        "",
    ),
    Fault(
        "a side bet shows a card that was switched away",
        SETTLEMENT,
        "linked_hands(state, wager.box)",
        "state.hands if hand.box == wager.box",
    ),
    Fault(
        "the switch is offered before the second box is seen",
        CARDS,
        "linked = 2 if state.judge.rules.switch_second_cards else 1",
        "linked = 1",
    ),
    Fault(
        "a soft hand may redraw",
        OPTIONS,
        "facts.score.soft or total not in rules.redraw_on",
        "total not in rules.redraw_on",
    ),
    Fault(
        "a split hand may redraw",
        PHASES,
        "() if hand.index else (SWITCH, REDRAW)",
        "(REDRAW,) if hand.index else (SWITCH, REDRAW)",
    ),
    Fault(
        "the redraw's turn tells of a face-down hand",
        OFFERS,
        "bool(hand.face_down) or hand.judged.may_redraw",
        "hand.judged.may_redraw",
    ),
    Fault("a redraw's discards stay unseen", VIEW, "if type(event) is HandRedrawn)", "if False)"),
    Fault(
        "a first ace gets two cards",
        OPTIONS,
        "facts.first_ace and facts.card_count > 1",
        "facts.first_ace and facts.card_count > 2",
    ),
    Fault(
        "a first ace is limited in a two-card deal",
        FACTS,
        "rules.cards_dealt == 1 and not facts.split and",
        "not facts.split and",
    ),
    Fault(
        "linked boxes count as one toward the limit",
        "_engine/round/opening_bets.py",
        "len(entries) * judge.rules.boxes_per_bet",
        "len(entries)",
    ),
    Fault(
        "a custom card counts as its face", SCORING, "_own_points(rules, card) or rules", "rules"
    ),
    Fault(
        "a custom ace with its own points is an ace",
        SCORING,
        " and not _own_points(rules, card)",
        "",
    ),
    Fault("a custom card that subtracts raises no ace again", SCORING, "int(subtracts)", "0"),
    Fault(
        "a custom card pairs with its face",
        FACTS,
        "    points, rank = points_of(rules, card), ",
        "    points, rank = points_of(rules, getattr(card, 'rank', card)), ",
    ),
    Fault(
        "no custom card makes the dealer's natural",
        DEALING,
        "[each.card for each in rules.custom_cards]",
        "[]",
    ),
    Fault("a deck has one copy of each custom card", DECK, "card: each.copies", "card: 1"),
    Fault(
        "a custom limit on a hand's cards is one too high",
        FACTS,
        ">= (rules.max_hand_cards or inf)",
        "> (rules.max_hand_cards or inf)",
    ),
    Fault(
        "a custom limit on a hand's cards spares the dealer",
        FACTS,
        ">= (rules.max_hand_cards or inf)",
        ">= (rules.max_hand_cards or inf) and not facts.dealer",
    ),
    Fault(
        "an effect makes a natural",
        AFRESH,
        "doubles=was.doubles, altered=True",
        "doubles=was.doubles",
    ),
    Fault(
        "an effect makes the dealer's natural",
        AFRESH,
        "state.dealer_codes, altered=True",
        "state.dealer_codes",
    ),
    Fault("an effect undoes a double", AFRESH, "doubles=was.doubles", "doubles=0"),
    Fault(
        "an effect leaves insurance open",
        AFRESH,
        "showing_of(state), False",
        "showing_of(state), state.natural_possible",
    ),
    Fault(
        "an effect busts a hand that stays face down",
        AFRESH,
        "elif hand.judged.ended:",
        "elif False:",
    ),
    Fault("an effect skips an open offer", AFRESH, "if not _ask_again(state):", "if True:"),
    Fault("an effect leaves a leaver's turn waiting", AFRESH, "if state.leaving:", "if False:"),
    Fault("an effect reaches a settled hand", PLACES, "if self.hand.settled:", "if False:"),
    Fault("an effect discards a hand's only card", PLACES, "if held == 1:", "if False:"),
    Fault("an effect shows the new hole card", PLACES, "if not self._is_face_down:", "if True:"),
    Fault(
        "an effect shows an owner's new card to all",
        PLACES,
        "self.show(hand.stakes[0].player)",
        "self.show(None)",
    ),
    Fault(
        "an effect discards the shoe's top card for a deeper one",
        PLACES,
        "self._set_top(_spliced(lifted_cards(self.state).top, self._depth))",
        "self._set_top(_spliced(lifted_cards(self.state).top, 0))",
    ),
    Fault(
        "an effect's swap copies a card", APPLYING, "other.put(from_one)", "other.put(from_other)"
    ),
    Fault(
        "an effect's private look is public", APPLYING, "slot.show(effect.to)", "slot.show(None)"
    ),
    Fault("an effect takes no step", APPLYING, "state.step += 1", "pass"),
    Fault(
        "others see an effect's private event",
        SECRECY,
        "CardRevealed: lambda event: evolve(event, card=None)",
        "CardRevealed: lambda event: event",
    ),
    Fault(
        "a saved view holds an effect's hidden card",
        SECRECY,
        "if isinstance(effect, Replace | Insert):",
        "if False:",
    ),
    Fault(
        "an effect's private look is public in the next round",
        VIEW,
        "each.as_seen_by(viewer) for each in carried",
        "carried",
    ),
    Fault(
        "an effect's private look lowers everyone's unseen later",
        "_engine/round/next_round.py",
        "KnownCard(reader.cards[card_id], reader.seen_only_by.get(card_id))",
        "KnownCard(reader.cards[card_id], None)",
    ),
    Fault(
        "an effect's new card lowers unseen",
        STORY,
        "return self.from_the_shoe(range(first, len(self.cards)))",
        "return list(range(first, len(self.cards)))",
    ),
    Fault(
        "the deal forgets an effect on the shoe",
        "_shoe/shoe.py",
        "if carried is None or shoe.shuffle_due:",
        "if True:",
    ),
    Fault(
        "a record has an effect too early",
        "_saving/record.py",
        "EffectUsed(moves + len(seat_changes), ",
        "EffectUsed(moves, ",
    ),
    Fault(
        "a condition that is false is ignored",
        MATCHING,
        "alike.items() if same is not None",
        "alike.items() if same",
    ),
    Fault(
        "a condition counts aces high",
        MATCHING,
        "count.lowest_total if wanted.aces_low else count.total",
        "count.total",
    ),
    Fault(
        "a condition on the first cards reads the last",
        MATCHING,
        "cards = cards[: wanted.first]",
        "cards = cards[-wanted.first :]",
    ),
    Fault(
        "a condition is met by one of the cards that it names",
        MATCHING,
        "if len(self.missing) > 1 else True",
        "if len(self.missing) > 2 else True",
    ),
    Fault(
        "a side bet ignores also", SIDE_BETS, "for each in line.also)", "for each in line.also[1:])"
    ),
    Fault(
        "a side bet that pushes wins",
        SIDE_BETS,
        "Verdict(outcome_of(ratio),",
        "Verdict(outcome_of(ratio or 1),",
    ),
    Fault(
        "a side bet is settled before the hand is played",
        SETTLEMENT,
        "(hand.face_down or not hand.finished)",
        "hand.face_down",
    ),
    Fault(
        "a side bet is paid on a face-down draw",
        SETTLEMENT,
        "(hand.face_down or not hand.finished)",
        "not hand.finished",
    ),
    Fault(
        "a side bet takes another box's third card", PHASES, "wager.box == hand.box and len", "len"
    ),
    Fault(
        "a plain win ignores win_pays",
        FACTS,
        "rules.win_pays if paid is None",
        "Fraction(1) if paid is None",
    ),
    Fault(
        "a payment is made by the next banker",
        PAYMENTS,
        "rules, state.before_deal.banker",
        "rules, state.banker",
    ),
    Fault("a payment takes the cover", PAYMENTS, " - cover_of(state).max_loss(player)", ""),
    Fault(
        "a payment leaves the old actions on offer",
        PAYMENTS,
        "state.funds_checked and (question := state.question)",
        "False",
    ),
    Fault("a payment is not rounded", PAYMENTS, "round_down(pay.amount, rules.chip)", "pay.amount"),
    Fault(
        "an insert for the dealer turns the hole card up",
        PLACES,
        "self.state.dealer_face_down += self._is_face_down",
        "pass",
    ),
    Fault(
        "an insert at a hand's end lies face up",
        "_engine/state/state.py",
        "min(inserted, cards_before - 1) in face_down",
        "inserted in face_down",
    ),
    Fault(
        "react keeps an effect's events from the host",
        REACT,
        "unheard += table._state.journal.events",
        "pass",
    ),
    Fault(
        "react tells its own events again",
        REACT,
        "len(events) if effects_left == MAX_EFFECTS else len(table.events)",
        "len(events)",
    ),
    Fault("react hides the call's events", REACT, "in_reaction=True", "in_reaction=False"),
    Fault(
        "baccarat: the banker draws by the player's first card",
        COUPS,
        "rules.points[player[-1].rank]",
        "rules.points[player[0].rank]",
    ),
    Fault(
        "baccarat: three cards can be a natural",
        COUPS,
        "len(cards) == rules.cards_dealt and total in",
        "total in",
    ),
    Fault("baccarat: a court card burns too many", COUPS, "rank) + 1, 10)", "rank) + 1, 13)"),
    Fault("baccarat: the cut card comes late", COUPS, "min(deck.cut, ", "min(deck.cut + 6, "),
    Fault("baccarat: a line ignores its margin", COUPS, "abs(first - second) in", "9 in"),
    Fault(
        "baccarat: a view counts a card to come as seen",
        COUP_CALLS,
        "[burn_card, *cards]",
        "[burn_card, *cards, *shoe.draw(min(shoe.remaining or 0, 1))[0]]",
    ),
    Fault("baccarat: a deal changes the old table", COUP_CALLS, "_bankrolls.copy()", "_bankrolls"),
    Fault(
        "baccarat: funds are checked for each bet alone",
        "_baccarat/bets.py",
        "sum(stakes.values())",
        "max(stakes.values(), default=0)",
    ),
]
