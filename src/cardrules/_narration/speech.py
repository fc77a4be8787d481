"""The sentences that every game has: gains, pay lines, and comings and goings."""

from typing import Protocol, TypeAlias

from cardrules import events
from cardrules._rules.side_bet import Line
from cardrules._values.language import Language, Message
from cardrules._values.money import Money, format_money, format_ratio
from cardrules._values.outcome import Outcome
from cardrules._values.wording import capitalised

SeatEvent: TypeAlias = (
    events.BoughtIn
    | events.Withdrew
    | events.PlayerLeft
    | events.CashedOut
    | events.RulesChanged
    | events.Reseeded
)


class _Result(Protocol):
    @property
    def player(self) -> str: ...
    @property
    def outcome(self) -> Outcome: ...
    @property
    def stake(self) -> Money: ...
    @property
    def net(self) -> Money: ...


class Speaker:
    """Speaks to one viewer, who is "you" in its sentences."""

    def __init__(self, language: Language, viewer: str | None) -> None:
        self.language, self.viewer, self.say = language, viewer, language.say

    def about(self, player: str | None, /, *variants: Message, **values: object) -> str:
        """Say a variant with ``{player}``, or for the viewer one without."""
        values["player"] = None if player == self.viewer else player
        return self.language.fill(variants, values)


def opening(sentence: str, name: str | None) -> str:
    """The sentence with a capital, unless it opens with this name, which keeps its letter case."""
    if name and sentence.startswith(name) and not sentence[len(name) :][:1].islower():
        return sentence
    return capitalised(sentence)


def gain(speaker: Speaker, result: _Result, wager: str | None, reason: str | None) -> str:
    """What a wager came to. It has a name or a reason, or both."""
    player, values = result.player, {"wager": wager, "reason": reason}
    amount = (
        format_money(max(result.net, -result.net), speaker.language)
        if result.net
        else speaker.say("nothing")
    )
    if result.outcome is Outcome.WIN:
        return speaker.about(
            player,
            "{player} wins {amount} on {wager}: {reason}.",
            "{player} wins {amount}: {reason}.",
            "You win {amount} on {wager}: {reason}.",
            "You win {amount}: {reason}.",
            amount=amount,
            **values,
        )
    if result.net or not result.stake:
        return speaker.about(
            player,
            "{player} loses {amount} on {wager}: {reason}.",
            "{player} loses {amount} on {wager}.",
            "{player} loses {amount}: {reason}.",
            "You lose {amount} on {wager}: {reason}.",
            "You lose {amount} on {wager}.",
            "You lose {amount}: {reason}.",
            amount=amount,
            **values,
        )
    return speaker.about(
        player,
        "{player} gets {amount} back on {wager}: {reason}.",
        "{player} gets {amount} back: {reason}.",
        "You get {amount} back on {wager}: {reason}.",
        "You get {amount} back: {reason}.",
        amount=format_money(result.stake, speaker.language),
        **values,
    )


def staking(speaker: Speaker, player: str, amount: Money, wager: str | None) -> str:
    return speaker.about(
        player,
        "{player} stakes {amount} on {wager}.",
        "{player} stakes {amount}.",
        "You stake {amount} on {wager}.",
        "You stake {amount}.",
        amount=format_money(amount, speaker.language),
        wager=wager,
    )


def what_it_pays(language: Language, line: Line) -> str:
    name = language.name(line.name)
    if line.pays > 0:
        return language.say("{hand} pays {ratio}", hand=name, ratio=format_ratio(line.pays))
    if line.pays == 0:
        return language.say("{hand} is a push", hand=name)
    return language.say(
        "{hand} loses {fraction} of the stake",
        "{hand} loses all of the stake",
        hand=name,
        fraction=None if line.pays == -1 else -line.pays,
    )


def seat_change(speaker: Speaker, event: SeatEvent) -> str:
    match event:
        case events.BoughtIn(player, amount):
            return speaker.about(
                player,
                "{player} buys in for {amount}.",
                "You buy in for {amount}.",
                amount=format_money(amount, speaker.language),
            )
        case events.Withdrew(player, amount):
            return speaker.about(
                player,
                "{player} takes {amount} off the table.",
                "You take {amount} off the table.",
                amount=format_money(amount, speaker.language),
            )
        case events.PlayerLeft(player):
            return speaker.about(
                player,
                "{player} leaves, and will be cashed out when the round ends.",
                "You leave, and will be cashed out when the round ends.",
            )
        case events.CashedOut(player, amount) if amount < 0:
            return speaker.about(
                player,
                "{player} leaves the table, {amount} down.",
                "You leave the table, {amount} down.",
                amount=format_money(-amount, speaker.language),
            )
        case events.CashedOut(player, amount):
            return speaker.about(
                player,
                "{player} leaves the table with {amount}.",
                "You leave the table with {amount}.",
                amount=format_money(amount, speaker.language),
            )
        case events.RulesChanged(before, after):
            game = None if after.name == before.name else speaker.language.name(after.name)
            return speaker.say("The rules change to {game}.", "The rules change.", game=game)
        case events.Reseeded():
            return speaker.say("The table takes a new seed and a new shoe.")
