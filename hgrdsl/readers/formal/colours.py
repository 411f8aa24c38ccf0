"""Resolves references to a region by its colour."""

from collections.abc import Mapping

from hgrdsl.readers.formal import shapes
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in


def with_colours(forms: Mapping[str, Term]) -> dict[str, Term]:
    """Puts for "the green figure", or for its area, what another form says that it is.

    That is `Green(Polygon(A, B, C))`, or `Equals(AreaOf(Green(Shape($))), AreaOf(…) - AreaOf(…))`.
    """
    meanings: dict[Term, list[Term]] = {}
    descriptions = set()
    for text, form in forms.items():
        match form:
            case Call(colour, (Call() as shape,)) if colour in shapes.COLOURS and "$" not in text:
                meanings.setdefault(colour, []).append(shape)
            case Call("Equals", (Call("AreaOf", (region,)), parts)) if _colour_meant(region):
                if any(part.head == "AreaOf" for part in calls_in(parts)):
                    meanings.setdefault(call("AreaOf", _colour_meant(region)), []).append(parts)
                    descriptions.add(text)

    def resolved(term: Term) -> Term:
        if not isinstance(term, Call):
            return term
        key = _colour_meant(term) or Call(term.head, tuple(map(_colour_meant, term.args)))
        found = meanings.get(key, ())
        return found[0] if len(found) == 1 else Call(term.head, tuple(map(resolved, term.args)))

    kept = ((text, form) for text, form in forms.items() if text not in descriptions)
    return {text: resolved(form) if "$" in text else form for text, form in kept}


def _colour_meant(term: Term) -> str:
    is_vague = isinstance(term, Call) and term.head in shapes.COLOURS and names_in(term) == ("$",)
    return str(head_of(term)) if is_vague else ""
