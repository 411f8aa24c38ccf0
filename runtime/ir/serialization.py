"""Compiled objects as plain data that JSON can hold.

The data is a flat list of nodes, each of which refers to earlier ones by position, so that equal
parts are stored once. Only listed classes are ever built from it: it is no pickle. Each is stored
under a tag that belongs to the file format, so that the class itself may move or be renamed.
"""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any

from hgrdsl.runtime.algebra.numbers import Formula, Number, Surd, formula
from hgrdsl.runtime.ir import plan
from hgrdsl.runtime.ir.problem import Given, Presentation, Problem
from hgrdsl.runtime.ir.template import Template
from hgrdsl.runtime.ir.terms import Call, Loop, Named, Run
from hgrdsl.runtime.ir.theorem import Definition, Pool, Theorem
from hgrdsl.runtime.primitives.signatures import Sort

TAGS: dict[str, type] = {
    "Fraction": Fraction,
    "Surd": Surd,
    "Formula": Formula,
    "Sort": Sort,
    "Call": Call,
    "Named": Named,
    "Loop": Loop,
    "Run": Run,
    "Plan": plan.Plan,
    "Route": plan.Route,
    "Lookup": plan.Lookup,
    "Distinct": plan.Distinct,
    "Same": plan.Same,
    "Ordered": plan.Ordered,
    "Unrotated": plan.Unrotated,
    "Visual": plan.Visual,
    "Absent": plan.Absent,
    "Gate": plan.Gate,
    "Template": Template,
    "Theorem": Theorem,
    "Definition": Definition,
    "Pool": Pool,
}
_FIELDS: dict[type, tuple[str, ...]] = {
    Fraction: ("numerator", "denominator"),
    Pool: ("theorems", "definitions", "warnings"),
    Surd: ("terms",),
    Formula: ("operation", "operands", "approx"),
}
_CONTAINERS: dict[str, Callable[..., Any]] = {
    "tuple": lambda *parts: parts,
    "list": lambda *parts: list(parts),
    "frozenset": lambda *parts: frozenset(parts),
    "dict": lambda *parts: dict(zip(parts[::2], parts[1::2], strict=True)),
}


class Codec:
    def __init__(self, classes: Iterable[type] = (), outside: Sequence[object] = ()) -> None:
        """`classes` are further ones, for data that need not outlive this version of the code.

        `outside` lists objects that are not stored, but supplied again when decoding.
        """
        tagged = TAGS | {kind.__name__: kind for kind in (Given, Presentation, Problem, *classes)}
        self._builders = _CONTAINERS | tagged
        self._builders["Formula"] = _certified_formula
        self._tags = {kind: tag for tag, kind in tagged.items()}
        self._outside = outside

    def encode(self, value: object) -> list[Any]:
        nodes: list[Any] = []
        positions: dict[object, int] = {}
        seen = {id(thing): (index, thing) for index, thing in enumerate(self._outside)}

        def visit(value: object) -> int:
            if id(value) not in seen:
                kind = self._tags.get(type(value), type(value).__name__)
                plain = value is None or type(value) in (str, int, float, bool)
                if not plain and kind not in self._builders:
                    raise TypeError(f"cannot store a {kind}")
                node = value if plain else (kind, *map(visit, _parts(value)))
                position = positions.setdefault((kind, node), len(self._outside) + len(nodes))
                if position == len(self._outside) + len(nodes):
                    nodes.append(node)
                seen[id(value)] = position, value  # holding it keeps its id from being reused
            return seen[id(value)][0]

        return [visit(value), *nodes]

    def decode(self, data: list[Any]) -> Any:
        values, builders = list(self._outside), self._builders
        for node in data[1:]:
            if type(node) is list:
                values.append(builders[node[0]](*[values[position] for position in node[1:]]))
            else:
                values.append(node)
        return values[data[0]]


def _certified_formula(operation: str, operands: tuple[Number, ...], _approx: float) -> Number:
    """A stored float certifies nothing, so the value is worked out again."""
    return formula(operation, *operands)


def _parts(value: Any) -> Iterable[object]:
    if isinstance(value, Mapping):
        return [part for pair in value.items() for part in pair]
    if isinstance(value, Enum):
        return [value.value]
    if isinstance(value, Named):
        return [*value, value.name]
    if isinstance(value, tuple | list | frozenset):
        return value
    return [getattr(value, name) for name in stored_fields(type(value))]


def stored_fields(kind: type) -> tuple[str, ...]:
    return _FIELDS.get(kind) or tuple(field.name for field in dataclasses.fields(kind))
