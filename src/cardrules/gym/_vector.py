"""The vector environment: Gymnasium's rules for seeds, resets and infos, over many tables."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from cardrules import BLACKJACK, Action, IllegalAction, InvalidRules, TableRules
from cardrules._values.money import whole_number
from cardrules._values.wording import listed, quoted
from cardrules.gym._environment import TableEnv, check_option, rules_to_play, to_action
from cardrules.gym._observation import Phase, observation_type
from cardrules.gym._spec import spec_property
from cardrules.gym._tables import EngineTables, Flags, Numbers, open_tables

MAX_TABLES = 2**20


class TableVectorEnv(VectorEnv):
    """Many tables, each like a ``TableEnv`` with these options. ``gymnasium.make_vec`` makes one.

    An observation has an array in each field. The tables are played by the simulator's kernel,
    or else by the engine, and then ``engine_reason`` says why.
    """

    spec = spec_property()

    def __init__(
        self,
        num_envs: int = 1,
        rules: TableRules | str = BLACKJACK,
        *,
        keep_shoe: bool = False,
        on_illegal: Literal["default", "raise"] = "default",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        if (count := whole_number(num_envs)) is None or not 1 <= count <= MAX_TABLES:
            raise InvalidRules(
                "invalid_option",
                f"num_envs cannot be {quoted(num_envs)}: use a whole number, 1 to {MAX_TABLES:,}",
            )
        mode = getattr(autoreset_mode, "value", autoreset_mode)
        check_option("autoreset_mode", mode, tuple(each.value for each in AutoresetMode))
        single = TableEnv(
            rules, keep_shoe=keep_shoe, on_illegal=on_illegal, render_mode=render_mode
        )
        self.num_envs, self.render_mode = count, render_mode
        self.metadata = single.metadata | {"autoreset_mode": AutoresetMode(mode)}
        self.single_action_space = single.action_space
        self.single_observation_space = single.observation_space
        self.action_space = batch_space(single.action_space, count)
        self.observation_space = batch_space(single.observation_space, count)
        self._rules = rules_to_play(rules, keep_shoe)
        self._keep_shoe, self._on_illegal, self._actions = keep_shoe, on_illegal, single.actions
        self._type = observation_type(self._rules)
        self._tables, self._engine_reason = open_tables(single, self._rules, count)
        self._shoe_generator: np.random.Generator | None = None
        self._ended = np.zeros(count, bool)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action that each number stands for."""
        return self._actions

    @property
    def engine_reason(self) -> str | None:
        """Why the tables are played by the engine, which is far slower. Usually ``None``."""
        return self._engine_reason

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, by table."""
        self._require_reset()
        return self._tables.masks.copy()

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Deal a round at every table, or at those in ``options["reset_mask"]``.

        A table that is given a seed starts a new shoe. One number seeds them ``seed``,
        ``seed + 1`` and so on. A generator that was assigned to ``np_random`` seeds them all.
        """
        which, seeds = self._tables_to_reset(options), _seeds_of(seed, self.num_envs)
        if not which.all():
            self._require_reset()
        super().reset(seed=whole_number(seed))
        if self.np_random is not self._shoe_generator:
            self._shoe_generator = self.np_random
            drawn = self.np_random.integers(2**63, size=self.num_envs).tolist()
            seeds = [
                new if given is None else given for given, new in zip(seeds, drawn, strict=True)
            ]
        given = {at: each for at, each in enumerate(seeds) if each is not None and which[at]}
        self._tables.reset(which, given)
        self._ended &= ~which
        return self._observe(), _info(np.ones_like(which), action_mask=self.action_masks())

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Take an action at each table. If one is refused, no table moves."""
        self._require_reset()
        tables, mode, dealing = self._tables, self.metadata["autoreset_mode"], self._ended
        if mode is AutoresetMode.DISABLED and dealing.any():
            raise ResetNeeded(
                f"the round at table {dealing.argmax()} is over: "
                "call reset(options={'reset_mask': terminated}) to deal another"
            )
        numbers, playing = self._numbers_of(actions), ~dealing
        illegal = playing & (tables.masks[np.arange(self.num_envs), numbers] == 0)
        if self._on_illegal == "raise" and illegal.any():
            raise self._refusal(int(illegal.argmax()), numbers)
        tables.advance(numbers, dealing)
        ended = playing & (tables.seen["phase"] == Phase.OVER.value)
        rewards, info = np.where(ended, tables.rewards, 0.0), {}
        if mode is not AutoresetMode.SAME_STEP:
            self._ended = ended.copy()
        elif ended.any():
            last = _info(ended, action_mask=self.action_masks(), illegal_action=illegal & ended)
            info = _info(ended, final_obs=self._one_by_one(ended), final_info=last)
            playing, illegal = ~ended, illegal & ~ended
            tables.reset(ended, {})
        info |= _info(np.ones_like(ended), action_mask=self.action_masks())
        info |= _info(playing, illegal_action=illegal)
        return self._observe(), rewards, ended, np.zeros_like(ended), info

    def render(self) -> Any:
        """What each table's ``render`` returns."""
        if isinstance(self._tables, EngineTables):
            return tuple(env.render() for env in self._tables.envs)
        return (None,) * self.num_envs

    def _require_reset(self) -> None:
        if self._shoe_generator is None:
            raise ResetNeeded("no round has been dealt: call reset() for every table first")

    def _tables_to_reset(self, options: dict[str, Any] | None) -> Flags:
        which = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if which.dtype != bool or which.shape != (self.num_envs,):
            raise InvalidRules(
                "invalid_option",
                f"reset_mask cannot be {quoted(which)}: use {self.num_envs} bools, one a table",
            )
        return which

    def _numbers_of(self, actions: Any) -> Numbers:
        """The actions' numbers. Where a round is about to be dealt, the action is ignored."""
        given = np.asarray(actions, None if hasattr(actions, "__array__") else object)
        if given.shape != (self.num_envs,):
            raise IllegalAction(
                "unknown_action",
                f"{quoted(actions)} is not one action for each table: give {self.num_envs}",
            )
        numbers = np.where(self._ended, 0, given) if given.dtype.kind in "biuO" else given
        if numbers.dtype.kind in "iu" and 0 <= numbers.min() <= numbers.max() < len(self._actions):
            return numbers.astype(np.int64, copy=False)
        return np.array([self._number_of(action) for action in numbers.tolist()], np.int64)

    def _number_of(self, given: Any) -> int:
        action = to_action(given, self._actions, self._rules)
        if action not in self._actions:
            to_action(action.value, self._actions, self._rules)  # This lists the actions.
        return self._actions.index(action)

    def _refusal(self, table: int, numbers: Numbers) -> IllegalAction:
        action, legal = self._actions[numbers[table]], np.flatnonzero(self._tables.masks[table])
        choices = listed(f"{number} ({self._actions[number]})" for number in legal)
        message = f"cannot {action} at table {table}: use {choices}"
        return IllegalAction("illegal_action", message, table=table, action=action)

    def _observe(self) -> Any:
        tables = self._tables
        seen = self._type(*(tables.seen[name].astype(np.int64) for name in self._type._fields))
        return (seen, tables.unseen.copy()) if self._keep_shoe else seen

    def _one_by_one(self, which: Flags) -> NDArray[np.object_]:
        """These tables' observations as a single environment gives them, and ``None`` elsewhere."""
        rows = self._tables.seen[[*self._type._fields]][which].tolist()
        seen: Any = map(self._type._make, rows)
        if self._keep_shoe:
            seen = zip(seen, self._tables.unseen[which], strict=True)
        observations = np.full(self.num_envs, None)
        observations[which] = np.fromiter(seen, object)
        return observations


def _seeds_of(seed: Any, count: int) -> list[int | None]:
    if seed is None:
        return [None] * count
    if _is_seed(seed):
        return [*range(int(seed), int(seed) + count)]
    seeds = list(seed) if np.iterable(seed) else []
    if len(seeds) == count and all(each is None or _is_seed(each) for each in seeds):
        return [*map(whole_number, seeds)]
    raise InvalidRules(
        "invalid_seed",
        f"{quoted(seed)} is not a seed: use a whole number from 0 up, or a list of {count}",
    )


def _is_seed(value: object) -> bool:
    return (number := whole_number(value)) is not None and number >= 0


def _info(which: Flags, **values: Any) -> dict[str, Any]:
    """Gymnasium pairs each key with one that says which tables have it."""
    return values | {f"_{key}": which.copy() for key in values}
