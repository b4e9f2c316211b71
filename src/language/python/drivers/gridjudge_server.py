"""Runs a whole program afresh for each test, in one process.

process/server/mod.rs has the protocol, and plain.rs says which programs this
suits. A fork for each test would cost as much as ten tests do. The arguments
are the program's file, and what it is told that it is called.
"""
from __future__ import annotations

import builtins
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

LENGTH_DIGITS: int = 8
# As if the signal for an abort had ended it.
CRASHED: int = -6

requests_from: int = os.dup(0)
# A program that reads in some other way waits for ever on an empty pipe.
os.dup2(os.pipe()[0], 0)
home: str = os.getcwd()
# Their settings are copied for each test.
first_input: Any = sys.stdin
first_output: Any = sys.stdout
first_errors: Any = sys.stderr
# The name `__main__` goes to the program, and this module must outlive that.
server: Any = sys.modules[__name__]


class Keyboard(io.RawIOBase):
    """Hands over a piece at a time, and marks the output at each."""

    def __init__(self, pieces: list[bytes]) -> None:
        self.pieces = iter(pieces)
        self.left = b""
        self.is_closed = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        if not self.left and not self.is_closed:
            os.write(1, b"\0turn\0")
            piece = next(self.pieces, None)
            if piece is None:
                # The program could catch any exception.
                os._exit(0)
            self.left, self.is_closed = piece, not piece
        size = min(len(buffer), len(self.left))
        buffer[:size], self.left = self.left[:size], self.left[size:]
        return size


def take(size: int) -> bytes:
    taken = b""
    while len(taken) < size:
        taken += os.read(requests_from, size - len(taken)) or os._exit(0)
    return taken


def as_text(buffer: Any, like: Any) -> Any:
    return io.TextIOWrapper(
        buffer, like.encoding, like.errors, "\n", like.line_buffering
    )


def open_streams(pieces: list[bytes]) -> None:
    own = vars(sys)
    keyboard = io.BufferedReader(Keyboard(pieces))
    own["stdin"] = own["__stdin__"] = as_text(keyboard, first_input)
    for name, like in [("stdout", first_output), ("stderr", first_errors)]:
        buffer = io.BufferedWriter(io.FileIO(like.fileno(), "w", False))
        own[name] = own[f"__{name}__"] = as_text(buffer, like)


def status_of(code: CodeType) -> int:
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=builtins)
    try:
        exec(code, vars(main))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) % 256
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException:
        return CRASHED
    return 0


def clear_up(library: set[str]) -> None:
    """As Python does at its end, which closes the files that are left open.
    The library's modules stay, and are never looked at again."""
    for name in sys.modules.keys() - library:
        if (getattr(sys.modules[name], "__file__", "") or "").startswith(home):
            del sys.modules[name]
        else:
            library.add(name)
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        if stream and not stream.closed:
            stream.flush()
    gc.collect()
    gc.freeze()


def main() -> None:
    path, called = os.path.join(home, sys.argv[1]), sys.argv[2]
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", 0, True)
    library = sys.modules.keys() - {"__main__"}
    depth, search_path = sys.getrecursionlimit(), sys.path[:]
    gc.freeze()
    status = 0
    while True:
        os.write(2, b"\0end %d\0" % status)
        count, _, *fields, _ = take(int(take(LENGTH_DIGITS))).split(b"\0")
        sys.argv = [called, *map(os.fsdecode, fields[:int(count)])]
        sys.path[:] = search_path
        sys.setrecursionlimit(depth)
        os.chdir(home)
        if "gridjudge_pinned" in sys.modules:
            sys.modules["gridjudge_pinned"].start_again()
        open_streams(fields[int(count):])
        status = status_of(code)
        clear_up(library)


main()
