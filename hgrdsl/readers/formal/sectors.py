"""Finds the sectors that are more than half of their circle."""

from collections.abc import Mapping
from fractions import Fraction

from hgrdsl.readers.formal.context import Circles
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, names_in

_STRAIGHT = 180


def with_major_sectors(
    forms: Mapping[str, Term], circles: Circles, warnings: list[str]
) -> dict[str, Term]:
    """Where a sector's angle is said to exceed 180°, it and its arc are the major ones."""
    sectors = {part for form in forms.values() for part in calls_in(form) if part.head == "Sector"}
    meanings: dict[Term, Term] = {}
    for part in filter(None, map(_said_to_be_reflex, forms.values())) if sectors else ():
        points = names_in(part)
        ends = {points[0], points[-1]}
        is_central = len(points) == 3 and bool(circles.about(points[1]))
        if not is_central and (part.head, len(points)) != ("Arc", 2):
            continue
        for sector in sectors:
            if {*names_in(sector)} >= {*points} or names_in(sector) == ("$",):
                meanings[sector] = call("Major", sector)
                meanings[part] = call("Major", Call("Arc", points))
                for way in (sorted(ends), sorted(ends, reverse=True)):
                    meanings.setdefault(call("Arc", *way), meanings[part])
                warnings.append(f"took the sector on {''.join(sorted(ends))} for the major one")

    def resolved(term: Term) -> Term:
        if not isinstance(term, Call) or term.head in ("Major", "Minor"):
            return term
        return meanings.get(term) or Call(term.head, tuple(map(resolved, term.args)))

    return {text: resolved(form) if meanings else form for text, form in forms.items()}


def _said_to_be_reflex(form: Term) -> Call | None:
    sides = form.args if isinstance(form, Call) and form.head == "Equals" else ()
    if any(isinstance(side, Fraction) and _STRAIGHT < side < 2 * _STRAIGHT for side in sides):
        for side in sides:
            match side:
                case Call("MeasureOf", (Call("Angle" | "Arc") as part,)):
                    return part
                case Call("Angle" | "Arc"):
                    return side
    return None
