"""A shuffle that players can verify after play, by a seed to which the host committed before it."""

from collections import deque
from collections.abc import Iterable, Mapping, Set
from hashlib import sha256
from typing import NamedTuple

from attrs import fields_dict

from cardrules._baccarat import calls, table
from cardrules._judging.deck import deck_of
from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._saving import baccarat as coups
from cardrules._saving.record import Record, replay
from cardrules._shoe.shuffle import Shuffle, key_from
from cardrules._values.cards import format_cards, to_cards
from cardrules._values.errors import CardRulesError, InvalidRecord, InvalidRules
from cardrules._values.wording import counted, listed, quoted
from cardrules.effects import Pay

__all__ = ["combine", "commitment", "verify"]

_SHUFFLES_SEARCHED = 100
"""How many later shuffles are searched for a wrong round's cards, to word the error."""


def commitment(server_seed: str | bytes) -> str:
    """The seed's SHA-256 in hexadecimal, to publish before the players give their seeds."""
    return sha256(_bytes_of(server_seed)).hexdigest()


def combine(server_seed: str | bytes, client_seeds: Iterable[str | bytes]) -> str:
    """The seed for ``new_table`` or ``reseed``. The order of the players' seeds matters."""
    if isinstance(client_seeds, str | bytes | Mapping | Set) or not isinstance(
        client_seeds, Iterable
    ):
        raise InvalidRules(
            "invalid_seed",
            f"client_seeds is a {type(client_seeds).__name__}: pass a list of the players' seeds, "
            "in an order that they can repeat",
        )
    seeds = map(_bytes_of, [server_seed, *client_seeds])
    joined = b"".join(b"%d:%s," % (len(seed), seed) for seed in seeds)
    return sha256(b"cardrules-fair-1:" + joined).hexdigest()


def _bytes_of(seed: object) -> bytes:
    # The messages do not quote the seed, which may still be a secret.
    if isinstance(seed, bytes):
        return seed
    if not isinstance(seed, str):
        raise InvalidRules("invalid_seed", f"a seed is a str or bytes, not {type(seed).__name__}")
    try:
        return seed.encode()
    except UnicodeEncodeError:
        raise InvalidRules("invalid_seed", "a seed holds a surrogate: use Unicode text") from None


def verify(
    records: Iterable[Record | table.Record],
    *,
    commitment: str,
    server_seed: str | bytes,
    client_seeds: Iterable[str | bytes],
    rules: TableRules | BaccaratRules | None = None,
    rounds: int | None = None,
) -> int:
    """Check every round or coup since the table took the combined seed, in order, and count them.

    Raises ``InvalidRecord`` unless they were dealt exactly that seed's cards and played by one set
    of rules, with no effect but ``Pay``, and no round or shuffle skipped. Its ``details["round"]``
    counts from 1. Pass the ``rules`` that were announced and the number of ``rounds`` that were
    played to check those too: the records alone cannot show that the last rounds were dropped.

    A payment is the host's own. Nothing here shows that one was due, or that none was left out.
    """
    _check_commitment(commitment, server_seed)
    seed = combine(server_seed, client_seeds)
    if not isinstance(records, Iterable):
        raise InvalidRecord(
            "wrong_kind", f"{quoted(records)} is no list of records: pass a list", round=None
        )
    audit = None if rules is None else _audit_of(rules, seed)
    number, first_revised = 0, None
    for number, record in enumerate(records, 1):
        try:
            if not isinstance(record, Record | table.Record):
                cause = f"{quoted(record)} is not a Record: use loads(text, Record)"
                raise InvalidRecord("wrong_kind", cause)
            audit = audit or _audit_of(record.rules, seed)
            _check_rules(record.rules, audit.rules, announced=rules is not None)
            audit.check(record)  # type: ignore[arg-type]  # Equal rules are of one family.
        except CardRulesError as fault:
            if fault.code != "revised_rules":
                code = fault.code if isinstance(fault, InvalidRecord) else "inconsistent_save"
                raise InvalidRecord(code, f"round {number}: {fault}", round=number) from None
            first_revised = first_revised or number
    if not number:
        raise InvalidRecord("no_records", "there are no records: pass at least one", round=None)
    if rounds is not None and number != rounds:
        cause = f"the records hold {counted(number, 'round')}, not {quoted(rounds)}"
        raise InvalidRecord("wrong_count", f"{cause}: ask the host for every round", round=None)
    if first_revised:
        # It does not pass, or a host could hide any change by giving a record an older revision.
        raise InvalidRecord(
            "revised_rules",
            f"round {first_revised}: it is from an older release, and this one would play it "
            f"otherwise. The cards of {counted(number, 'round')} are the seed's; to check the "
            "play too, use the release that made the records",
            round=first_revised,
        )
    return number


def _check_commitment(published: object, server_seed: str | bytes) -> None:
    actual = commitment(server_seed)
    if not isinstance(published, str) or published.strip().lower() != actual:
        raise InvalidRecord(
            "wrong_commitment",
            f"the server seed's SHA-256 is {actual}, which is not the commitment: unless one of "
            "them was copied wrongly, the host did not commit to this seed",
            round=None,
        )


def _audit_of(rules: TableRules | BaccaratRules, seed: str) -> "_Audit | _CoupAudit":
    if isinstance(rules, BaccaratRules):
        return _CoupAudit(rules, seed)
    return _Audit(require_rules(rules), key_from(seed))


