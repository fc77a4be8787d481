"""The checked arguments of a run of baccarat."""

from collections.abc import Mapping

from attrs import frozen

from cardrules._baccarat.bets import stakes_of
from cardrules._rules.baccarat.rules import BaccaratRules, require_baccarat
from cardrules._values.errors import InvalidBet
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import AmountLike, Money, to_amount
from cardrules._values.wording import quoted
from cardrules.simulation._counts.counting import Counting, invalid_counting
from cardrules.simulation._runs import betting
from cardrules.simulation._runs.progression import Progression
from cardrules.simulation._runs.whole_bets import terms_of


@frozen(kw_only=True)
class BaccaratJob(betting.Betting):
    """One player's bets. Every wager but the main one is among ``side_bets``."""

    rules: BaccaratRules


def checked_job(
    rules: BaccaratRules,
    bets: Mapping[str, AmountLike | None] | None,
    counting: Counting | None = None,
    progression: Progression | None = None,
) -> BaccaratJob:
    """Build the job, or raise the error that playing it would."""
    offered = require_baccarat(rules).pay_tables
    bets = dict.fromkeys(offered) if bets is None else bets
    if not isinstance(bets, Mapping) or not bets:
        way_out = f"pass {{{quoted(rules.wagers[0].name)}: 10}}"
        raise InvalidBet("invalid_bets", f"{quoted(bets)} does not say what is bet on: {way_out}")
    betting.check_systems(counting, progression)
    if counting and (counting.deviations or counting.insure_from is not None):
        raise invalid_counting("this game has no decisions: leave out deviations and insure_from")
    # No other wager is bet without the main one, so that must be the one that is bet most often.
    side_bets = {wager.name for wager in rules.side_bets}
    main = min(bets, key=lambda name: (betting.first_band_of(name, counting), name in side_bets))

    stakes: dict[str, Money] = {}
    for name, stake in bets.items():
        if name not in offered:
            stakes_of(rules, None, {name: 1})  # This refuses it, and suggests a name.
        if stake is None:
            systems = (counting, progression) if name == main else (None, None)
            stake = betting.default_bet(terms_of(rules, name), *systems)
        stakes[name] = to_amount(stake, f"the bet on {quoted(name)}")
    betting.check_staked(counting, stakes, "bets")
    bet = stakes.pop(main)
    from_band = betting.first_band_of(main, counting)
    job = BaccaratJob(
        rules=rules,
        main_wager=main,
        bet=bet,
        side_bets=FrozenMap(stakes),
        counting=counting,
        progression=progression,
        planned_bets=betting.plan_bets(
            terms_of(rules, main), bet, counting, progression, from_band
        ),
    )
    for opening_bet in job.opening_bets():  # The engine is the judge of what may be bet.
        stakes_of(rules, None, {main: opening_bet, **job.side_bets})
    return job
