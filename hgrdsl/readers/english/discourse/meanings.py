"""Writes out the definitions of `meanings.hgm`."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import combinations, pairwise

from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.syntax import tree
from hgrdsl.compiler.syntax.parser import parse_library
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.ir.terms import Call, Term, call


@cache
@off_the_clock()
def definitions() -> dict[str, tree.DefinitionSyntax]:
    text = files("hgrdsl.readers.english").joinpath("meanings.hgm").read_text("utf-8")
    declared = parse_library(Source("meanings.hgm", text), Report())
    return {one.name.text: one for one in declared if isinstance(one, tree.DefinitionSyntax)}


def meaning(name: str, *args: Term) -> list[Term]:
    """The statements of a relation, or the one formula of a measure."""
    definition = definitions()[name]
    places = dict(zip((word.text for word in definition.parameters), args, strict=True))
    body = (definition.formula,) if definition.formula else definition.items
    return [term for node in body for term in _terms(node, places)]


def formula(name: str, *args: Term) -> Term:
    return meaning(name, *args)[0]


def compared(left: Term, sign: str, right: Term) -> Call:
    """Terms have no `>`."""
    return call(sign.replace(">", "<"), right, left) if ">" in sign else call(sign, left, right)


def _terms(node: tree.Node, places: Mapping[str, Term]) -> Iterator[Term]:
    match node:
        case tree.Word(text):
            yield places[text]
        case tree.Numeral(value):
            yield value
        case tree.Apply(head, args):
            yield Call(head, tuple(term for arg in args for term in _terms(arg, places)))
        case tree.Chain(operands, signs):
            sides = [term for operand in operands for term in _terms(operand, places)]
            if signs[0].text == "!=":
                yield from (Call("!=", pair) for pair in combinations(sides, 2))
            else:
                for (left, right), sign in zip(pairwise(sides), signs, strict=True):
                    yield compared(left, sign.text, right)
