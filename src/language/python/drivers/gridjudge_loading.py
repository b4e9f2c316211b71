"""Loads a solution's definitions, and leaves out its own program and trials."""
from __future__ import annotations

import _ast
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Iterator

TALKING: frozenset[str] = frozenset(
    ["print", "input", "stdin", "exit", "quit", "_exit", "mainloop"]
)
DEFINITIONS: tuple[Any, ...] = (
    _ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef
)
IMPORTS: tuple[type, ...] = (_ast.Import, _ast.ImportFrom)

# The functions, methods and classes that the tests call.
tested: set[str] = set()
# Of each file, the statements that are run.
compiled: dict[str, list[CodeType]] = {}
loaded: list[str] = []


def walk(node: Any) -> Iterator[Any]:
    yield node
    for field in node._fields:
        value = getattr(node, field, None)
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, _ast.AST):
                yield from walk(part)


def names_in(code: CodeType) -> set[str]:
    """Its globals and attributes, but no local variable."""
    inner = [names_in(it) for it in code.co_consts if type(it) is type(code)]
    return set(code.co_names).union(*inner)


def spread(names: set[str], uses: dict[str, set[str]]) -> set[str]:
    """The names, and each function that comes to one of them."""
    while True:
        more = {name for name, used in uses.items() if used & names} - names
        if not more:
            return names
        names = names | more


def overwrites_what_it_tries(node: Any) -> bool:
    """As `area = area(3)` does, and `area = cached(area)` does not."""
    targets = {getattr(it, "id", "") for it in getattr(node, "targets", [])}
    called = {getattr(it.func, "id", "")
              for it in walk(node) if isinstance(it, _ast.Call)}
    return bool(targets & called & tested)


def kept(statements: list[tuple[Any, CodeType]]) -> list[CodeType]:
    """A statement that talks, or tries what is tested, is left out. One that
    makes a table for the functions is not."""
    uses = {
        node.name: names_in(code)
        for node, code in statements
        if isinstance(node, DEFINITIONS)
    }
    talking = spread(set(TALKING), uses)
    trying = spread(set(tested), uses)
    parts = {code: list(walk(node)) for node, code in statements
             if not isinstance(node, DEFINITIONS + IMPORTS)}
    variables = {
        part.id
        for nodes in parts.values() for part in nodes
        if isinstance(part, _ast.Name) and isinstance(part.ctx, _ast.Store)
    }
    needed = variables & set(tested).union(
        *(used for name, used in uses.items() if name not in talking - trying)
    )

    def is_kept(code: CodeType) -> bool:
        names, nodes = names_in(code), parts.get(code, [])
        if not any(isinstance(part, _ast.Call) for part in nodes):
            return True
        if any(isinstance(part, DEFINITIONS + IMPORTS) for part in nodes):
            is_a_loop = isinstance(nodes[0], _ast.While)
            return not (is_a_loop and names & talking)
        if overwrites_what_it_tries(nodes[0]):
            return False
        is_a_trial = isinstance(nodes[0], _ast.Expr) and bool(names & trying)
        if names & needed and not is_a_trial:
            return not names & TALKING
        return not names & (talking | trying)

    # What a table is made from is needed too.
    for _, code in reversed(statements):
        if code in parts and names_in(code) & needed and is_kept(code):
            needed |= names_in(code) & variables
    return [code for _, code in statements if is_kept(code)]


def compile_parts(path: str) -> list[CodeType]:
    with open(path, "rb") as file:
        tree: Any = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST, True)
    nodes = list(tree.body)
    future = [it for it in nodes if getattr(it, "module", "") == "__future__"]
    statements = []
    for node in nodes:
        tree.body = [node] if node in future else [*future, node]
        statements.append((node, compile(tree, path, "exec", 0, True)))
    return kept(statements)


def fill(module: Any, path: str) -> None:
    if path not in compiled:
        compiled[path] = compile_parts(path)
    loaded.append(module.__name__)
    for code in compiled[path]:
        try:
            exec(code, vars(module))
        except BaseException as error:
            # A function that needs what is missing will fail for it.
            if isinstance(error, (ImportError, OSError)):
                os.write(2, f"{type(error).__name__}: {error}\n".encode())


def load(path: str) -> Any:
    name = path[:-3].replace("/", ".")
    if name in loaded:
        return sys.modules[name]
    module = type(sys)(name + "_" * (name in sys.modules))
    module.__file__ = os.path.abspath(path)
    module.__package__ = name.rpartition(".")[0]
    sys.modules[module.__name__] = module
    fill(module, module.__file__)
    return module


def unload() -> None:
    while loaded:
        sys.modules.pop(loaded.pop(), None)


class OwnModules:
    """Has the solution's other modules loaded in the same way."""

    def __init__(self, home: str, *others: str) -> None:
        self.home, self.others = home, others

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        for finder in [it for it in sys.meta_path if it is not self]:
            spec = finder.find_spec(name, path, target)
            if spec:
                origin = os.path.abspath(spec.origin or "")
                is_own = origin.startswith(self.home) and origin.endswith(".py")
                if is_own and name not in self.others:
                    spec.loader = self  # type: ignore[assignment]
                return spec
        return None

    def create_module(self, _: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        fill(module, module.__spec__.origin)
