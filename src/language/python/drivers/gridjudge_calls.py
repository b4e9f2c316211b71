"""Runs the statements of each request on a fresh copy of the solution.

The arguments are the names that it must define, those of all that is called,
its data classes as `Point:x,y`, and its files.
"""
from __future__ import annotations

import _ast
import builtins
import io
import os
import sys

import gridjudge_loading as loading
import gridjudge_values as values
from gridjudge_requests import (
    home,
    on_one_line,
    requests,
    say,
    say_raised,
    send,
    use_screen,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STATEMENT: str = "<call>"
WATCH: str = "__watched__"
PLAIN: tuple[type, ...] = (int, float, str, bool, type(None))


class Keyboard(io.RawIOBase):
    """Gives a line at a time, so that it can count them."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = [f"{line}\n".encode() for line in lines]
        self.left = b""
        self.taken = 0
        self.has_run_out = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.left and self.lines:
            self.left = self.lines.pop(0)
            self.taken += 1
        self.has_run_out |= not self.left
        size = min(len(buffer), len(self.left))
        buffer[:size], self.left = self.left[:size], self.left[size:]
        return size

    def report(self) -> None:
        if self.taken:
            say("<", self.taken)
        if self.has_run_out:
            say("?")
        self.taken, self.has_run_out = 0, False


class Unfit(BaseException):
    """No function takes the call. It has the name, and where to look."""


def signature(name: str, function: Any) -> str:
    is_class = isinstance(function, type)
    inner = getattr(function, "__init__", None) if is_class else function
    code = getattr(inner, "__code__", None)
    names = code.co_varnames[:code.co_argcount] if code else ()
    shown = names[1:] if names[:1] == ("self",) or is_class else names
    if hasattr(function, "__self__") and shown == names:
        # It lacks `self`, which is often the whole mistake.
        return f"def {name}({', '.join(names)})"
    return f"{name}({', '.join(shown)})" if callable(function) else name


def say_unfit(name: str, found: dict[str, Any]) -> None:
    own = [(key, it) for key, it in found.items() if not key.startswith("__")]
    say("m", name, *(signature(*it) for it in own if callable(it[1])))


class Test:
    def __init__(self, modules: list[Any], library: dict[str, Any]) -> None:
        self.modules = modules
        self.variables: dict[str, Any] = {}
        self.names: dict[str, Any] = {"__builtins__": library}
        self.names[WATCH] = self.watched
        self.owner: Any = None

    def watched(self, function: Any, labels: Any, *arguments: Any) -> Any:
        """Makes the outermost call, and shows its arguments around it."""
        self.owner = getattr(function, "__self__", None)
        pairs = zip(labels, arguments)
        shown = [it for it in pairs if not isinstance(it[1], PLAIN)]
        for label, argument in shown:
            say("(", label, values.show(argument))
        send()
        try:
            return function(*arguments)
        except TypeError as error:
            trace = error.__traceback__
            is_own = getattr(function, "__module__", "") in loading.loaded
            if is_own and trace and not trace.tb_next:
                name = function.__name__
                raise Unfit(name, {name: function}) from None
            raise
        finally:
            for label, argument in shown:
                say(")", label, values.show(argument))

    def evaluate(self, node: Any) -> Any:
        is_plain = isinstance(node, _ast.Call) and not any(
            isinstance(it, _ast.Starred) for it in node.args)
        if is_plain:
            labels = tuple(
                getattr(argument, "id", f"argument {number}")
                for number, argument in enumerate(node.args, 1)
            )
            place: Any = {"lineno": 1, "col_offset": 0}
            constant: Any = labels
            node.args[:0] = [node.func, _ast.Constant(constant, **place)]
            node.func = _ast.Name(WATCH, _ast.Load(), **place)
        code = compile(_ast.Expression(node), STATEMENT, "eval", 0, True)
        return eval(code, self.names)

    def run(self, tree: Any) -> None:
        # A student's variable `list` must not hide Python's from a statement.
        library = self.names["__builtins__"]
        for module in reversed(self.modules):
            self.names.update(
                (name, value) for name, value in vars(module).items()
                if name[:2] != "__" and name not in self.variables
                and name not in library
            )
        node, self.owner = tree.body[0], None
        target = getattr(getattr(node, "targets", [None])[0], "id", None)
        if not target and not isinstance(node, _ast.Expr):
            send()
            exec(compile(tree, STATEMENT, "exec", 0, True), self.names)
            return
        is_shown = not target or isinstance(node.value, (_ast.Call, _ast.BinOp))
        if not isinstance(node.value, _ast.Call):
            send()
        result = self.evaluate(node.value)
        if target:
            self.names[target] = self.variables[target] = result
        elif values.is_iterator(result):
            say("=", values.show_yielded(result))
            return
        if is_shown:
            say("=", values.show(result, owner=self.owner))

    def explain(self, error: BaseException) -> None:
        """A name that the statement itself cannot find is a missing one."""
        trace = error.__traceback__
        while trace and trace.tb_next:
            trace = trace.tb_next
        is_here = trace and trace.tb_frame.f_code.co_filename == STATEMENT
        quoted = str(error).split("'")
        if isinstance(error, Unfit):
            say_unfit(*error.args)
        elif is_here and isinstance(error, NameError):
            say_unfit(quoted[1], self.names)
        elif is_here and isinstance(error, AttributeError) and quoted[3:]:
            kind = self.names.get(quoted[1], object)
            say_unfit(quoted[3], dict(getattr(kind, "__dict__", {})))
        else:
            say_raised(error, error)


def answer(test: Test, statements: list[str], keyboard: Keyboard) -> None:
    for statement in statements:
        try:
            tree: Any = compile(
                statement, STATEMENT, "exec", _ast.PyCF_ONLY_AST, True)
        except (SyntaxError, ValueError) as error:
            say("x", on_one_line(f"`{statement}` is not Python: {error}"))
            return
        say(">")
        screen, failure = sys.stdout, None
        try:
            test.run(tree)
        except SystemExit:
            screen.flush()
            send()
            os._exit(0)
        except BaseException as error:
            failure = error
            test.explain(error)
        if not screen.closed:
            screen.flush()
        keyboard.report()
        say(".")
        if failure and isinstance(tree.body[0], _ast.Assign):
            return


def main() -> None:
    wanted, called, data, *paths = sys.argv[1:]
    sys.argv[:] = paths[:1]
    loading.tested.update(wanted.split() + called.split())
    for entry in data.split():
        name, _, fields = entry.partition(":")
        values.data_classes[name] = fields.split(",") if fields else []
    # Python's own `sum` must not pass for one that a student has left out.
    library = dict(vars(builtins))
    for name in wanted.split():
        library.pop(name, None)
    folders = [os.path.dirname(os.path.abspath(path)) for path in paths]
    sys.path[:1] = [*folders, home]
    sys.meta_path.insert(0, loading.OwnModules(home, "gridjudge_probe"))
    getattr(sys, "set_int_max_str_digits", int)(0)
    depth = sys.getrecursionlimit()
    for probes, lines, statements in requests():
        probe = __import__("gridjudge_probe") if probes else None
        if probe:
            probe.begin(probes)
        if "gridjudge_pinned" in sys.modules:
            sys.modules["gridjudge_pinned"].start_again()
        keyboard = Keyboard([])
        sys.stdin = io.TextIOWrapper(io.BufferedReader(keyboard), "utf-8")
        sys.setrecursionlimit(depth)
        use_screen()
        modules = [loading.load(path) for path in paths]
        sys.stdout.flush()
        keyboard.__init__(lines)  # type: ignore[misc]
        answer(Test(modules, library), statements, keyboard)
        loading.unload()
        if probe:
            probe.report()


main()
