"""The sorts of a word's arguments, and the orders of them that mean the same."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from itertools import permutations
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")
Permutation: TypeAlias = tuple[int, ...]
Symmetries: TypeAlias = Callable[[int], tuple[Permutation, ...]]
"""For a number of arguments, their equivalent orders, with the identity first."""

_MOST_SHUFFLED = 5


class Sort(Enum):
    POINT = "point"
    CIRCLE = "circle"
    LINE = "segment"
    POLYGON = "polygon"
    ARC = "arc"
    SECTOR = "sector"
    NUMBER = "number"


class Signature(NamedTuple):
    sorts: tuple[Sort, ...]
    open_ended: bool = False
    """Whether the last sort may repeat."""

    def __str__(self) -> str:
        return ", ".join(sort.value for sort in self.sorts) + ", ..." * self.open_ended

    def sorts_for(self, count: int) -> tuple[Sort, ...] | None:
        extra = count - len(self.sorts)
        if extra < 0 or (extra and not self.open_ended):
            return None
        return self.sorts + self.sorts[-1:] * extra


def takes(text: str) -> Signature:
    """Reads a signature such as `point point...`."""
    return Signature(tuple(Sort(word) for word in text.rstrip(".").split()), text.endswith("..."))


def in_order(count: int) -> tuple[Permutation, ...]:
    return (tuple(range(count)),)


def either_way(count: int) -> tuple[Permutation, ...]:
    return tuple(range(count)), tuple(reversed(range(count)))


def in_any_order(count: int) -> tuple[Permutation, ...]:
    """Many arguments have too many orders to list, and one that is left out only costs a repeat."""
    return tuple(permutations(range(count))) if count <= _MOST_SHUFFLED else round_a_ring(count)


def round_a_ring(count: int) -> tuple[Permutation, ...]:
    return tuple(dict.fromkeys(turnings(range(count))))


def rotating(count: int) -> tuple[Permutation, ...]:
    return tuple(turnings(range(count))[:count])


def swapping(first: int, second: int) -> Symmetries:
    swap = {first: second, second: first}
    return lambda count: (tuple(range(count)), tuple(swap.get(i, i) for i in range(count)))


def turnings(cycle: Sequence[T]) -> list[tuple[T, ...]]:
    """A cycle read from each start, in both directions."""
    forward = tuple(cycle)
    return [way[i:] + way[:i] for way in (forward, forward[::-1]) for i in range(len(way))]


def sides_of(polygon: tuple[T, ...]) -> Iterator[tuple[T, T]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)
