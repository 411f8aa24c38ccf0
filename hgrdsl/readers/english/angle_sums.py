"""A text that speaks only of a polygon's angles needs no figure, which may be concave."""

from dataclasses import replace
from fractions import Fraction

from hgrdsl.readers.english.assembly import Statements
from hgrdsl.readers.english.discourse.meanings import meaning
from hgrdsl.readers.english.discourse.symmetry import replaced
from hgrdsl.readers.english.discourse.things import Polygon
from hgrdsl.readers.english.semantics.quantities import folded
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of, names_in


def by_the_angle_sum(statements: Statements) -> Statements:
    """Each angle becomes an unknown. `angle` would measure a reflex one from outside."""
    shapes = [given for given in statements.givens if head_of(given) == "polygon"]
    if len(shapes) != 1 or statements.claims:
        return statements
    polygon, convex = Polygon(names_in(*shapes)), call("convex", *shapes)
    unknowns: dict[Term, Term] = {}
    for vertex in polygon.points:
        corner = polygon.corner(vertex)
        unknowns |= {Call("angle", way): f"∠{vertex}" for way in (corner, corner[::-1])}
    givens = [replaced(g, unknowns) for g in statements.givens if g not in (*shapes, convex)]
    questions = [replace(q, term=replaced(q.term, unknowns)) for q in statements.questions]
    names = {*names_in(*givens, *(question.term for question in questions))}
    if not names.isdisjoint(polygon.points) or names.isdisjoint(unknowns.values()):
        return statements
    angles = list(dict.fromkeys(unknowns.values()))
    givens += meaning(
        "angle_sum", "".join(polygon.points), Fraction(len(angles)), folded("+", angles)
    )
    for angle in angles:
        givens += meaning(
            "convex_angle" if convex in statements.givens else "interior_angle", angle
        )
    return Statements(tuple(givens), tuple(questions), ())
