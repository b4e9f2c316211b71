"""Imported by a copy of the reference, which it then runs once for each input.

See reference/probe.
"""
from __future__ import annotations

import builtins
import gc
import io
import os
import sys
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NoReturn

FIRST_PAIRS: int = 6
MOST_CALLERS: int = 2

is_serving: bool = False
mutant: int = -1
most_steps: int = 0
steps: int = 0
counts: dict[int, int] = {}
pairs: dict[int, list[tuple[float, float]]] = {}
outcomes: set[tuple[int, int]] = set()
home: str = os.getcwd()
open_file: Any = open


def tell(line: str) -> None:
    os.write(2, line.encode())


def take(size: int) -> bytes:
    taken = b""
    while len(taken) < size:
        taken += os.read(0, size - len(taken)) or os._exit(0)
    return taken


def ask() -> bytes:
    """Waits for a reply, which has its size in front."""
    tell("\x1e?\n")
    size = int(take(10))
    return take(size) if size >= 0 else os._exit(0)


def at(site: int) -> bool:
    global steps
    steps += 1
    if steps > most_steps:
        tell("\x1eh\n")
        os._exit(0)
    counts[site] = counts.get(site, 0) + 1
    return site == mutant


def compare(site: int, left: Any, right: Any) -> bool:
    """Keeps the first pairs, and the first that is less, equal and greater."""
    if type(left) is type(right) is str and len(left) == len(right) == 1:
        left, right = ord(left), ord(right)
    if type(left) in (int, float) and type(right) in (int, float):
        outcome = (site, (left > right) - (left < right))
        known = pairs.setdefault(site, [])
        if len(known) < FIRST_PAIRS or outcome not in outcomes:
            outcomes.add(outcome)
            known.append((left, right))
    return False


def is_own(path: str) -> bool:
    is_here = path.startswith(home) or not path.startswith(("/", "<"))
    return is_here and path != __file__


def column_of(frame: FrameType) -> int:
    """Since Python 3.11, a call moves to another instruction once it is hot."""
    positions = getattr(frame.f_code, "co_positions", None)
    if positions is None:
        return frame.f_lasti
    return next(islice(positions(), frame.f_lasti // 2, None))[3] or 0


def where() -> str:
    """The read and its callers. The call of serve() has moved each line."""
    frame: FrameType | None = sys._getframe()
    own: list[str] = []
    while frame and frame.f_code is not run.__code__:
        path = frame.f_code.co_filename
        if is_own(path):
            name = os.path.basename(path).replace(" ", "_")
            own.append(f"{frame.f_lineno - 1} {name} {column_of(frame)}")
        frame = frame.f_back
    read, *callers = dict.fromkeys(own or ["0 - 0"])
    outer = ",".join(callers[:MOST_CALLERS]).replace(" ", ":")
    return f"\x1er {read} {outer}\n"


def open_any(file: Any, *more: Any, **named: Any) -> Any:
    """The true standard input is for the server's requests."""
    is_input = file in (0, "/dev/stdin")
    return sys.stdin if is_input else open_file(file, *more, **named)


class Keyboard(io.RawIOBase):
    left: bytes = b""
    has_ended: bool = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.left and not self.has_ended:
            sys.stdout.flush()
            tell(where())
            self.left = ask()
            self.has_ended = not self.left
        size = min(len(buffer), len(self.left))
        buffer[:size], self.left = self.left[:size], self.left[size:]
        return size


def begin(settings: str) -> None:
    """A driver of calls, which is a server itself, calls this too."""
    global is_serving, mutant, most_steps, steps
    is_serving, steps = True, 0
    _, mutant, most_steps = map(int, settings.split())
    for known in (counts, pairs, outcomes):
        known.clear()


def report() -> None:
    lines = [f"\x1en {site} {count}\n" for site, count in counts.items()]
    for site, known in pairs.items():
        shown = [pair for pair in known if max(map(abs, pair)) < 1e300]
        lines += [f"\x1ec {site} {left} {right}\n" for left, right in shown]
    tell("".join(lines) + f"\x1es {steps}\n")


def run(code: CodeType, names: dict[str, Any]) -> NoReturn:
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    vars(builtins)["open"] = open_any
    if "gridjudge_pinned" in sys.modules:
        sys.modules["gridjudge_pinned"].start_again()
    status = 0
    try:
        exec(code, names)
    except SystemExit as stop:
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
        status = stop.code if isinstance(stop.code, int) else bool(stop.code)
    except BaseException as error:
        tell(f"Traceback (most recent call last):\n{type(error).__name__}\n")
        status = 1
    # This closes the files that it has left open.
    names.clear()
    sys.stdout.flush()
    report()
    os._exit(status)


def serve() -> None:
    global is_serving
    if is_serving:
        return
    is_serving = True
    names = vars(sys.modules["__main__"])
    with open(names["__file__"], "rb") as file:
        code = compile(file.read(), names["__file__"], "exec")
    for name, module in list(sys.modules.items()):
        path = getattr(module, "__file__", None)
        if name != "__main__" and path and is_own(path):
            del sys.modules[name]
    gc.freeze()
    while True:
        settings, *arguments = ask().decode().split("\0")
        begin(settings)
        if os.fork() == 0:
            sys.argv[1:] = arguments
            run(code, names)
        _, ending = os.wait()
        signal, status = ending & 127, ending >> 8
        tell(f"\x1ee {128 + signal if signal else status}\n")
