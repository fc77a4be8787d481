"""The hands and wagers on the table during a round, and how one hand is settled."""

from typing import Any, NamedTuple

import numpy as np

from cardrules._judging import stakes
from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.lookup import UNDECIDED, Array, Lookup, Pays, Variations
from cardrules.simulation._runs.betting import Betting
from cardrules.simulation._runs.job import Job

matching_stake = inlined(stakes.matching_stake)
net_result = inlined(stakes.net_result)
under_cap = inlined(stakes.under_cap)

DEALERS = -1
"""The dealer's place in ``noted``."""
MAX_NOTED = 1000
"""The longest hand that can be noted. There is room after it for what an empty shoe deals."""
_NOTED = np.dtype([("count", "u4"), ("cards", "u1", MAX_NOTED + 4)], align=True)


def _records(count: int, numbers: str, amounts: str) -> Array:
    fields = [(name, "u4") for name in numbers.split()] + [(name, "i8") for name in amounts.split()]
    return np.zeros(count, np.dtype(fields, align=True))


class GameState(NamedTuple):
    variations: Variations
    counts: bool
    round: Any
    """One record, called ``now``: this round's bet, column and result, and the session so far.

    For an agent it also has the ``question`` that awaits an answer, and the box ``in_turn``.
    """
    boxes: Array
    """Each box's cards as dealt, its hand, its bet with any raise, and its insurance.

    ``held`` is its second card after any switch. ``hidden`` counts the face-down cards of the hand
    that it has yet to finish, and ``hidden_tags`` is the sum of their tags. For side bets,
    ``third`` is the first card that it drew, and ``final`` is its first hand if that has finished.
    For an agent, it counts its ``hands``, and has the ``doubles`` and ``free`` of the latest.
    """
    noted: Array
    """The cards of each box's first hand for side bets, or of its latest hand for an agent.

    The dealer's come last.
    """
    open_hands: Array
    """The finished hands that wait for the dealer, in the order of play."""
    split_off: Array
    """A stack of the cards that wait to be played as hands of the box in turn."""
    side_nets: Array
    side_placed: Array
    outcomes: Array
    answers: Array
    """An agent's answers since the deal, by table."""


def new_betting_state(job: Betting, outcomes: Array) -> GameState:
    """The state that any game's bets need. It has no room for hands."""
    [now] = _records(
        1,
        """column natural_possible open insured own_boxes_seen playing step session_rounds
        table asked answered plays_out question in_turn legal""",
        "bet net hole_tags available session_net",
    )
    counting, unused = job.counting, np.zeros(0)
    skips_wagers = counting and (counting.play_from is not None or counting.side_bets_from)
    return GameState(
        variations=Variations(
            chooses_bets=bool(skips_wagers or job.progression or job.bankroll),
            has_bankroll=job.bankroll is not None,
        ),
        counts=counting is not None,
        round=now,
        boxes=_records(
            job.boxes,
            "first second third held hand final hidden hands doubles free",
            "bet insurance hidden_tags",
        ),
        noted=unused,
        open_hands=unused,
        split_off=unused,
        side_nets=np.zeros(len(job.side_bets), np.int64),
        side_placed=np.ones(len(job.side_bets), np.bool_),
        outcomes=outcomes,
        answers=np.zeros((0, 0), np.uint8),
    )


def new_game_state(job: Job, outcomes: Array) -> GameState:
    rules, hands, game = job.rules, job.rules.max_hands, new_betting_state(job, outcomes)
    return game._replace(
        variations=game.variations._replace(
            cards_dealt=rules.cards_dealt,
            max_raise=rules.max_raise,
            boxes_per_bet=rules.boxes_per_bet,
            switches=rules.switch_second_cards,
            redraws=bool(rules.redraw_on),
            double_bets=rules.max_double_bets or 0,
            hides_doubles=rules.face_down_draws != "none",
            hides_hits=rules.face_down_draws == "all",
        ),
        noted=np.zeros(job.boxes + 1, _NOTED),
        open_hands=_records(job.boxes * hands, "box hand hidden", "real free hidden_tags"),
        split_off=_records(hands, "card", "real free"),
    )


@inlined
def is_playing(game: GameState) -> bool:
    """False in a round that is sat out."""
    return not game.variations.chooses_bets or bool(game.round["playing"])


@inlined
def reserve(game: GameState, at_risk: int) -> bool:
    """Set this much of the bankroll aside, or return False if there is too little."""
    if game.variations.has_bankroll:
        if at_risk > game.round["available"]:
            return False
        game.round["available"] -= at_risk
    return True


@inlined
def net_of(pays: Pays, verdict: int, real: int, free: int) -> int:
    ratios = pays.verdicts[verdict]
    net: int = net_result(real, free, ratios["per_real"], ratios["per_free"], pays.chip)
    return net


@inlined
def settle_hand(game: GameState, pays: Pays, verdict: int, real: int, free: int) -> None:
    game.round["net"] += net_of(pays, verdict, real, free)
    game.outcomes[pays.verdicts[verdict]["outcome"]] += is_playing(game)


@inlined
def finish_hand(lookup: Lookup, game: GameState, box: int, hand: int, real: int, free: int) -> None:
    """Settle a hand if it is face up and its result is certain, or else leave it open."""
    now, seat = game.round, game.boxes[box]
    verdict = lookup.hands[hand]["certain"][now["natural_possible"]]
    if verdict != UNDECIDED and not (lookup.face_down and seat["hidden"]):
        settle_hand(game, lookup.pays, verdict, real, free)
        return
    entry = game.open_hands[now["open"]]
    entry["box"], entry["hand"], entry["real"], entry["free"] = box, hand, real, free
    now["open"] += 1
    if lookup.face_down:
        entry["hidden"], entry["hidden_tags"] = seat["hidden"], seat["hidden_tags"]
        turn_over(seat)


@inlined
def turn_over(seat: Any) -> None:
    seat["hidden"] = seat["hidden_tags"] = 0


@inlined
def takes_notes(game: GameState) -> bool:
    return game.variations.asks or len(game.side_nets) > 0


@inlined
def note_new_hand(game: GameState, whose: int, first: int, second: int) -> None:
    if takes_notes(game):
        hand = game.noted[whose]
        hand["count"], hand["cards"][0], hand["cards"][1] = 2, first, second


@inlined
def note(game: GameState, whose: int, card: int) -> int:
    """Add a card to a noted hand, and return it."""
    if takes_notes(game):
        hand = game.noted[whose]
        hand["cards"][hand["count"]] = card
        hand["count"] += 1
    return card
