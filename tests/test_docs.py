"""The manual's examples run as printed, its links work, and it leaves no code or event out."""

import ast
import doctest
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest
from attrs import fields_dict

import cardrules
from cardrules import CardRulesError, Reason, Result, events

ROOT = Path(__file__).parents[1]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in [
        ROOT / "README.md",
        *sorted(ROOT.glob("docs/*.md")),
        *sorted(ROOT.glob("docs/reference/*.md")),
    ]
}
PYCON_BLOCK = re.compile(r"^ *```pycon\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
CODE_BLOCK = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
BUILT = {"_generated", "_build"}  # Folders that exist only after Sphinx has run.
ERRORS = [error.__name__ for error in (CardRulesError, *CardRulesError.__subclasses__())]


def examples_in(text):
    for block in PYCON_BLOCK.finditer(text):
        for example in doctest.DocTestParser().get_examples(block[1]):
            example.lineno += text.count("\n", 0, block.start(1))
            yield example


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if ">>> " in text])
def test_the_examples_run_as_printed(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = list(examples_in(PAGES[page]))
    prompts = re.findall(r"^ *>>> [^#]", PAGES[page], re.MULTILINE)
    assert len(examples) == len(prompts), "an example lies outside a pycon block"

    report = []
    runner = doctest.DocTestRunner(
        verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
    test = doctest.DocTest(examples, {"__name__": "__main__"}, page, page, 0, None)
    assert not runner.run(test, out=report.append).failed, "".join(report)


def code_takers(nodes):
    """Each callable that takes an error code, with the place of that argument."""
    takers = dict.fromkeys([*ERRORS, "Objection"], 0)
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            parameters = [ast.unparse(parameter) for parameter in node.args.args]
            if "code: str" in parameters:
                takers[node.name] = parameters.index("code: str")
    return takers


def codes_in(nodes):
    """The codes that errors are built with: given in place, or by way of a name ``code``."""
    takers = code_takers(nodes)
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name(id=name), args=[_, *_]) if name in takers:
                for argument in node.args[takers[name] :][:1]:
                    yield from literals(argument)
            case (
                ast.keyword(arg="code")
                | ast.Assign(targets=[ast.Name(id="code")])
                | ast.Assign(targets=[ast.Tuple(elts=[ast.Name(id="code"), *_])])
            ):
                yield from literals(node.value)


def literals(node):
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.IfExp():
            yield from literals(node.body)
            yield from literals(node.orelse)
        case ast.BoolOp():
            yield from literals(node.values[-1])
        case ast.Tuple(elts=[code, *_]):
            yield from literals(code)


def test_every_error_code_is_documented():
    sources = Path(cardrules.__file__).parent.rglob("*.py")
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))]
    codes = set(codes_in(nodes))
    assert {"invalid_card", "contradictory_rules", "not_a_pair", "wrong_turn_kind"} <= codes
    manual = "".join(PAGES.values())
    missing = sorted(code for code in codes if f"`{code}`" not in manual)
    assert not missing, f"no page lists {', '.join(missing)}"


def table_under(heading):
    """The names in backticks in each cell of the table whose first column has this heading."""
    table = PAGES["docs/reference/events.md"].split(f"\n| {heading} |")[1].split("\n\n")[0]
    rows = [line.split("|")[1:-1] for line in table.splitlines()[2:]]
    return [[re.findall(r"`(\w+)`", cell) for cell in row] for row in rows]


def test_every_event_is_documented_with_its_fields():
    documented = {name: fields for [name], fields, _ in table_under("Event")}
    assert documented == {event.__name__: [*fields_dict(event)] for event in get_args(events.Event)}


@pytest.mark.parametrize(
    ("heading", "names"), [("Fields", fields_dict(Result)), ("Reason", Reason)]
)
def test_a_results_fields_and_reasons_are_documented(heading, names):
    assert sorted(name for first, _ in table_under(heading) for name in first) == sorted(names)


def anchors_in(page):
    """The anchors that GitHub gives to a page's headings."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", CODE_BLOCK.sub("", page), re.MULTILINE):
        words = re.sub(r"\]\(.*?\)", "", heading).strip().lower()
        anchor = re.sub(r"[^\w -]", "", words).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def dead_links(page):
    prose = re.sub(r"`[^`]*`", "", CODE_BLOCK.sub("", page.read_text(encoding="utf-8")))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        is_in_repository = target.exists() and not BUILT & {*target.parts}
        if not is_in_repository or (anchor and anchor not in anchors_in(target.read_text("utf-8"))):
            yield link


@pytest.mark.parametrize("page", PAGES)
def test_every_link_works_without_sphinx(page):
    assert [*dead_links(ROOT / page)] == []


def test_the_check_of_links_finds_a_missing_file_or_heading(tmp_path):
    page = tmp_path / "page.md"
    links = "#a-b-c", "page.md#a-b-c", "https://example.org", "gone.md", "#comment"
    page.write_text("# A `b`, c\n```\n# comment\n```\n" + " ".join(f"[x]({to})" for to in links))
    assert [*dead_links(page)] == ["gone.md", "#comment"]


def test_every_file_that_the_architecture_page_names_exists():
    source = Path(cardrules.__file__).parent
    paths = {
        f"/{path.relative_to(ROOT).as_posix()}"
        for part in ("tests", "tools", "docs")
        for path in (ROOT / part).rglob("*.py")
    }
    paths |= {f"/{path.relative_to(source).as_posix()}" for path in source.rglob("*.*")}
    named = re.findall(r"`([\w/]+\.py|[\w/]+/)`", PAGES["docs/architecture.md"])
    missing = [name for name in named if not any(f"/{name}" in path for path in paths)]
    assert set(missing) <= {"src/cardrules/"}
