"""A problem's givens as a scene to be placed, exactly or within their rounding."""

from enum import Enum, auto
from fractions import Fraction

from hgrdsl.runtime.algebra.tolerance import Tolerance
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.ir.vocabulary import in_degrees, is_anchored, quantities_in
from hgrdsl.runtime.models.scene import Scene
from hgrdsl.runtime.text.notation import quantity_term

_LEAST_ROUNDING = Fraction(1, 10**6)
"""A narrower range than this is widened to it, since least squares could not stay inside."""


class Rounding(Enum):
    """Which stated values count as rounded."""

    NONE = auto()
    DECIMALS = auto()
    ALL = auto()


def scene_of(setup: Setup, hologram: Hologram, rounding: Rounding) -> Scene:
    """The points of each line keep the order that the hologram has for them."""
    resolved, statements = setup.resolved, list[Term]()
    # Any rounding would satisfy a `!=`, so what one speaks of is exact.
    exact = [q for s, _ in resolved.statements if s.head == "!=" for q in quantities_in(s)]
    for statement, _ in resolved.statements:
        match _rounded_value(statement, rounding, setup.tolerance):
            case quantity, value, share if quantity not in exact:
                low, high = sorted((value * (1 - share), value * (1 + share)))
                statements += (call("<=", low, quantity), call("<=", quantity, high))
            case _:
                statements.append(statement)
    statements += (*resolved.implied, *resolved.alternatives)
    for line in hologram.facts.lines.betweens.places.values():
        names = [hologram.names[point] for point in line]
        triples = zip(names, names[1:], names[2:], strict=False) if len(names) > 3 else ()
        statements += (Call("between", triple) for triple in triples)
    drawn = hologram.facts.lines.drawn_orders
    statements += (Call("between", tuple(hologram.names[p] for p in triple)) for triple in drawn)
    meanings = written_out(dict.fromkeys(statements), setup.pool.definitions)
    return Scene(resolved.sorts, meanings, anchored=is_anchored(*meanings, resolved.target or ""))


def values_in(hologram: Hologram) -> list[Call]:
    """What the givens say of single quantities, once their equations are solved together."""
    meanings = hologram.quantities.meanings
    return [
        call("=", quantity_term(meanings[variable], hologram.names), Fraction(float(value)))
        for variable, value in hologram.algebra.values.items()
        if variable in meanings
    ]


def greatest_rounding(setup: Setup, rounding: Rounding) -> float:
    """As a fraction of the value. It is 0 if no given counts as rounded."""
    statements = (statement for statement, _ in setup.resolved.statements)
    found = (_rounded_value(statement, rounding, setup.tolerance) for statement in statements)
    return float(max((share for _, _, share in filter(None, found)), default=0))


def _rounded_value(
    statement: Call, rounding: Rounding, tolerance: Tolerance
) -> tuple[Term, Fraction, Fraction] | None:
    """For `quantity = value`, those two and the fraction by which the value may be off."""
    if statement.head != "=" or rounding is Rounding.NONE:
        return None
    for quantity, value in (statement.args, statement.args[::-1]):
        if isinstance(value, Fraction) and (rounding is Rounding.ALL or value.denominator > 1):
            share = Fraction(tolerance.rounding_of(value))
            # A right or a straight angle is a shape, and no measurement. Nor is a lattice point.
            is_shape = in_degrees(quantity) and value % 90 == 0
            if share and not is_shape and not (is_anchored(quantity) and value.denominator == 1):
                return quantity, value, max(share, _LEAST_ROUNDING)
    return None
