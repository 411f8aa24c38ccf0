"""Why a fact holds. Reasons form an acyclic graph, and a proof is the part under the answer."""

from __future__ import annotations

from collections.abc import Iterable


class Reason:
    __slots__ = ()

    def grounds(self) -> Iterable[Reason]:
        """The reasons that this one rests on directly."""
        return ()

    def bulk(self) -> int:
        """Roughly how many equations it rests on, at no cost."""
        return 0


class Joint(Reason):
    """Several reasons taken together."""

    __slots__ = ("parts",)

    def __init__(self, *parts: Reason) -> None:
        self.parts = parts

    def grounds(self) -> Iterable[Reason]:
        return self.parts

    def bulk(self) -> int:
        return sum(part.bulk() for part in self.parts)


class Assumed(Reason):
    """Taken for granted, unstated. A solution that rests on it says so."""

    __slots__ = ("points", "sentence")

    def __init__(self, sentence: str, *points: int) -> None:
        """The sentence has a `{}` for each point's name."""
        self.sentence = sentence
        self.points = points


class _Evident(Reason):
    __slots__ = ()

    def __reduce__(self) -> str:
        return "EVIDENT"


EVIDENT: Reason = _Evident()
"""The reason for what holds by identity or by the meaning of a symbol."""


def ancestry(*roots: Reason) -> list[Reason]:
    """The roots and all that they rest on, each after its own grounds."""
    ordered: list[Reason] = []
    seen: set[Reason] = set()
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        reason, expanded = stack.pop()
        if expanded:
            ordered.append(reason)
        elif reason not in seen:
            seen.add(reason)
            stack.append((reason, True))
            stack += ((ground, False) for ground in reversed(list(reason.grounds())))
    return ordered
