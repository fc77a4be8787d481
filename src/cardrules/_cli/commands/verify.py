"""``cardrules verify``: checking a folder of records against a commitment."""

import re
from pathlib import Path

import click

from cardrules import InvalidRecord, Record, fair
from cardrules._captions import payments
from cardrules._cli.common import files
from cardrules._cli.common.options import find_any_rules
from cardrules._values.wording import counted, printable

_JSON_KEY = re.compile(rb'[{,]\s*"[\w\\]+"\s*:')


@click.command("verify")
@click.argument("folder", type=files.FOLDER)
@click.option("--commitment", required=True, metavar="HEX", help="As published before play.")
@click.option("--server-seed", required=True, metavar="SEED", help="As revealed after play.")
@click.option(
    "--client-seed",
    "client_seeds",
    metavar="SEED",
    multiple=True,
    help="A player's seed. Repeat it for each, in the agreed order.",
)
@click.option("--rules", "source", metavar="RULES", help="The rules that the host announced.")
@click.option("--rounds", type=click.IntRange(1), metavar="N", help="How many rounds were played.")
def verify_command(
    folder: Path,
    commitment: str,
    server_seed: str,
    client_seeds: tuple[str, ...],
    source: str | None,
    rounds: int | None,
) -> None:
    """Check that the records in FOLDER were dealt from the seed that the host committed to."""
    announced = None if source is None else find_any_rules(source)
    records = _records_in(folder)
    names = [path.name for path in records]
    try:
        count = fair.verify(
            records.values(),
            commitment=commitment,
            server_seed=server_seed,
            client_seeds=client_seeds,
            rules=announced,
            rounds=rounds,
        )
    except InvalidRecord as fault:
        raise click.ClickException(printable(f"{fault}{_files_at(fault, names)}")) from None
    game = next(iter(records.values())).rules.name
    click.echo(printable(f"Verified {counted(count, 'round')} of {game}."))
    paid = payments(
        result for it in records.values() if isinstance(it, Record) for result in it.results
    )
    checked = "wager's result" if paid else "result"
    click.echo(f"Every card follows from the seeds, and every {checked} from the rules.")
    if paid:
        click.echo("These payments are the host's own, and the shuffle does not vouch for them:")
    for payment in sorted(paid):
        click.echo(printable(f"  {payment.player}: {payment.name} {payment.words()} in all"))
    if rounds is None:
        click.echo(printable(f"The last is {names[-1]}. Give --rounds to check that none follow."))
    if announced is None:
        click.echo("The rules are the records' own. Give --rules to hold them to those announced.")
    if not client_seeds:
        click.echo("No player gave a seed, so the host could have chosen the cards.")


def _records_in(folder: Path) -> dict[Path, files.AnyRecord]:
    """The records in the order of play. Any file that may once have been a record must be one."""
    if not folder.exists():
        raise files.FileTrouble("verify", folder, "there is no such folder")
    found = {path: _record_in(path) for path in sorted(folder.iterdir()) if not _is_hidden(path)}
    records = {path: record for path, record in found.items() if record}
    suffixes = {path.suffix.lower() for path in records}
    for path in (path for path in found if path not in records):
        if _is_json(path) or (path.suffix.lower() in suffixes and not path.is_dir()):
            raise _unsound(path, "it is named like a record, and is not one")
        click.echo(printable(f"Skipped {path.name}: it is not a round's record."), err=True)
    if not records:
        raise files.FileTrouble("verify", folder, "it holds no records: name the folder that does")
    return dict(sorted(records.items(), key=lambda item: item[1].step))


def _is_json(path: Path) -> bool:
    return path.name.lower().endswith(".json")


def _is_hidden(path: Path) -> bool:
    """Whether it is a file such as a lock, or the "._1.json" that macOS adds to an archive."""
    return path.name.startswith("._" if _is_json(path) else ".")


def _record_in(path: Path) -> files.AnyRecord | None:
    """The file's record, or ``None`` if it holds no JSON. Any other JSON fails the check."""
    if not path.is_file():
        return None
    content = files.read_bytes(path)
    try:
        record: files.AnyRecord = files.load_either(content, Record)
    except InvalidRecord as error:
        if not _JSON_KEY.search(content.replace(b"\0", b"")):  # UTF-16 pads ASCII with zeros.
            return None
        if error.code in ("wrong_kind", "not_a_save"):
            raise _unsound(path, "it holds other JSON than a round's record") from None
        raise files.FileTrouble("verify", path, error) from None
    return record


def _unsound(path: Path, cause: str) -> files.FileTrouble:
    way_out = "get an unchanged copy or, if it never was a record, move it out of the folder"
    return files.FileTrouble("verify", path, f"{cause}: {way_out}")


def _files_at(fault: InvalidRecord, names: list[str]) -> str:
    if (number := fault.details["round"]) is None:
        return ""
    after = f", after {names[number - 2]}" if number > 1 else ""
    return f" ({names[number - 1]}{after})"
