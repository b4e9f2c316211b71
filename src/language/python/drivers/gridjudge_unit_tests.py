"""Runs one test of a file for each request, or lists them.

The arguments are the runner, whether the teacher has a conftest.py, the
solution's main file, the tests' file, and perhaps a file for the list. See
language/unit_tests.rs for the requests.
"""
from __future__ import annotations

import ast
import doctest
import importlib
import importlib.util
import os
import sys
import unittest
from importlib.machinery import SourceFileLoader
from typing import Any, Iterator

import gridjudge_loading as loading
from gridjudge_requests import (
    home,
    on_one_line,
    requests,
    say,
    say_raised,
    send,
)

RUNNER, CONFTEST, MAIN, FILE, *LISTING = sys.argv[1:]
SKIPPED: str = "the test was skipped"


class Failure(Exception):
    """A test has failed with no exception of its own."""


class PatientModules(loading.OwnModules):
    """A test may be about what a module does as it is imported. So its own
    program is left out only if that waits for input, which nobody gives."""

    def exec_module(self, module: Any) -> None:
        path, blank = module.__spec__.origin, dict(vars(module))
        try:
            SourceFileLoader(module.__name__, path).exec_module(module)
        except (EOFError, OSError) as error:
            if isinstance(error, OSError) and "stdin" not in str(error):
                raise
            vars(module).clear()
            vars(module).update(blank)
            loading.fill(module, path)


def module_of(path: str) -> Any:
    return importlib.import_module(path[:-3].replace("/", "."))


def module_of_tests() -> Any:
    """By its path, since an upload may have a package of that name."""
    spec: Any = importlib.util.spec_from_file_location(FILE[:-3], FILE)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def source() -> str:
    with open(FILE, encoding="utf-8") as file:
        return file.read()


class Pytest:
    """It is the plugin through which pytest reports."""

    def __init__(self) -> None:
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        self.pytest = importlib.import_module("pytest")
        self.found: list[tuple[str, bool]] = []
        self.errors: list[BaseException] = []
        self.has_passed = False

    def start(self, *arguments: str) -> None:
        # The teacher's conftest.py has taken the place of any other.
        own = [] if CONFTEST else ["--noconftest"]
        usual = ["-q", "-c", os.devnull, "--rootdir", home, "--tb=no"]
        usual += ["-p", "no:cacheprovider", "--capture=sys", *own]
        self.pytest.main([*usual, *arguments], plugins=[self])
        if self.errors:
            raise self.errors[0]

    def pytest_itemcollected(self, item: Any) -> None:
        marks = {mark.name for mark in item.iter_markers()}
        is_off = getattr(item.obj, "__unittest_skip__", False)
        is_off |= bool(marks & {"skip", "xfail"})
        self.found.append((item.nodeid.partition("::")[2], is_off))

    def pytest_exception_interact(self, call: Any) -> None:
        error = call.excinfo.value
        is_wrapped = type(error).__name__ == "CollectError"
        self.errors.append(is_wrapped and error.__cause__ or error)

    def pytest_runtest_logreport(self, report: Any) -> None:
        self.has_passed |= report.when == "call" and report.passed
        if report.skipped:
            self.errors.append(Failure(SKIPPED))

    def tests(self) -> list[tuple[str, bool]]:
        self.start("--collect-only", FILE)
        return self.found

    def run(self, name: str) -> None:
        self.start(f"{FILE}::{name}")
        if not self.has_passed:
            raise Failure("the test did not run to its end")


class Unittest(unittest.TestResult):
    def cases(self, suite: Any = None) -> Iterator[tuple[str, Any]]:
        if suite is None:
            loader = unittest.defaultTestLoader
            suite = loader.loadTestsFromModule(module_of_tests())
        for case in suite:
            if isinstance(case, unittest.TestSuite):
                yield from self.cases(case)
            else:
                yield "::".join(case.id().split(".")[-2:]), case

    def tests(self) -> list[tuple[str, bool]]:
        def is_off(case: Any) -> bool:
            method = getattr(case, case._testMethodName, None)
            marks = ["__unittest_skip__", "__unittest_expecting_failure__"]
            return any(hasattr(it, mark) and getattr(it, mark)
                       for it in (case, method) for mark in marks)

        return [(name, is_off(case)) for name, case in self.cases()]

    def addError(self, _: Any, error: Any) -> None:
        self.raised.append(error[1])

    def addFailure(self, test: Any, error: Any) -> None:
        self.addError(test, error)

    def addSubTest(self, _: Any, __: Any, error: Any) -> None:
        self.raised += [error[1]] if error else []

    def addSkip(self, _: Any, __: str) -> None:
        self.raised.append(Failure(SKIPPED))

    def run(self, name: str) -> None:
        self.raised: list[BaseException] = []
        unittest.TestSuite([dict(self.cases())[name]]).run(self)
        if self.raised or self.testsRun != 1:
            raise self.raised[0] if self.raised else Failure(SKIPPED)


