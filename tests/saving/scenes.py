"""Known rounds. The files in format_*/ were saved from these, so a scene never changes."""

from pathlib import Path

from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    CustomCard,
    Shoe,
    Table,
    apply,
    baccarat,
    buy_in,
    cash_out,
    change_rules,
    deal,
    dumps,
    leave,
    new_table,
    play,
    react,
    record_of,
    replay,
    reseed,
    view_of,
    withdraw,
)
from cardrules.effects import (
    DealerCard,
    Discard,
    HandCard,
    Insert,
    Pay,
    Replace,
    Reveal,
    ShoeCard,
    Swap,
)
from cardrules.events import RoundStarted
from cardrules.presets import BAN_LUCK

HOUSE = evolve(
    BLACKJACK, name="House", insurance=True, max_back_bets=1, side_bets=["perfect_pairs"]
)
TINY = evolve(BLACKJACK, decks=1, ranks="2 2 2 2 3 3 3 3", ranking=[])


def played(table: Table, actions: str) -> Table:
    for action in actions.split():
        table = play(table, action)
    return table


def after_a_split() -> Table:
    """Ann's red eights pay 12:1 on the side. She insures for 3, loses it, and splits with Bob."""
    shoe = Shoe.stacked("8H AS 8D 7C 3S KD 9C 2H 2D")
    table = new_table(HOUSE, shoe=shoe, bankrolls={"ann": 100, "bob": "20.50", "cy": 5})
    table = deal(table, [Bet("ann", 10, behind={"bob": 4}, side={"perfect_pairs": 2})])
    return played(play(table, "insure", amount=3), "decline split follow")


def finished() -> Table:
    """Ann doubles to 21 without Bob and stands on 17, against the dealer's soft 18."""
    return played(after_a_split(), "double decline stand")


def under_new_rules() -> Table:
    return change_rules(cash_out(buy_in(finished(), "dee", "10/3"), "cy"), PONTOON)


def seeded() -> Table:
    table = new_table(evolve(HOUSE, penetration="3/4", burn_cards=1), seed=1)
    return deal(played(deal(table, {"ann": 10}), "stand"), {"ann": 5, "bob": 5})


def face_down() -> Table:
    table = new_table(evolve(HOUSE, face_down=True, max_back_bets=0), shoe=Shoe.stacked(HELD))
    return played(deal(table, {"ann": 10, "bob": 10}), "hit")


HELD = "2S QH 9D 3S JH KC 4S 5S 6S"


def void() -> Table:
    """All eight cards add up to 20, so the dealer cannot reach 17."""
    table = new_table(TINY, seed=1, bankrolls={"ann": 10})
    return played(deal(table, 10), "hit stand")


def bank_out_of_cards() -> Table:
    """The banker draws the last card, and has to stand on 6."""
    rules = evolve(TINY, ranks="2 2 2 2 2", banker_chooses=True)
    table = new_table(rules, seed=1, bankrolls={"ann": 10, "cat": 10}, banker="cat")
    return played(deal(table, 10), "stand hit")


def banked() -> Table:
    """Ann raises and draws face down to 19. Cat has compared 17 with Bob's 16, and may go on."""
    shoe = Shoe.stacked("5S KH KD 4S 6H 7C QS 9C")
    bankrolls = {"cat": 500, "bob": 100, "ann": 100}
    table = new_table(evolve(BAN_LUCK, max_raise=1), shoe=shoe, bankrolls=bankrolls, banker="cat")
    table = played(deal(table, {"ann": 10, "bob": 10}), "raise decline hit stand stand")
    return play(leave(table, "bob"), "compare", box=1)


def with_effects() -> Table:
    """Ann has seen the next card. She holds a joker, and her six lies face down with the dealer."""
    rules = evolve(BLACKJACK, custom_cards=[CustomCard('JS:"wild card"', [0, 9], copies=0)])
    table = new_table(rules, shoe=Shoe.stacked("2C KS 7D 6H TC 4C 9H"), bankrolls={"ann": 100})
    table = apply(apply(table, Reveal(ShoeCard(5), "ann")), Discard(ShoeCard(0)))
    table = apply(deal(table, 10), Swap(HandCard(0, 0, 1), DealerCard(1)))
    return apply(table, Replace(HandCard(0, 0, 1), 'JS:"wild card"'))


class CardForAFee:
    def on_event(self, event, table):
        if isinstance(event, RoundStarted):
            yield Pay("ann", "-0.50", "fee")
            yield Insert(HandCard(0, 0, 2), "2H")


def with_a_host() -> Table:
    table = new_table(BLACKJACK, shoe=Shoe.stacked("KS 7D 6H TC"), bankrolls={"ann": 100})
    return react(CardForAFee(), deal(table, 10))


def after_a_coup() -> baccarat.Table:
    rules = evolve(baccarat.PUNTO_BANCO, side_bets=["either_pair"])
    table = baccarat.new_table(rules, seed=1, bankrolls={"ann": 100})
    return baccarat.buy_in(baccarat.deal(table, {"banker": 5, "either_pair": 1}), "bob", 7)


KEPT = {
    "table_seeded": seeded,
    "table_stacked": after_a_split,
    "table_between_rounds": under_new_rules,
    "table_replayed_void": lambda: list(replay(record_of(void())))[-1],
    "view_in_turn": lambda: view_of(after_a_split(), "ann"),
    "view_face_down": lambda: view_of(face_down(), "ann"),
    "view_between_rounds": lambda: view_of(under_new_rules()),
    "record": lambda: record_of(finished()),
    "record_void": lambda: record_of(void()),
}
KEPT_BY_FORMAT = {
    1: KEPT,
    2: KEPT
    | {
        "table_banked": banked,
        "table_reseeded": lambda: reseed(withdraw(finished(), "ann", 1), 2),
        "table_with_effects": with_effects,
        "table_with_effects_between_rounds": lambda: apply(finished(), Reveal(ShoeCard(0), "cy")),
        "view_with_effects": lambda: view_of(with_effects(), "ann"),
        "record_with_effects": lambda: record_of(play(with_effects(), "stand"), private=True),
        "view_banked": lambda: view_of(banked(), "ann"),
        "record_banked": lambda: record_of(play(banked(), "hit")),
    },
}
KEPT_BY_FORMAT[3] = KEPT_BY_FORMAT[2] | {
    "table_with_a_host": with_a_host,
    "view_with_a_host": lambda: view_of(with_a_host(), "ann"),
    "record_with_a_host": lambda: record_of(play(with_a_host(), "stand")),
    "shoe_shuffled": lambda: Shoe.shuffled(1, seed=1).draw(3)[1],
    "shoe_stacked": lambda: Shoe.stacked("AS JS:joker 2H").draw()[1],
    "baccarat_table": after_a_coup,
    "baccarat_view": lambda: baccarat.view_of(after_a_coup(), "ann"),
    "baccarat_record": lambda: baccarat.record_of(after_a_coup()),
}


def kept_text(name: str, format_number: int) -> str:
    return (Path(__file__).parent / f"format_{format_number}" / f"{name}.json").read_text().strip()


if __name__ == "__main__":
    # Writes the files of the present format again. Never run it once that format is released.
    present = max(KEPT_BY_FORMAT)
    for name, scene in KEPT_BY_FORMAT[present].items():
        (Path(__file__).parent / f"format_{present}" / f"{name}.json").write_text(
            f"{dumps(scene())}\n"
        )
