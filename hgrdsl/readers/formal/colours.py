"""Resolves references to a region by its colour."""

from collections.abc import Mapping

from hgrdsl.readers.formal import shapes
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in

_MEASURES = ("AreaOf", "PerimeterOf")
_THE_FIGURE = call("Shape", "$")


def with_colours(forms: Mapping[str, Term]) -> dict[str, Term]:
    """Puts for "the green figure", or for its measure, what another form says that it is.

    That is `Green(Polygon(A, B, C))`, or `Equals(AreaOf(Green(Shape($))), AreaOf(…) - AreaOf(…))`.
    Further descriptions of one measure are left to equal the first. What is shaded is also what
    "the figure" means.
    """
    coloured: dict[str, list[Term]] = {}
    described: dict[tuple[str, str], tuple[str, Term]] = {}
    for text, form in forms.items():
        match form:
            case Call(colour, (Call() as shape,)) if colour in shapes.COLOURS and "$" not in text:
                coloured.setdefault(colour, []).append(shape)
            case Call("Equals", (Call(measure, (region,)), parts)) if (
                measure in _MEASURES and _colour_meant(region)
            ):
                if any(part.head.endswith("Of") for part in calls_in(parts)):
                    described.setdefault((measure, _colour_meant(region)), (text, parts))
    known = {colour: found[0] for colour, found in coloured.items() if len(found) == 1}

    def resolved(term: Term) -> Term:
        if not isinstance(term, Call):
            return term
        if term.head in _MEASURES and len(term.args) == 1:
            colour = "Shaded" if term.args[0] == _THE_FIGURE else _colour_meant(term.args[0])
            if colour in known:
                return call(term.head, known[colour])
            if (term.head, colour) in described:
                return described[term.head, colour][1]
        return known.get(_colour_meant(term)) or Call(term.head, tuple(map(resolved, term.args)))

    used = {text for (_, colour), (text, _) in described.items() if colour not in known}
    return {
        text: resolved(form) if "$" in text else form
        for text, form in forms.items()
        if text not in used
    }


def _colour_meant(term: Term) -> str:
    is_vague = isinstance(term, Call) and term.head in shapes.COLOURS and names_in(term) == ("$",)
    return str(head_of(term)) if is_vague else ""
