"""Checks statements, and that each stands in a block that allows its kind."""

from dataclasses import replace
from enum import Enum
from itertools import combinations, pairwise

from hgrdsl.compiler.semantics.resolver import Resolver
from hgrdsl.compiler.syntax.tree import Apply, Chain, For, Fresh, InTermsOf, Let, Node, Overlap
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.vocabulary import OPERATORS, spelling_among
from hgrdsl.runtime.primitives.registry import (
    RELATIONS,
    RESERVED,
    VISUAL_TESTS,
    signatures_of,
)
from hgrdsl.runtime.primitives.signatures import Signature


class Kind(Enum):
    """A kind of statement, with the block where it is most at home."""

    RELATION = "a relation", "pattern"
    EQUATION = "an equation", "constraints"
    INEQUALITY = "an inequality", "constraints"
    DIFFERENCE = "`!=`", "constraints"
    LIKENESS = "`~=`", "visual"
    VISUAL_TEST = "a visual test", "visual"
    NEGATION = "`not`", "constraints"
    ALTERNATIVE = "`or`", "constraints"
    LOOP = "a `for` loop", "constraints"
    LET = "`let`", "constraints"


_ALLOWED = {
    "pattern": {Kind.RELATION, Kind.NEGATION},
    "constraints": set(Kind) - {Kind.LIKENESS, Kind.VISUAL_TEST},
    "visual": set(Kind) - {Kind.RELATION, Kind.EQUATION, Kind.DIFFERENCE, Kind.LET},
    "expansion": {Kind.RELATION, Kind.EQUATION, Kind.LOOP},
    "equations": {Kind.EQUATION, Kind.INEQUALITY, Kind.LOOP, Kind.LET},
    "define": set(Kind) - {Kind.LIKENESS, Kind.NEGATION},
    "given": set(Kind) - {Kind.LIKENESS, Kind.NEGATION, Kind.LOOP},
    "prove": {Kind.RELATION, Kind.EQUATION, Kind.INEQUALITY, Kind.DIFFERENCE},
}
_LONGEST_CHAIN = 30
_HINTS = {
    ("visual", Kind.EQUATION): "the drawing never measures: write `~=`",
    ("equations", Kind.RELATION): "a relation that follows belongs in `expansion`",
    ("expansion", Kind.INEQUALITY): "move it to `equations`",
    ("expansion", Kind.LET): "move it to `constraints`",
    ("equations", Kind.DIFFERENCE): "say which side is the less",
}


class Statements:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._lets: set[Let] = set()

    def check(self, node: Node, block: str) -> list[Term]:
        """The statements that one item makes. A chain makes several."""
        match node:
            case Chain():
                return self._chain(node, block)
            case For():
                self._allow(Kind.LOOP, node, block)
                return self._resolver.loop(node, lambda body: self.check(body, block))
            case Apply("and", args):
                return [term for arg in args for term in self.check(arg, block)]
            case Apply("or" | "not" as head, args):
                self._allow(Kind.ALTERNATIVE if head == "or" else Kind.NEGATION, node, block)
                return [Call(head, tuple(_together(self.check(arg, block)) for arg in args))]
            case Apply(head) if head in VISUAL_TESTS and not self._resolver.may_be_own(head):
                self._allow(Kind.VISUAL_TEST, node, block)
                return [self._resolver.call(node, signatures_of(head))]
            case Apply(head) if head not in OPERATORS:
                return self._relation(node, block)
            case Let():
                self._allow(Kind.LET, node, block)
                if node not in self._lets:
                    self._lets.add(node)
                    self._resolver.let(node)
            case InTermsOf():
                self._resolver.report.error("misplaced", "`in terms of` belongs in `find`", node.at)
            case Overlap():
                self._resolver.report.error("misplaced", "`may be` belongs in a pattern", node.at)
            case Fresh():
                self._resolver.report.error("misplaced", "`new` belongs in an expansion", node.at)
            case _:
                hint = "write a relation, such as `segment(A, B)`, or an equation"
                self._resolver.report.error("type", "this is not a statement", node.at, hint)
        return []

    def _relation(self, node: Apply, block: str) -> list[Term]:
        resolver, definitions = self._resolver, self._resolver.definitions
        if node.head in RELATIONS and not resolver.may_be_own(node.head):
            self._allow(Kind.RELATION, node, block)
            if block in (record := RELATIONS[node.head].first).barred_from:
                message = f"`{node.head}` cannot stand in `{block}`"
                resolver.report.error("misplaced", message, node.at, record.instead)
            term = resolver.call(node, RELATIONS[node.head].signatures)
            self._check_pairing(term, node)
            return [term]
        if definitions is None and node.head not in RESERVED:
            return [Call(node.head, tuple(map(resolver.untyped, node.args)))]
        if definitions is not None:
            node = replace(node, head=spelling_among(node.head, definitions.names()))
        if definitions is None or node.head not in definitions.names():
            visible = definitions.names() if definitions else ()
            if block == "visual":
                resolver.unknown_word(node, "visual test", VISUAL_TESTS)
            else:
                resolver.unknown_word(node, "relation", [*RELATIONS, *visible])
            return []
        self._allow(Kind.RELATION, node, block)
        definition = definitions.resolve(node)
        if definition is None or definition.formula is not None:
            if definition:
                message = f"`{node.head}` is a measure, not a relation"
                resolver.report.error("type", message, node.at, "compare it with a value")
            resolver.report.error_count += 1  # otherwise its own errors have been reported
            resolver.pass_over(node)
            return []
        term = resolver.call(node, [Signature(definition.sorts)], distinct=False)
        return [Call(definition.name, term.args)]

    def _check_pairing(self, term: Call, node: Apply) -> None:
        sizes = {len(arg.args) for arg in term.args if isinstance(arg, Call) and arg.args}
        if RELATIONS[term.head].first.pairs_corners and len(sizes) > 1:
            message = f"`{term.head}` pairs vertices, so its polygons must be of one size"
            self._resolver.report.error("arity", message, node.at)

    def _chain(self, node: Chain, block: str) -> list[Term]:
        signs = [operator.text for operator in node.operators]
        for operator in node.operators:
            kinds = {"=": Kind.EQUATION, "~=": Kind.LIKENESS, "!=": Kind.DIFFERENCE}
            self._allow(kinds.get(operator.text, Kind.INEQUALITY), operator, block)
        if len(node.operands) > _LONGEST_CHAIN:
            message = f"a chain may compare at most {_LONGEST_CHAIN} values"
            self._resolver.report.error("limit", message, node.at)
            return []
        operands = [self._resolver.number(operand) for operand in node.operands]
        if set(signs) in ({"="}, {"!="}):
            # Every pair, so that the order of a chain breaks no symmetry.
            return [Call(signs[0], pair) for pair in combinations(operands, 2)]
        return [
            Call(sign.replace(">", "<"), pair[::-1] if ">" in sign else pair)
            for sign, pair in zip(signs, pairwise(operands), strict=True)
        ]

    def _allow(self, kind: Kind, node: Node, block: str) -> None:
        if kind not in _ALLOWED[block]:
            what, home = kind.value
            is_premise = block in ("pattern", "constraints", "visual")
            hint = _HINTS.get((block, kind), f"move it to `{home}`" if is_premise else None)
            message = f"{what} cannot stand in `{block}`"
            self._resolver.report.error("misplaced", message, node.at, hint)


def _together(terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else Call("and", tuple(terms))
