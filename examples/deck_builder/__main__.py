import argparse
import secrets
from contextlib import suppress
from pathlib import Path

from .game import Game
from .run import start
from .saving import resume, save


def main() -> None:
    parser = argparse.ArgumentParser(description="Build a deck, and win a riverboat at blackjack.")
    parser.add_argument("--save", type=Path, default=Path("riverboat.json"), help="the save file")
    parser.add_argument("--seed", help="with no save to carry on, deal the same run every time")
    options = parser.parse_args()

    try:
        game, remarks = resume(options.save)
    except OSError as error:
        parser.error(f"{error}: name another file with --save")
    game = game or Game(start(options.seed or secrets.token_hex()))
    print(*remarks, game.obey("help"), sep="\n")
    with suppress(EOFError, KeyboardInterrupt):
        while (command := input("> ")).strip().lower() != "quit":
            before = game.run
            print(game.obey(command))
            try:
                if game.run is not before:
                    save(game, options.save)
            except OSError as error:
                print(f"That move was not saved: {error}")


if __name__ == "__main__":
    main()
