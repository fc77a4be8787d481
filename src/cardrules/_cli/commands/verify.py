"""``cardrules verify``: a folder of records, against a commitment."""

import re
from pathlib import Path

import click
from attrs import asdict

from cardrules import InvalidRecord, Record, TableRules, fair, loads
from cardrules._cli.common import files
from cardrules._cli.common.options import find_rules
from cardrules._values.wording import counted, listed, printable

# They tell a damaged record, which must stop the check, from a stray file.
_SIGNS_OF_A_RECORD = re.compile(rb'"cardrules"\s*:\s*"record"|"void"\s*:')


@click.command("verify")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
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
def verify_command(
    folder: Path,
    commitment: str,
    server_seed: str,
    client_seeds: tuple[str, ...],
    source: str | None,
) -> None:
    """Check that the records in FOLDER were dealt from the seed that the host committed to."""
    announced = None if source is None else find_rules(source)
    paths, records = _rounds_in(folder)
    try:
        count = fair.verify(
            records, commitment=commitment, server_seed=server_seed, client_seeds=client_seeds
        )
    except InvalidRecord as fault:
        raise click.ClickException(printable(f"{fault}{_files_of(fault, paths)}")) from None
    rules = records[0].rules
    if announced is not None:
        _check_rules(rules, announced)
    click.echo(printable(f"Verified {counted(count, 'round')} of {rules.name}."))
    click.echo("Every card follows from the seeds, and every result from the rules.")
    click.echo(printable(f"The last is {paths[-1].name}. Check that it is the last one played."))
    if announced is None:
        click.echo("The rules are the records' own. Give --rules to hold them to those announced.")
    if not client_seeds:
        click.echo("No player gave a seed, so the host could have chosen the cards.")


def _rounds_in(folder: Path) -> tuple[list[Path], list[Record]]:
    """The records in the order of play, which their steps give whatever the files are called."""
    found = {}
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue  # Such as a game's lock, and a record that it has not yet kept.
        if record := _record_in(path):
            found[path] = record
        else:
            click.echo(printable(f"Skipped {path.name}: it is not a round's record."), err=True)
    if not found:
        raise files.FileTrouble("verify", folder, "it holds no records: name the folder that does")
    paths = sorted(found, key=lambda path: found[path].step)
    return paths, [found[path] for path in paths]


def _record_in(path: Path) -> Record | None:
    if not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            content = file.read(files.MAX_FILE_BYTES)  # Cut here, it is still too large to load.
        return loads(content, Record)
    except OSError as error:
        raise files.FileTrouble("read", path, error) from None
    except InvalidRecord as error:
        as_ascii = content.replace(b"\0", b"")  # Even if it is UTF-16
        if error.code == "wrong_kind" or not _SIGNS_OF_A_RECORD.search(as_ascii):
            return None
        changed = "it holds a record that was changed or added to: use an unchanged copy"
        cause = changed if error.code == "not_a_save" else error
        raise files.FileTrouble("read", path, cause) from None


def _files_of(fault: InvalidRecord, paths: list[Path]) -> str:
    if (number := fault.details["round"]) is None:
        return ""
    after = f", after {paths[number - 2].name}" if number > 1 else ""
    return f" ({paths[number - 1].name}{after})"


def _check_rules(played: TableRules, announced: TableRules) -> None:
    if played != announced:
        one, other = asdict(played, recurse=False), asdict(announced, recurse=False)
        changed = listed((name for name in one if one[name] != other[name]), "and")
        raise click.ClickException(f"the records' rules differ from those announced in {changed}")
