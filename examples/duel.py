"""A duel to 21 for two at one terminal, with no table: only a ``Shoe``.

Each player has one card face down and one face up. They draw in turn until both stand in a row.
The higher total takes the pot, unless it is over 21. Equal totals, or two busts, share it.
"""

import argparse
import json
import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from cardrules import BLACKJACK, CardRulesError, Shoe, dumps, fair, loads, score

PLAYERS, POT = ("Ann", "Bob"), 20


@dataclass(frozen=True)
class Duel:
    secret: str
    shoe: Shoe
    drawn: list[tuple[str, str]]  # Each card, after its holder, in the order of drawing.
    turn: int = 0
    stands: int = 0  # In a row. Two end the duel.

    def hand(self, player: str) -> list[str]:
        """The first card lies face down."""
        return [card for holder, card in self.drawn if holder == player]


def start(secret: str, seeds: list[str]) -> Duel:
    cards, shoe = Shoe.shuffled(1, seed=fair.combine(secret, seeds)).draw(4)
    return Duel(secret, shoe, list(zip(PLAYERS * 2, map(str, cards), strict=True)))


def move(duel: Duel, hit: bool) -> Duel:
    player = PLAYERS[duel.turn]
    # A hand that is bust for all to see can only stand. So the deck never runs out.
    if not hit or score(BLACKJACK, duel.hand(player)[1:]).total > 21:
        return replace(duel, turn=1 - duel.turn, stands=duel.stands + 1)
    [card], shoe = duel.shoe.draw()
    return Duel(duel.secret, shoe, [*duel.drawn, (player, str(card))], turn=1 - duel.turn)


def showdown(duel: Duel) -> str:
    totals = {player: score(BLACKJACK, duel.hand(player)).total for player in PLAYERS}
    best = max((total for total in totals.values() if total <= 21), default=None)
    winners = [player for player in PLAYERS if totals[player] == best]
    hands = "".join(f"{name}: {' '.join(duel.hand(name))} ({totals[name]})\n" for name in PLAYERS)
    return f"{hands}{f'{winners[0]} takes' if len(winners) == 1 else 'You share'} the pot of {POT}."


def save(duel: Duel, path: Path) -> None:
    """The file holds the secret and every card to come, so the players must not read it."""
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(json.dumps(vars(duel) | {"shoe": dumps(duel.shoe)}), encoding="utf-8")
    draft.replace(path)


def load(path: Path) -> Duel:
    try:
        saved = json.loads(path.read_bytes())
        return Duel(**saved | {"shoe": loads(saved["shoe"], Shoe)})
    except (ValueError, LookupError, TypeError, CardRulesError):
        raise SystemExit(f"{path} is not a saved duel: name another file with --save.") from None


def play(path: Path) -> None:
    if path.exists():
        duel = load(path)
    else:
        secret = secrets.token_hex(32)
        print(__doc__.split("\n\n")[1])
        print(f"Both of you, note this commitment: {fair.commitment(secret)}")
        duel = start(secret, [input(f"{name}, type any text as your seed: ") for name in PLAYERS])
    while duel.stands < 2:
        save(duel, path)
        print(*(f"{name}: ?? {' '.join(duel.hand(name)[1:])}" for name in PLAYERS), sep="    ")
        answer = input(f"{PLAYERS[duel.turn]}: hit, stand or look? ").strip().lower()
        if answer == "look":
            input(f"Your hidden card is {duel.hand(PLAYERS[duel.turn])[0]}. Enter hides it.")
            print("\x1b[F\x1b[2K", end="")  # This rubs out the line above.
        elif answer in ("hit", "stand"):
            duel = move(duel, hit=answer == "hit")
    print(showdown(duel))
    print("The cards came in this order:", *(card for _, card in duel.drawn))
    print(f"To deal them again: --check COMMITMENT {duel.secret} ANNS_SEED BOBS_SEED")
    path.unlink()


def deal_again(commitment: str, secret: str, *seeds: str) -> str:
    if fair.commitment(secret) != commitment.strip().lower():
        raise SystemExit("That is not the secret of this commitment.")
    cards, _ = Shoe.shuffled(1, seed=fair.combine(secret, seeds)).draw(52)
    return " ".join(map(str, cards))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", type=Path, default=Path("duel.json"), help="resumed if it exists")
    parser.add_argument("--check", nargs=4, metavar=("COMMITMENT", "SECRET", "SEED", "SEED"))
    options = parser.parse_args(arguments)
    try:
        if options.check:
            print(deal_again(*options.check))
        else:
            play(options.save)
    except (EOFError, KeyboardInterrupt):
        print(f"\nThe duel is saved in {options.save}." if options.save.exists() else "")
    except OSError as error:
        raise SystemExit(f"Cannot use {options.save}: {error.strerror}.") from None


if __name__ == "__main__":
    main()
