"""Copies the state of a run, sharing all that never changes: rows, numbers and reasons."""

import copy
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

T = TypeVar("T")

_MUTABLE: set[type] = {dict, defaultdict, list, set}


class Forkable:
    """The base of every class whose instances change as a run goes on."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        _MUTABLE.add(cls)

    def copy(self) -> Self:
        """A shallow copy. `forked` then replaces each attribute that can change."""
        return copy.copy(self)


def forked(root: T, replacements: Iterable[tuple[object, object]] = ()) -> T:
    """`copy.deepcopy` would do the same far more slowly, since it walks every tuple."""
    twins: dict[int, Any] = {id(old): new for old, new in replacements}

    def twin_of(value: Any) -> Any:
        if id(value) not in twins:
            twins[id(value)] = twin = value.copy()
            _replace_parts(twin, twin_of)
        return twins[id(value)]

    fork: T = twin_of(root)
    return fork


def _replace_parts(twin: Any, twin_of: Callable[[Any], Any]) -> None:
    if type(twin) is list:
        if not _MUTABLE.isdisjoint(map(type, twin)):
            twin[:] = [twin_of(part) if type(part) in _MUTABLE else part for part in twin]
        return
    parts = twin if isinstance(twin, dict) else getattr(twin, "__dict__", {})
    if not _MUTABLE.isdisjoint(map(type, parts.values())):
        parts.update({k: twin_of(v) for k, v in parts.items() if type(v) in _MUTABLE})
