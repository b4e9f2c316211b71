"""Shows a value as dialogue/calls/value.rs reads it."""
from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable

DEEPEST: int = 30
MOST_YIELDED: int = 1000
ESCAPES: dict[int, str] = {code: f"\\x{code:02x}" for code in range(32)}
ESCAPES.update({9: "\\t", 10: "\\n", 13: "\\r", 34: '\\"', 92: "\\\\"})
LIBRARY_VALUES: tuple[str, ...] = ("datetime", "fractions", "pathlib", "uuid")

# The fields of the classes that are compared by those.
data_classes: dict[str, list[str]] = {}


def quoted(text: str) -> str:
    return '"' + text.translate(ESCAPES) + '"'


def listed(items: Iterable[Any], depth: int) -> str:
    return ", ".join([show(item, depth + 1) for item in items])


def show(value: Any, depth: int = 0, owner: Any = None) -> str:
    """Runs none of the solution's code, but for a data class's properties."""
    kind = type(value)
    name, module = kind.__name__, kind.__module__.lstrip("_")
    if value is None or kind in (bool, int, float):
        return repr(value)
    if kind is str:
        return quoted(value)
    if depth > DEEPEST:
        return "…"
    enum: Any = getattr(sys.modules.get("enum"), "Enum", ())
    if isinstance(value, enum):
        return f"{name}.{value.name}"
    fields = data_classes.get(name)
    if fields is not None and all(hasattr(value, it) for it in fields):
        return f"{name}({listed((getattr(value, it) for it in fields), depth)})"
    if isinstance(value, list) or module == "collections" and name == "deque":
        return f"[{listed(value, depth)}]"
    if isinstance(value, tuple):
        return f"({listed(value, depth)})"
    if isinstance(value, (set, frozenset)):
        return "{" + listed(value, depth) + "}" if value else "set()"
    if isinstance(value, dict):
        pairs = [
            f"{show(key, depth + 1)}: {show(item, depth + 1)}"
            for key, item in value.items()
        ]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, str):
        return quoted(value)
    if module == "numpy":
        return show(value.tolist(), depth + 1) if hasattr(
            value, "tolist") else f"<{name}>"
    if module == "decimal" or isinstance(value, (int, float)):
        return str(value).replace(" ", "")
    if module in LIBRARY_VALUES or kind in (bytes, bytearray, complex):
        return f"{name}({quoted(str(value))})"
    if kind is range or name.startswith("dict_") and not is_iterator(value):
        return show_yielded(iter(value), depth)
    return f"<{name} itself>" if value is owner else f"<{name}>"


def is_iterator(value: Any) -> bool:
    is_of_library = type(value).__module__ in ("builtins", "itertools")
    return is_of_library and hasattr(value, "__next__")


def show_yielded(iterator: Any, depth: int = 0) -> str:
    """This uses it up, and it may have no end."""
    items = [item for _, item in zip(range(MOST_YIELDED), iterator)]
    return f"iterator[{listed(items, depth)}]"
