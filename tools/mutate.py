"""Mutation testing of the judging layer and the engine. Needs ``fork``, so Linux or macOS.

    pip install "mutmut==3.10.*"
    nice python tools/mutate.py WORK_FOLDER [--only _judging/facts] [--every 10] [--seconds 0.3]

The mutations are mutmut's, less those that only reword a message. Its runner is not used: it leaves
out properties and cached functions, and our caches hide from it which tests reach a function. Here
each mutant replaces one function's code in a forked process, on a copy of the project, and meets
the tests that run its line. Killed mutants are remembered in the work folder, so a second run tries
only the survivors. They are listed in ``survivors.txt`` there.
"""

import argparse
import gc
import importlib
import inspect
import os
import resource
import shutil
import signal
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import coverage
import libcst as cst
import pytest
from _pytest.runner import runtestprotocol
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

PROJECT = Path(__file__).resolve().parent.parent
LAYERS = ("_judging", "_engine")
TESTS = ("tests/values", "tests/rules", "tests/shoe", "tests/engine", "tests/saving")
SLOW_TESTS = "test_counting_ or test_importing_ or test_the_games_reach_ or test_the_largest_"
MEMORY_LIMIT = 2**31
SURVIVED = 255


class Mutant(NamedTuple):
    path: Path
    owner: tuple[str, ...]
    """The function's name, after its class's if it has one."""
    function: cst.FunctionDef
    before: cst.CSTNode
    after: cst.CSTNode
    lines: range
    function_lines: range
    name: str


def code_of(node):
    return " ".join(cst.Module([]).code_for_node(node).split())


def functions_in(node, owner=()):
    for statement in node.body:
        if isinstance(statement, cst.ClassDef):
            yield from functions_in(statement.body, (statement.name.value,))
        elif isinstance(statement, cst.FunctionDef):
            yield (*owner, statement.name.value), statement


def nodes_in(node):
    if not isinstance(node, cst.Annotation | cst.Decorator):
        yield node
        for child in node.children:
            yield from nodes_in(child)


def mutations_of(node):
    if isinstance(node, cst.BaseString) and " " in code_of(node):
        return
    for node_type, kind, operator in mutation_operators:
        if isinstance(node, node_type) and kind not in ("string.lower", "string.upper"):
            yield from operator(node)


def mutants_in(path):
    source = path.read_text()
    wrapper, text = MetadataWrapper(cst.parse_module(source)), source.splitlines()
    places, seen = wrapper.resolve(PositionProvider), Counter()

    def lines_of(node):
        return range(places[node].start.line, places[node].end.line + 1)

    for owner, function in functions_in(wrapper.module):
        for node in nodes_in(function):
            for after in mutations_of(node):
                lines = lines_of(node)
                name = (
                    f"{path.parent.name}/{path.name} {'.'.join(owner)}"
                    f" | {text[lines[0] - 1].strip()} | {code_of(node)} => {code_of(after)}"
                )
                seen[name] += 1
                name += f" #{seen[name]}"
                yield Mutant(path, owner, function, node, after, lines, lines_of(function), name)


def install(mutant):
    """Give the live function the mutant's code, so that every reference to it is affected."""
    target = module = importlib.import_module(
        f"cardrules.{mutant.path.parent.name}.{mutant.path.stem}"
    )
    for name in mutant.owner:
        target = vars(target)[name]
    target = inspect.unwrap(getattr(target, "fget", None) or getattr(target, "func", target))
    mutated = mutant.function.deep_replace(mutant.before, mutant.after).with_changes(decorators=())
    # Only a function that is compiled inside a class can call super().
    holder, made = cst.ClassDef(cst.Name("Holder"), cst.IndentedBlock([mutated])), {}
    exec(cst.Module([holder]).code, vars(module), made)
    function = inspect.unwrap(vars(made["Holder"])[mutant.owner[-1]])
    for part in ("__code__", "__defaults__", "__kwdefaults__"):
        setattr(target, part, getattr(function, part))


def caches():
    modules = [module for name, module in sys.modules.items() if name.startswith("cardrules")]
    return {value for m in modules for value in vars(m).values() if hasattr(value, "cache_clear")}


def passes(test):
    return not any(report.failed for report in runtestprotocol(test, log=False))


