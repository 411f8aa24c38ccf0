"""Writes definitions out, for the tools that need their meaning in built-in terms."""

from collections.abc import Iterable, Mapping

from hgrdsl.runtime.ir.terms import Call, Loop, Run, Term, call, names_in
from hgrdsl.runtime.ir.theorem import Definition

CENTER_OF = "center of"
"""The head of a term that stands for a centre which a definition leaves unlisted."""


def body_of(use: Call, definition: Definition) -> list[Term]:
    """What a definition says of its parameters alone, on the figures of one use. Loops stay."""
    values = dict(zip(definition.parameters, use.args, strict=True))

    def filled(term: Term) -> Term:
        if isinstance(term, Call):
            return Call(term.head, tuple(map(filled, term.args)))
        return values.get(term, term) if isinstance(term, str) else term

    return [filled(item) for item in definition.body if values.keys() >= {*names_in(item)}]


def written_out(terms: Iterable[Term], definitions: Mapping[str, Definition]) -> tuple[Term, ...]:
    """The terms with each use of a definition replaced by its body."""

    def expand(term: Term, values: Mapping[str, Term], depth: int) -> Term:
        if isinstance(term, str):
            return values.get(term, term)
        if isinstance(term, Loop):
            # A body's loop names must not capture those of the place where it is used.
            own = {name: f"{name}/{depth}" for run in term.runs for name in run.corners}
            runs = tuple(
                Run(tuple(own[name] for name in run.corners), expand(run.polygon, values, depth))
                for run in term.runs
            )
            return Loop(expand(term.body, {**values, **own}, depth + 1), runs)
        if not isinstance(term, Call):
            return term
        args = tuple(expand(arg, values, depth) for arg in term.args)
        if term.head not in definitions:
            return Call(term.head, args)
        definition = definitions[term.head]
        inner = dict(zip(definition.parameters, args, strict=True))
        for part in definition.body:
            if isinstance(part, Call) and part.head == "center":
                centre, circle = names_in(part)
                inner.setdefault(centre, call(CENTER_OF, inner[circle]))
        return Call("and", tuple(expand(part, inner, depth + 1) for part in definition.body))

    return tuple(expand(term, {}, 0) for term in terms)
