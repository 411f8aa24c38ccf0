"""Chooses between the roots of an equation, where the drawing or a stated rule can."""

import math
from collections.abc import Container
from fractions import Fraction
from functools import partial

from hgrdsl.runtime.algebra.elimination import value_of
from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.algebra.records import Fork
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.visual import sizes_in_layouts
from hgrdsl.runtime.ir.terms import Term, call
from hgrdsl.runtime.primitives.values import UNKNOWN
from hgrdsl.runtime.provenance import Reason
from hgrdsl.runtime.text.notation import quantity_term, quantity_text
from hgrdsl.runtime.text.numbers import value_text
from hgrdsl.runtime.thresholds.margins import (
    ALIKE_DEGREES,
    CLEARLY_LONGER,
    CLEARLY_OFF_DEGREES,
    PLAIN_DEGREES,
    TOO_CLOSE_DEGREES,
)

SUPPOSE = "suppose "


class Chosen(Reason):
    __slots__ = ("explanation", "test")

    def __init__(self, explanation: str, test: Term | None = None) -> None:
        self.explanation = explanation
        self.test = test
        """What holds in just those figures that have this root."""


class Supposed(Chosen):
    """A root that nothing picks. A result rests on it only if the other roots were tried too."""

    __slots__ = ()


def supposition(hologram: Hologram, fork: Fork, value: Number) -> Supposed:
    quantity = hologram.quantities.meanings.get(fork.variable)
    name = quantity_text(quantity, hologram.names) if quantity else "a term"
    return Supposed(f"{SUPPOSE}{name} {value_text(value)}")


def choose_root(hologram: Hologram, declared: Container[str] | None = None) -> bool:
    """Settles one fork if it can, and says whether it did.

    A replay makes only the choices that its proof has `declared`, and those even by a close call.
    """
    margin = PLAIN_DEGREES if declared is None else TOO_CLOSE_DEGREES
    by_angle = partial(_acute_or_obtuse, margin=margin)
    rules = (_as_in_layouts, by_angle, _nearest_angle, _longer_or_shorter, _positive_unknown)
    for rule in rules:
        for fork in hologram.algebra.open_forks():
            for variable, values in _outcomes(hologram, fork).items():
                choice = rule(hologram, variable, values)
                if choice and (declared is None or choice[1] in declared):
                    index, explanation = choice
                    reason = Chosen(explanation, _nearest_to(hologram, variable, values, index))
                    hologram.algebra.choose(fork, fork.values[index], reason)
                    return True
    return False


def _nearest_to(hologram: Hologram, variable: int, values: list[Number], index: int) -> Term:
    chosen, *others = map(
        Fraction, map(float, [values[index], *values[:index], *values[index + 1 :]])
    )
    quantity = quantity_term(hologram.quantities.meanings[variable], hologram.names)
    reach = min((abs(other - chosen) / 2 for other in others), default=abs(chosen))
    return call("<", call("abs", call("-", quantity, chosen)), reach)


def _outcomes(hologram: Hologram, fork: Fork) -> dict[int, list[Number]]:
    """For each quantity that the fork would fix, its value in each case."""
    outcomes: dict[int, list[Number]] = {}
    for candidate in fork.values:
        for variable, form in hologram.algebra.supposing(fork.variable, candidate).items():
            if variable in hologram.quantities.meanings and (value := value_of(form)) is not None:
                outcomes.setdefault(variable, []).append(value)
    return {v: values for v, values in outcomes.items() if len(values) == len(fork.values)}


def _only(fits: list[bool]) -> int | None:
    return fits.index(True) if sum(fits) == 1 else None


def _as_in_layouts(
    hologram: Hologram, variable: int, values: list[Number]
) -> tuple[int, str] | None:
    quantity = hologram.quantities.meanings[variable]
    sizes = [] if quantity.kind == UNKNOWN else sizes_in_layouts(hologram, *quantity)
    nearest = {min(range(len(values)), key=lambda i: abs(float(values[i]) - s)) for s in sizes}
    if len(nearest) != 1 or len(set(map(float, values))) < len(values):
        return None
    name = quantity_text(quantity, hologram.names)
    return nearest.pop(), f"{name} takes the root that it has in figures built to scale"


def _acute_or_obtuse(
    hologram: Hologram, variable: int, values: list[Number], margin: float
) -> tuple[int, str] | None:
    quantity = hologram.quantities.meanings[variable]
    drawn = hologram.sketch.angle(*quantity.of) if quantity.kind == "angle" else None
    if drawn is None or abs(drawn - 90) <= margin:
        return None
    index = _only([(float(value) - 90) * (drawn - 90) > 0 for value in values])
    kind = "acute" if drawn < 90 else "obtuse"
    name = quantity_text(quantity, hologram.names)
    return None if index is None else (index, f"{name} is {kind}, as drawn")


def _nearest_angle(
    hologram: Hologram, variable: int, values: list[Number]
) -> tuple[int, str] | None:
    quantity = hologram.quantities.meanings[variable]
    drawn = hologram.sketch.angle(*quantity.of) if quantity.kind == "angle" else None
    misses = [abs(float(value) - drawn) for value in values if drawn is not None]
    index = _only([miss <= CLEARLY_OFF_DEGREES for miss in misses])
    if index is None or misses[index] > ALIKE_DEGREES:
        return None
    return index, f"{quantity_text(quantity, hologram.names)} takes the root that it is drawn near"


def _longer_or_shorter(
    hologram: Hologram, variable: int, values: list[Number]
) -> tuple[int, str] | None:
    """Compares a length with half of, or all of, each known one that shares an end with it."""
    quantity, meanings = hologram.quantities.meanings[variable], hologram.quantities.meanings
    if (
        quantity.kind != "length"
        or len(quantity.of) != 2
        or not hologram.sketch.shows(*quantity.of)
    ):
        return None
    fits = [True] * len(values)
    for other, known in hologram.algebra.values.items():
        kind, ends = meanings.get(other, ("", ()))
        if kind == "length" and len(ends) == 2 and {*ends} & {*quantity.of}:
            ours, theirs = hologram.sketch.length(*quantity.of), hologram.sketch.length(*ends)
            for share in (0.5, 1) if ours and theirs else ():
                gap = math.log((ours or 1) / (theirs or 1) / share)
                if abs(gap) > CLEARLY_LONGER:
                    agreeing = [(float(value) - share * float(known)) * gap > 0 for value in values]
                    fits = [*map(all, zip(fits, agreeing, strict=True))] if any(agreeing) else fits
    index = _only(fits)
    name = quantity_text(quantity, hologram.names)
    return None if index is None else (index, f"{name} takes the root that fits its drawn length")


def _positive_unknown(
    hologram: Hologram, variable: int, values: list[Number]
) -> tuple[int, str] | None:
    quantity = hologram.quantities.meanings[variable]
    if hologram.quantities.has_signs:
        return None  # among coordinates, a negative root is as good as any
    positive = [float(value) > 0 for value in values]
    index = _only(positive) if quantity.kind == UNKNOWN and all(values) else None
    return None if index is None else (index, f"{quantity.of[0]} takes its positive root")
