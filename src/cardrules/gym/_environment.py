"""The environment: one bet at a table. An episode is a round, and no round is ever redealt."""

import operator
from functools import cache
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from attrs import evolve
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from cardrules import (
    BLACKJACK,
    Action,
    IllegalAction,
    InvalidRules,
    Money,
    Table,
    TableRules,
    TurnKind,
    View,
    deal,
    default_action,
    new_table,
    parse_rules,
    play,
    view_of,
)
from cardrules._values.errors import no_round
from cardrules._values.money import whole_number
from cardrules._values.wording import listed, quoted, suggestion
from cardrules.gym import _observation
from cardrules.gym._spec import spec_property
from cardrules.presets import PRESETS

ACTIONS = (
    Action.STAND,
    Action.HIT,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.INSURE,
    Action.DECLINE,
)
"""The action that each number stands for. 0 and 1 are as in Gymnasium's ``Blackjack-v1``.

Rules with a raise, a switch or a redraw have one more: see ``TableEnv.actions``.
"""

_COLLECT = (Action.STAND,)  # The one action in a round that the deal decided.
_PLAYER = "agent"
_BET = 100  # Large enough to keep the usual pays in whole numbers, which are quick.


class TableEnv(gymnasium.Env[Any, Any]):
    """One round an episode. The last step's reward is the round's result, in opening bets.

    ``rules`` is a ``TableRules``, a preset's name or the text of a rules file. With ``keep_shoe``
    the shoe lasts until its cut card, and each observation is a pair: the ``Observation``, and the
    unseen cards by rank. An illegal action is replaced by ``default_action``, or raises if
    ``on_illegal="raise"``.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012
    spec = spec_property()

    def __init__(
        self,
        rules: TableRules | str = BLACKJACK,
        *,
        keep_shoe: bool = False,
        on_illegal: Literal["default", "raise"] = "default",
        render_mode: str | None = None,
    ) -> None:
        check_option("keep_shoe", keep_shoe, (True, False))
        check_option("on_illegal", on_illegal, ("default", "raise"))
        check_option("render_mode", render_mode, (None, *self.metadata["render_modes"]))
        self._rules = rules_to_play(rules, keep_shoe)
        self._actions = (
            (*ACTIONS, Action.ACCEPT) if _observation.offers_in(self._rules) else ACTIONS
        )
        self._keep_shoe = keep_shoe
        self._on_illegal = on_illegal
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(self.actions))
        self.observation_space = _observation.observation_space(self._rules)
        if keep_shoe:
            counts = _observation.unseen_space(self._rules)
            self.observation_space = spaces.Tuple([self.observation_space, counts])
        self._table: Table | None = None
        self._shoe_generator: np.random.Generator | None = None
        self._view: View | None = None
        self._balance: Money = 0
        self._in_episode = False
        self._raised: set[int] = set()

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action that each number stands for: ``ACTIONS``, then ``ACCEPT`` if it is needed."""
        return self._actions

    @property
    def view(self) -> View:
        """All that the agent may know, for a chart, ``action_values`` or a wider observation."""
        if self._view is None:
            raise ResetNeeded("no round has been dealt: call reset() first")
        return self._view

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. A round decided at the deal offers ``STAND``, to collect."""
        return _mask(self.actions, self.view.legal_actions or _COLLECT).copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Deal a round. An unfinished round is played out, unrewarded.

        A seed starts a new shoe, and so does a generator that was assigned to ``np_random``.
        """
        number = whole_number(seed)  # Gymnasium refuses numpy's integers.
        super().reset(seed=seed if number is None else number)
        table = self._table
        if table is None or self.np_random is not self._shoe_generator:
            self._shoe_generator = self.np_random
            table = new_table(self._rules, seed=self.np_random.bytes(32))
        while table.turn:
            table = play(table, default_action(table))
        self._balance = table.bankrolls.get(_PLAYER, 0)
        self._in_episode, self._raised = True, set()
        return self._move_to(deal(table, {_PLAYER: _BET})), {"action_mask": self.action_masks()}

    def step(self, action: SupportsIndex | Action) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Take an action, given by its number in ``actions`` or as an ``Action``."""
        table = self._table
        if table is None or not self._in_episode:
            raise ResetNeeded("no round is in progress: call reset() to deal one")
        chosen = to_action(action, self._actions, self._rules)
        illegal = chosen not in (self.view.legal_actions or _COLLECT)
        replaced = illegal and self._on_illegal == "default"
        if turn := table.turn:
            table = play(table, default_action(table) if replaced else chosen)
            if turn.kind is TurnKind.RAISE and chosen is Action.ACCEPT:
                self._raised.add(turn.box)
        elif illegal and not replaced:
            raise no_round("the deal decided this round: stand (0) to collect")
        observation = self._move_to(table)
        self._in_episode = table.turn is not None
        net = 0 if self._in_episode else self.view.bankrolls[_PLAYER] - self._balance
        info = {"action_mask": self.action_masks(), "illegal_action": illegal}
        reward = float(net / (_BET * self._rules.boxes_per_bet))
        return observation, reward, not self._in_episode, False, info

    def render(self) -> Any:
        """The table as text: returned in ``"ansi"`` mode, and printed in ``"human"`` mode."""
        if self.render_mode == "human":
            print(self.view, end="\n\n")
        return str(self.view) if self.render_mode == "ansi" else None

    def _move_to(self, table: Table) -> Any:
        self._table = table
        self._view = view = view_of(table, _PLAYER)
        if self.render_mode == "human":
            self.render()
        seen = _observation.observe(view, self._raised)
        return (seen, _observation.unseen_by_rank(view)) if self._keep_shoe else seen


def to_action(action: Any, actions: tuple[Action, ...], rules: TableRules) -> Action:
    if isinstance(action, Action):
        return action
    try:
        if 0 <= (number := operator.index(action)) < len(actions):
            return actions[number]
    except TypeError:
        pass
    accepting = listed(phase.name.lower() for phase in _observation.offers_in(rules))
    words = (accepting if known is Action.ACCEPT else known for known in actions)
    choices = listed(f"{number} ({word})" for number, word in enumerate(words))
    raise IllegalAction("unknown_action", f"{quoted(action)} is not an action: use {choices}")


def rules_to_play(rules: TableRules | str, keep_shoe: bool) -> TableRules:
    found: object = rules
    if isinstance(rules, str):
        found = parse_rules(rules) if "=" in rules or "{" in rules else PRESETS.get(rules.lower())
    if not isinstance(found, TableRules):
        raise InvalidRules(
            "not_rules",
            f"{quoted(rules)} is neither a TableRules nor a preset: {suggestion(rules, PRESETS)}",
        )
    if keep_shoe and not (found.decks and found.penetration):
        raise InvalidRules(
            "invalid_option",
            "keep_shoe needs a shoe that lasts, and these rules start every round afresh: "
            'give them decks and a cut card, as in evolve(rules, decks=6, penetration="3/4")',
        )
    # Rewards are in opening bets, so as in house_edge, limits and chips play no part.
    penetration = found.penetration if keep_shoe else 0
    return evolve(found, min_bet=1, max_bet=None, chip=None, penetration=penetration)


def check_option(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise InvalidRules(
            "invalid_option", f"{name} cannot be {quoted(value)}: use {listed(map(repr, choices))}"
        )


@cache
def _mask(actions: tuple[Action, ...], legal: tuple[Action, ...]) -> NDArray[np.int8]:
    return np.array([action in legal for action in actions], dtype=np.int8)