def _check_rules(
    rules: TableRules | BaccaratRules, due: TableRules | BaccaratRules, *, announced: bool
) -> None:
    if rules != due:
        names = fields_dict(type(due))
        changed = [name for name in names if getattr(rules, name, None) != getattr(due, name)]
        where = listed(changed, "and") if type(rules) is type(due) else "the kind of game"
        whose = "those announced" if announced else "the first round's"
        cause = f"its rules differ from {whose} in {where}"
        raise InvalidRecord("wrong_rules", f"{cause}: a seed is good for one set of rules")


def _check_step(step: int, last_began: int | None, last_ended: int | None) -> None:
    if last_began is None:
        return
    if step == last_began:
        cause = "as the round before did: a round is repeated"
    elif step < (last_ended or last_began):
        cause = "which the table had already passed: rounds are repeated or out of order"
    elif last_ended is not None and step > last_ended:
        cause = (
            f"and the round before ended at step {last_ended}: "
            "a record was made before its last payment, or a round is missing or out of order"
        )
    else:
        return
    raise InvalidRecord("wrong_sequence", f"it begins at step {step}, {cause}")


class _CoupAudit:
    """Deals baccarat again from the seed. No bet or decision changes its cards."""

    def __init__(self, rules: BaccaratRules, seed: str) -> None:
        self.rules, self.table = rules, calls.new_table(rules, seed=seed)
        self.last_began: int | None = None

    def check(self, record: table.Record) -> None:
        last = self.last_began
        _check_step(record.step, last, None if last is None else last + 1)
        self.table, self.last_began = calls.deal(self.table), record.step
        due = calls.record_of(self.table)
        if (record.shuffled, record.burn_card, record.cards) != (
            due.shuffled,
            due.burn_card,
            due.cards,
        ):
            cause = "a card was changed or skipped, or the table took another seed"
            if last is None:
                cause = "check the players' seeds, their order, and that no round came before"
            fault = f"it has {_as_dealt(record)}, where the seed deals {_as_dealt(due)}"
            raise InvalidRecord("wrong_cards", f"{fault}: {cause}")
        coups.replay(record)


def _as_dealt(coup: table.Record) -> str:
    burnt = f" with {coup.burn_card} turned up" if coup.burn_card else ""
    return f"{format_cards(coup.cards)}{' from a new shoe' * coup.shuffled}{burnt}"


class _Cursor(NamedTuple):
    """A shoe, and how far it has been dealt."""

    shoe: Shuffle
    position: int = 0

    def deal(self, count: int) -> tuple[bytes, "_Cursor"]:
        """Deal a round of this many cards, or fewer if they run out, and move the cursor on."""
        shoe = self.shoe
        start = shoe.burnt if shoe.is_fresh(self.position) else self.position
        cards = shoe.order(start + count)[start : start + count]
        if len(cards) < count and (refilled := shoe.refilled(start, start + len(cards))):
            shoe, cards = refilled, refilled.order(start + count)[start : start + count]
        return cards, _Cursor(shoe, start + len(cards))

    def would_deal(self, cards: bytes) -> bool:
        return self.deal(len(cards))[0] == cards


class _Audit:
    """Follows a table from round to round.

    Cards are checked apart from play: the engine may be revised, but a seed's cards never change.
    """

    def __init__(self, rules: TableRules, key: bytes) -> None:
        self.rules = rules
        self.cursor = _Cursor(Shuffle(deck_of(rules), key))
        self.last_began: int | None = None
        """The step before the last round's deal."""
        self.last_ended: int | None = None
        """The step after that round, if it could be replayed."""

    def check(self, record: Record) -> None:
        only_payments = all(isinstance(used.effect, Pay) for used in record.effects)
        if record.follows_effects or not only_payments:
            cause = "the host used an effect on its cards, so the seed alone did not decide them"
            raise InvalidRecord("effect_used", cause)
        _check_step(record.step, self.last_began, self.last_ended)
        self._check_cards(record)
        self.last_began, self.last_ended = record.step, None
        self.last_ended = deque(replay(record), maxlen=1)[0].step

    def _check_cards(self, record: Record) -> None:
        claimed = self.cursor.shoe.deck.codes_of(to_cards(record.cards))
        start = _Cursor(*self.cursor.shoe.for_round(self.cursor.position))
        cards, end = start.deal(len(claimed))
        if cards != claimed:
            raise InvalidRecord("wrong_cards", self._diagnose(claimed, cards, start))
        ran_out = record.void or record.bank_out_of_cards
        if ran_out and len(start.deal(len(claimed) + 1)[0]) > len(claimed):
            claim = "it is called void" if record.void else "the bank stood for want of a card"
            raise InvalidRecord("wrong_cards", f"{claim}, yet the shoe had cards left")
        self.cursor = end

    def _diagnose(self, claimed: bytes, cards: bytes, start: _Cursor) -> str:
        faces = start.shoe.deck.faces
        same = next((n for n, card in enumerate(cards) if card != claimed[n]), len(cards))
        due = faces[cards[same]] if same < len(cards) else "no more cards"
        fault = f"card {same + 1} is {faces[claimed[same]]}, where the seed deals {due}"
        if start != self.cursor and self.cursor.would_deal(claimed):
            return f"{fault}: a shuffle was due, and the old shoe was dealt on"
        shoe = start.shoe
        for _ in range(_SHUFFLES_SEARCHED):
            if _Cursor(shoe := shoe.next_shoe(shoe.deck)).would_deal(claimed):
                return (
                    f"{fault}: these cards begin shuffle {shoe.number + 1}, and the table was at "
                    f"shuffle {start.shoe.number + 1}, so rounds or shuffles were skipped"
                )
        if self.last_began is None and same < 2:
            return f"{fault}: check the players' seeds, their order, and that no round came before"
        return f"{fault}: a card was changed or skipped, or the table took another seed"
