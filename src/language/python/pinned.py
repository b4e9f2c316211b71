"""Gives a program the clock and the seed of its test.

process/program/pinning.rs says how that clock goes. Python imports this as
`sitecustomize` when it starts. Other modules are changed only when the program
imports them, since an import costs as much as a short test.
"""
from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

SECOND: int = 10**9
STILL_READINGS: int = 64
LONGEST_STEP: int = SECOND // 10
LONGEST_UPTIME: int = 10**6 * SECOND
# A program that has these may wait in ways that the clock is not told of.
WAITING_MODULES: tuple[str, ...] = ("threading", "select", "signal")

START, SEED, TICK = map(int, os.environ["GRIDJUDGE_PINNED"].split())
real_now: Callable[[], int] = time.monotonic_ns
real_sleep: Callable[[float], None] = time.sleep


class Clock:
    def __init__(self) -> None:
        self.elapsed = 0
        self.readings = 0
        self.last_real: int | None = None

    def read(self) -> int:
        real, last = real_now(), self.last_real
        self.last_real = real
        self.readings += 1
        if last is not None and any(map(sys.modules.get, waiting_modules)):
            self.elapsed += real - last
        elif last is not None and self.readings > STILL_READINGS:
            self.elapsed += min(real - last, LONGEST_STEP)
        else:
            self.elapsed += TICK
            return self.elapsed - TICK
        return self.elapsed

    def sleep(self, seconds: float) -> None:
        before = self.elapsed
        real_sleep(seconds)
        self.elapsed = max(self.elapsed, before + round(seconds * SECOND))
        self.readings = 0
        if self.last_real is not None:
            self.last_real = real_now()


class Chance:
    """What stands in for the system's random numbers."""

    def __init__(self) -> None:
        self.seeds_given = 0
        # That of the generator behind `random.randint` and the like.
        self.first_state: object = None

    def next_seed(self) -> int:
        self.seeds_given += 1
        return SEED + (self.seeds_given << 32)

    def seed_shared(self, shared: Any) -> None:
        shared.seed(SEED)
        self.first_state = shared.getstate()

    def seed_beside(self, shared: Any) -> int:
        """`seed()` and `Random()` take over the first seed while it is unused,
        so that they draw as the module's functions would have."""
        if shared.getstate() != self.first_state:
            return self.next_seed()
        shared.seed(self.next_seed())
        return SEED

    def urandom(self, size: int) -> bytes:
        generator = __import__("_random").Random(self.next_seed())
        return bytes(generator.getrandbits(8) for _ in range(size))


clock = Clock()
chance = Chance()
# What the installation has imported by itself says nothing of the program.
waiting_modules = [it for it in WAITING_MODULES if it not in sys.modules]


def start_again() -> None:
    """A driver calls this before each test."""
    global clock, chance
    clock, chance = Clock(), Chance()
    if "random" in sys.modules:
        chance.seed_shared(sys.modules["random"]._inst)


def date_ns() -> int:
    return START + clock.read()


def steady_ns() -> int:
    return START % LONGEST_UPTIME + clock.read()


class Function:
    """Like a built-in function, it does not become a method in a class."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self.call = call

    def __call__(self, *given: Any) -> Any:
        return self.call(*given)


def of_now(convert: Any, now: Callable[[], Any], place: int) -> Function:
    """For a function that takes the present if it is given no time."""

    def call(*given: Any) -> Any:
        has_time = len(given) > place and given[place] is not None
        return convert(*given) if has_time else convert(*given[:place], now())

    return Function(call)


def pin_time() -> None:
    own = vars(time)
    own.update(
        time=Function(lambda: date_ns() / SECOND),
        time_ns=Function(date_ns),
        sleep=Function(lambda seconds: clock.sleep(seconds)),
    )
    for name in ("monotonic", "perf_counter"):
        own[name] = Function(lambda: steady_ns() / SECOND)
        own[name + "_ns"] = Function(steady_ns)
    for name in ("localtime", "gmtime", "ctime"):
        own[name] = of_now(own[name], time.time, 0)
    own["asctime"] = of_now(time.asctime, time.localtime, 0)
    own["strftime"] = of_now(time.strftime, time.localtime, 1)


def pin_random(module: Any) -> None:
    real_seed, shared = module.Random.seed, module._inst

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        real_seed(self, chance.seed_beside(shared) if a is None else a, version)

    module.Random.seed = seed
    module.seed = shared.seed
    chance.seed_shared(shared)


def pin_datetime(module: Any) -> None:
    """Its classes are changed in place. A subclass would print otherwise, and
    would not be the class of what the library returns."""
    referents = __import__("gc").get_referents

    def now(kind: Any, tz: Any = None) -> Any:
        return kind.fromtimestamp(time.time(), tz)

    def utcnow(kind: Any) -> Any:
        return now(kind, module.timezone.utc).replace(tzinfo=None)

    def today(kind: Any) -> Any:
        return kind.fromtimestamp(time.time())

    referents(vars(module.date))[0].update(today=classmethod(today))
    referents(vars(module.datetime))[0].update(
        now=classmethod(now), utcnow=classmethod(utcnow)
    )


class Imports:
    """Has each of some modules changed as soon as it is loaded."""

    def __init__(self, **changes: Callable[[Any], None]) -> None:
        self.changes = changes

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        change = self.changes.pop(name, None)
        if change is None:
            return None
        specs = (it.find_spec(name, path, target) for it in sys.meta_path)
        spec: Any = next(filter(None, specs), None)
        # A student's own random.py hides the library's.
        library = os.path.dirname(os.__file__)
        if spec and os.path.dirname(spec.origin or "") == library:
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda it: (load(it), change(it))
        return spec


def pin_modules() -> None:
    imports = Imports(random=pin_random, datetime=pin_datetime)
    for name in imports.changes.keys() & sys.modules.keys():
        imports.changes.pop(name)(sys.modules[name])
    sys.meta_path.insert(0, imports)


def import_hidden_namesake() -> None:
    """The installation, or the harness, may have a `sitecustomize` too."""
    own = sys.modules["gridjudge_pinned"] = sys.modules.pop(__name__)
    sys.path.remove(os.path.dirname(__file__))
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = own


pin_time()
vars(os)["urandom"] = Function(lambda size: chance.urandom(size))
pin_modules()
import_hidden_namesake()
