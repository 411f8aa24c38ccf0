"""The orders that a drawing gave to points which were only known to be collinear."""

from fractions import Fraction

from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.inference.root_choice import Chosen
from hgrdsl.runtime.ir.terms import call


def drawn_orders(hologram: Hologram) -> list[Chosen]:
    """An order decides which angles are one, and no reason records that. So all are listed."""
    found = []
    for triple in hologram.facts.lines.drawn_orders:
        names = [hologram.names[point] for point in triple]
        a, middle, b = min(names, names[::-1])
        test = call("<", Fraction(90), call("angle", a, middle, b))
        found.append(Chosen(f"{middle} lies between {a} and {b}, as drawn", test))
    return sorted(found, key=lambda order: order.explanation)
