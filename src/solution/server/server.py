"""Forks a started interpreter once for each game, and runs a script in it.

process/server/mod.rs has the protocol.
"""
import gc
import io
import os
import sys

LENGTH_DIGITS: int = 8
# Slow to import, and with no effect that a script could notice.
SHAREABLE: list[str] = """argparse collections copy csv dataclasses datetime
    decimal enum fractions functools itertools json math pathlib random re
    statistics string typing""".split()


class Pieces(io.RawIOBase):
    """Standard input, which marks the output before each new piece."""

    name: str = "<stdin>"

    def __init__(self, pieces: list[bytes]) -> None:
        self.pieces: list[bytes] = pieces[::-1]
        self.unread: bytes = b""
        self.has_ended: bool = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: memoryview) -> int:
        if not self.unread and not self.has_ended:
            # Like a real read, this fails if the game has closed its input.
            os.fstat(0)
            os.write(1, b"\0turn\0")
            if not self.pieces:
                os._exit(0)
            self.unread = self.pieces.pop()
            self.has_ended = not self.unread
        length = min(len(buffer), len(self.unread))
        buffer[:length] = self.unread[:length]
        self.unread = self.unread[length:]
        return length


def import_ahead(names: tuple[str, ...], folders: list[str]) -> None:
    """Not if a file of the solution's own hides any standard module."""
    own = {it.split(".")[0] for folder in folders for it in os.listdir(folder)}
    if own.isdisjoint(getattr(sys, "stdlib_module_names", own)):
        for name in SHAREABLE:
            if name in names:
                __import__(name)


def serve() -> list[bytes]:
    """Returns a request in a new process, and never returns in the server."""
    requests = open(os.dup(0), "rb", closefd=False)
    # A game that reads in some other way waits for ever on an empty pipe.
    os.dup2(os.pipe()[0], 0)
    # The collector would otherwise copy each page into each game.
    gc.freeze()
    status = 0
    while True:
        os.write(2, b"\0end %d\0" % os.waitstatus_to_exitcode(status))
        request = requests.read(int(requests.read(LENGTH_DIGITS)))
        game = os.fork()
        if game == 0:
            return request.split(b"\0")[:-1]
        status = os.waitpid(game, 0)[1]
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            continue
        # What one game has left running could disturb the next.
        os._exit(1)


def prepare(script: str, request: list[bytes]) -> dict[str, object]:
    """Makes all as in a new interpreter, and returns the script's globals."""
    _, is_terminal, count, *rest = request
    sys.argv = [script] + [os.fsdecode(it) for it in rest[: int(count)]]
    pieces = io.BufferedReader(Pieces(rest[int(count) :]))
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(
        pieces, sys.stdin.encoding, sys.stdin.errors, "\n"
    )
    sys.stdout.reconfigure(line_buffering=is_terminal == b"1")
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = os.path.join(os.getcwd(), script)
    module.__builtins__ = sys.modules["builtins"]
    return vars(module)


def main() -> None:
    script = sys.argv[1]
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    import_ahead(code.co_names, [sys.path[0], "."])
    exec(code, prepare(script, serve()))


main()