class Doctest(doctest.DocTestRunner):
    """A docstring is one test. In a text, each example with an answer is."""

    def parts(self) -> dict[str, list[doctest.Example]]:
        examples = doctest.DocTestParser().get_examples
        if not FILE.endswith(".py"):
            every = examples(source())
            return {
                f"line {it.lineno + 1}": every[:at + 1]
                for at, it in enumerate(every) if it.want
            }
        found = {}
        pending: list[tuple[str, Any]] = [("", ast.parse(source()))]
        for name, node in pending:
            found[name.lstrip(".") or "module"] = examples(
                ast.get_docstring(node) or "")
            pending += [(f"{name}.{it.name}", it) for it in node.body
                        if isinstance(it, (ast.FunctionDef, ast.ClassDef))]
        return {name: own for name, own in found.items() if own}

    def tests(self) -> list[tuple[str, bool]]:
        return [(name, bool(own[-1].options.get(doctest.SKIP)))
                for name, own in self.parts().items()]

    def report_failure(self, _: Any, test: Any, example: Any, got: str) -> None:
        wanted = example.want.strip() or "nothing"
        self.fail(test, example, f"gave {got.strip() or 'nothing'}", wanted)

    def report_unexpected_exception(
        self, _: Any, test: Any, example: Any, error: Any
    ) -> None:
        what = f"raised {error[0].__name__} ({error[1]})"
        self.fail(test, example, what, example.want.strip() or "no exception")

    def fail(self, test: Any, example: Any, what: str, wanted: str) -> None:
        # An earlier example in a text is a test of its own.
        if FILE.endswith(".py") or example is test.examples[-1]:
            self.failed.append(
                f"{example.source.strip()} {what}, where {wanted} is expected")

    def run(self, name: str) -> None:  # type: ignore[override]
        self.failed: list[str] = []
        examples = self.parts()[name]
        names = dict(vars(module_of(MAIN)))
        if FILE.endswith(".py"):
            exec(compile(imports_and_helpers(), FILE, "exec"), names)
        test = doctest.DocTest(examples, names, name, FILE, 0, None)
        super().run(test, out=len)
        if self.failed:
            raise Failure(self.failed[0])


def imports_and_helpers() -> Any:
    """A definition that is only its docstring stands for the student's."""
    tree = ast.parse(source())

    def is_hollow(node: Any) -> bool:
        is_definition = isinstance(node, (ast.FunctionDef, ast.ClassDef))
        return is_definition and all(
            is_hollow(it) or isinstance(it, ast.Pass)
            or isinstance(getattr(it, "value", None), ast.Constant)
            and isinstance(it, ast.Expr)
            for it in node.body
        )

    tree.body = [node for node in tree.body if not is_hollow(node)]
    return tree


def imported() -> list[str]:
    if FILE.endswith(".py"):
        trees = [ast.parse(source())]
    else:
        examples = doctest.DocTestParser().get_examples(source())
        trees = [ast.parse(example.source) for example in examples]
    names = []
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return list(dict.fromkeys(names))


def survey(runner: Any) -> Iterator[str]:
    """What no installed module answers to is the student's to write."""
    try:
        for name in imported():
            is_there = importlib.util.find_spec(name.partition(".")[0])
            yield f"imports: {name}" if is_there else f"lacks: {name}"
            if not is_there and not MAIN:
                mock = importlib.import_module("unittest.mock")
                sys.modules[name] = mock.MagicMock(__all__=[])
        for name, is_off in runner.tests():
            yield f"skips: {name}" if is_off else f"test: {name}"
    except BaseException as error:
        yield on_one_line(f"error: {type(error).__name__}: {error}")


def complaint(error: BaseException) -> str:
    """The first lines of what it says, less any table of differences."""
    lines = [line.strip() for line in str(error).splitlines()]
    table = ("- ", "+ ", "? ", "Use -v")
    kept = [it.replace("+  where", "where") for it in lines if it.strip("?^-+")]
    return "; ".join([it for it in kept if not it.startswith(table)][:3])


def answer(runner: Any, token: str, name: str) -> None:
    """In a process of its own, so that no test sees what another has left."""
    say(">")
    send()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        runner.run(name)
        say("=", token)
    except BaseException as error:
        say_raised(error, complaint(error), FILE)
    say(".")
    send()
    os._exit(0)


def main() -> None:
    runner = {"pytest": Pytest, "unittest": Unittest, "doctest": Doctest}[
        RUNNER]()
    sys.path[:1] = [home]
    sys.meta_path.insert(0, PatientModules(home, FILE[:-3], "conftest"))
    # A file may end by running its own tests.
    vars(unittest)["main"] = lambda *_, **__: None
    if LISTING:
        with open(LISTING[0], "w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in survey(runner))
        return
    sys.argv[:] = [FILE]
    for _, _, (token, name) in requests():
        if os.fork() == 0:
            answer(runner, token, name)
        _, ending = os.wait()
        if ending:
            os._exit(1)


main()