class Runner:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, mutants, killed_file, seconds):
        self.mutants, self.killed_file, self.seconds = mutants, killed_file, seconds
        self.tests_by_line = defaultdict(set)
        self.durations = {}
        self.survivors = None

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("the tests cannot be collected")
        self.trace(session.items)
        gc.freeze()
        self.survivors, kills = [], defaultdict(Counter)
        for mutant in self.mutants:
            # A test that killed a neighbour is the likeliest to kill this one.
            near, far = kills[mutant.path, mutant.owner], kills[mutant.path]
            tests = sorted(
                self.reaching(mutant), key=lambda t: (-near[t], -far[t], self.durations[t])
            )
            killed, killer = self.attempt(mutant, tests)
            if killed:
                near[killer] += 1
                far[killer] += 1
                print(mutant.name, file=self.killed_file, flush=True)
            else:
                self.survivors.append(mutant)
                print("survived:" if tests else "not reached:", mutant.name, flush=True)
        return True

    def trace(self, tests):
        """Run each test unmutated and with empty caches, and note the lines that it runs."""
        paths = {str(mutant.path) for mutant in self.mutants}
        tracer, all_caches = coverage.Coverage(data_file=None, include=list(paths)), caches()
        with tracer.collect():
            for number, test in enumerate(tests):
                tracer.switch_context(str(number))
                start = time.process_time()
                if not passes(test):
                    pytest.exit(f"{test.nodeid} fails without a mutant")
                self.durations[test] = time.process_time() - start
                for cache in all_caches:
                    cache.cache_clear()
        for path in paths:
            for line, numbers in tracer.get_data().contexts_by_lineno(path).items():
                self.tests_by_line[path, line] = {tests[int(n)] for n in numbers if n}

    def reaching(self, mutant):
        for lines in (mutant.lines, mutant.function_lines):
            if tests := set().union(*(self.tests_by_line[str(mutant.path), n] for n in lines)):
                return tests
        return set()

    def attempt(self, mutant, tests):
        """Whether a test fails or hangs on the mutant, and which, if it is among the first."""
        if not tests:
            return False, None
        if (child := os.fork()) == 0:
            try:
                os._exit(self.first_failure(mutant, tests))
            finally:
                os.abort()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == -signal.SIGABRT:
            pytest.exit(f"cannot run the mutant {mutant.name}")
        return status != SURVIVED, tests[status] if 0 <= status < SURVIVED - 1 else None

    def first_failure(self, mutant, tests):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
        install(mutant)
        for place, test in enumerate(tests):
            signal.setitimer(signal.ITIMER_PROF, 1 + 5 * self.durations[test])
            if not passes(test):
                return min(place, SURVIVED - 1)
            if time.process_time() > self.seconds:
                break
        return SURVIVED


def main():
    parser = argparse.ArgumentParser(description="Mutation testing of judging and the engine.")
    parser.add_argument("folder", type=Path, help="for the copy and the results")
    parser.add_argument("--only", default="", help="only mutants whose name holds this text")
    parser.add_argument("--every", type=int, default=1, help="only one mutant in so many")
    parser.add_argument("--seconds", type=float, default=600, help="of tests for each mutant")
    parser.add_argument("-k", default="test", help="only these tests, as in pytest")
    given = parser.parse_args()
    folder = given.folder.resolve()
    copy = folder / "mutation-copy"
    shutil.rmtree(copy, ignore_errors=True)
    for part in ("src", "tests", "docs", "examples"):
        shutil.copytree(PROJECT / part, copy / part)
    shutil.copy(PROJECT / "pyproject.toml", copy)
    os.chdir(copy)
    sys.path.insert(0, str(copy / "src"))

    paths = [p for layer in LAYERS for p in sorted(copy.glob(f"src/cardrules/{layer}/*.py"))]
    mutants = [m for path in paths for m in mutants_in(path) if given.only in m.name]
    mutants = mutants[:: given.every]
    with (folder / "killed.txt").open("a+") as killed_file:
        killed_file.seek(0)
        killed = set(killed_file.read().splitlines())
        runner = Runner([m for m in mutants if m.name not in killed], killed_file, given.seconds)
        print(f"{len(mutants)} mutants, {len(runner.mutants)} to try", flush=True)
        options = ["-qs", "--tb=no", "--assert=plain", "-k", f"({given.k}) and not ({SLOW_TESTS})"]
        if status := pytest.main([*options, *TESTS], plugins=[runner]):
            sys.exit(status)
    (folder / "survivors.txt").write_text("".join(f"{m.name}\n" for m in runner.survivors))
    print(f"{len(mutants) - len(runner.survivors)} of {len(mutants)} mutants killed")


if __name__ == "__main__":
    main()
