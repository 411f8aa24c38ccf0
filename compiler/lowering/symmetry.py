"""Finds the renamings that leave a whole theorem unchanged, conclusions included.

The theorem becomes a coloured graph whose automorphisms are those renamings, and nauty finds them.
Missing a symmetry only makes an instance match twice, so anything doubtful counts as asymmetric.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256

import pynauty

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.lowering.canonical import COMMUTATIVE, CORNERS, canonical, spellings
from hgrdsl.compiler.lowering.templates import normal_form
from hgrdsl.runtime.ir.terms import Call, Loop, Run, Term, calls_in, head_of
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.primitives.signatures import Sort

_MOST_RENAMINGS = 20_000


@dataclass(frozen=True)
class Symmetry:
    renamings: tuple[Mapping[str, str], ...]
    """The group, the identity first."""
    rotatable: bool
    """Whether the named polygons may all be read from their next corner."""
    reversible: bool
    """Whether they may all be read backwards."""


def find_symmetry(theorem: CheckedTheorem, definitions: Mapping[str, Definition]) -> Symmetry:
    names = list(theorem.sorts)
    generators = pynauty.autgrp(_encoded(theorem, definitions).graph())[0]
    group = _closure({tuple(generator[: len(names)]) for generator in generators}, len(names))
    statements = [statement for _, statement in _statements(theorem, definitions)]
    rotatable = not any(_pairs_name_with_corners(s, theorem.sorts) for s in statements)
    used = (definitions.get(part.head) for s in statements for part in calls_in(s))
    reversible = all(definition.reversible for definition in used if definition) and (
        _statements(theorem, definitions) == _statements(theorem, definitions, backwards=True)
    )
    renamings = tuple({name: names[i] for name, i in zip(names, g, strict=True)} for g in group)
    return Symmetry(renamings, rotatable, reversible)


def certificate(theorem: CheckedTheorem, definitions: Mapping[str, Definition]) -> str:
    """A key that theorems share when they differ only in names, order and `not` guards."""
    constraints = tuple(term for term in theorem.constraints if head_of(term) != "not")
    encoder = _encoded(replace(theorem, constraints=constraints), definitions)
    # nauty's certificate ignores which colour is which, so the colours go into the key too.
    colors = repr(sorted(Counter(encoder.colors).items())).encode()
    return sha256(colors + pynauty.certificate(encoder.graph())).hexdigest()


def _encoded(theorem: CheckedTheorem, definitions: Mapping[str, Definition]) -> "_Encoder":
    """The theorem as a coloured graph, whose first vertices are the pattern's names."""
    encoder = _Encoder(definitions)
    scope = {name: encoder.vertex(f"name {sort.value}") for name, sort in theorem.sorts.items()}
    scope |= {name: encoder.vertex(f"new {sort.value}") for name, sort in theorem.new_sorts.items()}
    for pair in sorted(map(sorted, theorem.overlaps)):
        encoder.vertex("may be", *(scope[name] for name in pair))
    for block, statement in sorted(_statements(theorem, definitions), key=repr):
        encoder.vertex(block, encoder.encode(statement, scope, 0))
    return encoder


def _statements(
    theorem: CheckedTheorem, definitions: Mapping[str, Definition], backwards: bool = False
) -> set[tuple[str, Term]]:
    blocks = {
        "premise": theorem.pattern + theorem.constraints,
        "visual": theorem.visual,
        "conclusion": theorem.expansion + theorem.equations,
    }
    return {
        (block, canonical(_normalized(term, block != "visual", backwards), definitions))
        for block, terms in blocks.items()
        for term in terms
    }


def _normalized(term: Term, multiply_out: bool, backwards: bool) -> Term:
    if isinstance(term, Loop):
        runs = term.runs
        if backwards:
            # Runs of unequal length would fall out of step, which the extra name records.
            uneven = ("",) * (len({len(run.corners) for run in runs}) > 1)
            runs = tuple(Run(run.corners[::-1] + uneven, run.polygon) for run in runs)
        return Loop(_normalized(term.body, multiply_out, backwards), runs)
    if not isinstance(term, Call):
        return term
    if multiply_out and term.head in ("=", "<", "<="):
        term = normal_form(term)
    return Call(term.head, tuple(_normalized(arg, multiply_out, backwards) for arg in term.args))


def _pairs_name_with_corners(term: Term, sorts: Mapping[str, Sort]) -> bool:
    """Whether a named polygon is paired, corner by corner, with one that is written out."""
    if isinstance(term, Loop):
        parts = (*(run.polygon for run in term.runs), term.body)
    else:
        parts = term.args if isinstance(term, Call) else ()
    named = any(isinstance(part, str) and sorts.get(part) is Sort.POLYGON for part in parts)
    written_out = any(isinstance(part, Call) and part.head == CORNERS for part in parts)
    return (named and written_out) or any(_pairs_name_with_corners(part, sorts) for part in parts)


def _closure(generators: set[tuple[int, ...]], size: int) -> list[tuple[int, ...]]:
    elements = [tuple(range(size))]
    seen = set(elements)
    for element in elements:
        for generator in sorted(generators):
            composed = tuple(generator[index] for index in element)
            if composed not in seen and len(seen) < _MOST_RENAMINGS:
                seen.add(composed)
                elements.append(composed)
    return elements


class _Encoder:
    """Colours carry the depth, which gives the undirected edges their direction."""

    def __init__(self, definitions: Mapping[str, Definition]) -> None:
        self.colors: list[str] = []
        self._children: dict[int, list[int]] = {}
        self._definitions = definitions

    def vertex(self, color: str, *children: int) -> int:
        self._children[len(self.colors)] = list(children)
        self.colors.append(color)
        return len(self.colors) - 1

    def graph(self) -> pynauty.Graph:
        classes: dict[str, set[int]] = {color: set() for color in sorted(set(self.colors))}
        for vertex, color in enumerate(self.colors):
            classes[color].add(vertex)
        return pynauty.Graph(len(self.colors), False, self._children, list(classes.values()))

    def encode(self, term: Term, scope: Mapping[str, int], depth: int) -> int:
        if isinstance(term, str):
            return scope[term]
        if isinstance(term, Loop):
            own = {name: self.vertex("corner") for run in term.runs for name in run.corners}
            runs = (Call("run", (run.polygon, *run.corners)) for run in term.runs)
            loop = Call("for", (term.body, Call("and", tuple(runs))))
            return self.encode(loop, {**scope, **own}, depth)
        if not isinstance(term, Call):
            return self.vertex(f"{depth} number {term}")
        return self.vertex(f"{depth} call {term.head}", *self._arguments(term, scope, depth))

    def _arguments(self, term: Call, scope: Mapping[str, int], depth: int) -> Iterator[int]:
        if term.head in COMMUTATIVE:
            for arg in term.args:
                yield self.vertex(f"{depth} operand", self.encode(arg, scope, depth + 1))
            return
        encoded: dict[Term, int] = {}
        for args in dict.fromkeys(spellings(term, self._definitions)):
            for arg in args:
                if arg not in encoded:
                    encoded[arg] = self.encode(arg, scope, depth + 1)
            slots = [self.vertex(f"{depth} slot {i}", encoded[arg]) for i, arg in enumerate(args)]
            yield self.vertex(f"{depth} spelling", *slots)
