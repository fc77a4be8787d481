"""The manual's examples run as printed, and it leaves no error code out."""

import ast
import doctest
import re
from pathlib import Path

import pytest

import cardrules
from cardrules import CardRulesError, Reason, events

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


def test_every_event_and_reason_is_documented():
    names = [*events.__all__, *Reason]
    assert [name for name in names if f"`{name}`" not in PAGES["docs/embedding.md"]] == []
