"""Copies of a table and of its views that work out each part once, however many checks read it."""

from collections.abc import Mapping
from functools import cached_property

from cardrules import (
    Box,
    Card,
    DealerHand,
    IllegalAction,
    Option,
    Result,
    Shoe,
    Table,
    View,
    legal_actions,
    options,
    stack,
    view_of,
)
from cardrules.events import Event
from cardrules.testing._referee.event_reader import CardLayout, layout_of


class ViewReading(View):
    def __init__(self, view: View) -> None:
        vars(self).update(vars(view))

    @cached_property
    def unseen(self) -> Mapping[Card, int]:
        return dict(super().unseen.items())

    @cached_property
    def layout(self) -> CardLayout:
        return layout_of(self)

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return options(self)


class Reading(Table):
    """It would hide a change to the table, so a check for one must read ``table`` itself."""

    table: Table
    _views: dict[str | None, ViewReading]

    def __init__(self, table: Table) -> None:
        vars(self).update(vars(table), table=table, _views={})

    def view(self, player: str | None = None) -> ViewReading:
        if player not in self._views:
            self._views[player] = ViewReading(view_of(self, player))
        return self._views[player]

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        return super().boxes

    @cached_property
    def dealer(self) -> DealerHand:
        return super().dealer

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return super().events

    @cached_property
    def results(self) -> tuple[Result, ...]:
        return super().results

    @cached_property
    def shoe(self) -> Shoe:
        return super().shoe

    @cached_property
    def layout(self) -> CardLayout:
        return layout_of(self)

    @cached_property
    def is_stacked(self) -> bool:
        return is_stacked(self)

    @cached_property
    def snapshot(self) -> str:
        return snapshot(self.table)


def is_stacked(table: Table) -> bool:
    try:
        stack(table, "")
    except IllegalAction:
        return False
    return True


def snapshot(table: Table) -> str:
    """A copy of what can be read from a table, which shares nothing with it."""
    felt = table.boxes, table.dealer, table.turn, legal_actions(table)
    return repr(
        (table.step, table.bankrolls, table.leaving, table.banker, table.shoe, felt, table.events)
    )
