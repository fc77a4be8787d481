"""A baccarat table's last call, in sentences."""

from collections.abc import Iterator

from cardrules._baccarat.judging import cards_burnt_after, total_of, winner_of
from cardrules._baccarat.table import Record, View, require_view
from cardrules._narration.speech import Speaker, gain, seat_change, staking, what_it_pays
from cardrules._values.language import Language, LanguageLike, language_of
from cardrules._values.wording import capitalised, printable


def narrate(view: View, language: LanguageLike = "en") -> tuple[str, ...]:
    """What the last call did, as plain sentences on one line each. The viewer is "you"."""
    speaker = Speaker(language_of(language), require_view(view).player)
    if view._last_change:
        sentences = [seat_change(speaker, view._last_change)]
    else:
        sentences = [*_of_the_coup(speaker, view.coup)] if view.coup else []
    return tuple(map(printable, sentences))


def _of_the_coup(speaker: Speaker, coup: Record) -> Iterator[str]:
    language, term = speaker.language, coup.rules.term
    if coup.shuffled:
        yield language.say("The shoe is shuffled.")
    if card := coup.burn_card:
        burning = language.say(
            (
                "{card} is turned up, and burnt with {count} more card.",
                "{card} is turned up, and burnt with {count} more cards.",
            ),
            card=language.card(card),
            count=cards_burnt_after(card),
        )
        yield capitalised(burning)
    for result in coup.results:
        yield staking(speaker, result.player, result.stake, term(result.wager, language))
    yield from map(capitalised, _of_the_hands(language, coup))
    for result in coup.results:
        reason = what_it_pays(language, result.line) if result.line else None
        yield gain(speaker, result, term(result.wager, language), reason)


def _of_the_hands(language: Language, coup: Record) -> Iterator[str]:
    rules, dealt = coup.rules, coup.rules.cards_dealt
    hands = [(rules.term(name, language), coup.hands[name]) for name in rules.hands]
    for name, hand in hands:
        yield language.say(
            "{hand} gets {cards}, making a natural {natural}.",
            "{hand} gets {cards}, making {total}.",
            hand=name,
            cards=language.cards(hand.cards[:dealt]),
            natural=hand.total if hand.natural else None,
            total=total_of(rules, hand.cards[:dealt]),
        )
    for name, hand in hands:
        if drawn := language.cards(hand.cards[dealt:]):
            yield language.say(
                "{hand} draws {cards}, making {total}.", hand=name, cards=drawn, total=hand.total
            )
    low, high = sorted(hand.total for _, hand in hands)
    winner = winner_of(coup.hands)
    yield language.say(
        "{hand} wins, {total} to {other}.",
        "It is a tie at {total}.",
        hand=winner and rules.term(winner, language),
        total=high,
        other=low,
    )
