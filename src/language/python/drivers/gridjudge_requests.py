"""How a driver is asked, and how it answers.

See process/program/driver.rs and dialogue/calls/reply.rs. The drivers import
almost nothing, since an import costs as much as a hundred tests.
"""
from __future__ import annotations

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

LONGEST_TEXT: int = 2000

requests_from: int = os.dup(0)
answers_to: int = os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
home: str = os.getcwd()
unsent: list[bytes] = []


class Screen(io.RawIOBase):
    """What is printed goes between the records, in order."""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        unsent.append(bytes(data))
        send()
        return len(data)


def send() -> None:
    data = b"".join(unsent)
    unsent.clear()
    while data:
        data = data[os.write(answers_to, data):]


def say(*fields: object) -> None:
    """The record waits until something is sent."""
    record = "\t".join(str(field) for field in fields)
    unsent.append(f"\x1e{record}\n".encode("utf-8", "backslashreplace"))


def on_one_line(text: object) -> str:
    return " ".join(str(text).split())[:LONGEST_TEXT]


def take(size: int) -> bytes:
    taken = b""
    while len(taken) < size:
        taken += os.read(requests_from, size - len(taken)) or os._exit(0)
    return taken


def requests() -> Iterator[tuple[str, list[str], list[str]]]:
    """The probes' settings, the lines to read, and the statements."""
    while True:
        send()
        os.write(2, b"\x1e?\n")
        probes, count, *lines = take(int(take(10))).decode().split("\n")
        yield probes, lines[:int(count)], lines[int(count):]


def say_raised(error: BaseException, text: object, skipped: str = "") -> None:
    """With the innermost line in a file of the solution's."""
    place, trace = ("", 0), error.__traceback__
    while trace:
        path = os.path.relpath(trace.tb_frame.f_code.co_filename, home)
        if os.path.isfile(path) and path[0] != "." and path != skipped:
            place = (path, trace.tb_lineno)
        trace = trace.tb_next
    kinds = ",".join(kind.__name__ for kind in type(error).__mro__)
    say("!", kinds, on_one_line(text), place[0], place[1] or "")


def use_screen() -> None:
    sys.stdout = io.TextIOWrapper(
        io.BufferedWriter(Screen()), "utf-8", "backslashreplace"
    )
