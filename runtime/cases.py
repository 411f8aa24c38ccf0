"""Chooses between the roots of an equation, where the drawing or a stated rule can."""

from hgrdsl.runtime.algebra.linear import value_of
from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.algebra.records import Fork
from hgrdsl.runtime.hologram.core import Hologram
from hgrdsl.runtime.hologram.drawing import TOO_CLOSE_DEGREES
from hgrdsl.runtime.hologram.quantities import UNKNOWN
from hgrdsl.runtime.notation import quantity_text
from hgrdsl.runtime.reasons import Reason


class Chosen(Reason):
    __slots__ = ("explanation",)

    def __init__(self, explanation: str) -> None:
        self.explanation = explanation


def open_forks(hologram: Hologram) -> list[Fork]:
    known = hologram.algebra.linear.values
    return [fork for variable, fork in hologram.algebra.forks.items() if variable not in known]


def choose_case(hologram: Hologram) -> bool:
    """Settles one fork if it can, and says whether it did."""
    for rule in (_acute_or_obtuse, _positive_unknown):
        for fork in open_forks(hologram):
            for variable, values in _outcomes(hologram, fork).items():
                if choice := rule(hologram, variable, values):
                    index, explanation = choice
                    hologram.algebra.choose(fork, fork.values[index], Chosen(explanation))
                    return True
    return False


def _outcomes(hologram: Hologram, fork: Fork) -> dict[int, list[Number]]:
    """For each quantity that the fork would fix, its value in each case."""
    outcomes: dict[int, list[Number]] = {}
    for candidate in fork.values:
        for variable, form in hologram.algebra.supposing(fork.variable, candidate).items():
            if variable in hologram.quantities.meanings and (value := value_of(form)) is not None:
                outcomes.setdefault(variable, []).append(value)
    return outcomes


def _only(fits: list[bool]) -> int | None:
    return fits.index(True) if sum(fits) == 1 else None


def _acute_or_obtuse(
    hologram: Hologram, variable: int, values: list[Number]
) -> tuple[int, str] | None:
    quantity = hologram.quantities.meanings[variable]
    drawn = hologram.drawing.angle(*quantity.of) if quantity.kind == "angle" else None
    if drawn is None or abs(drawn - 90) <= TOO_CLOSE_DEGREES:
        return None
    index = _only([(float(value) - 90) * (drawn - 90) > 0 for value in values])
    kind = "acute" if drawn < 90 else "obtuse"
    name = quantity_text(quantity, hologram.names)
    return None if index is None else (index, f"{name} is {kind}, as drawn")


def _positive_unknown(
    hologram: Hologram, variable: int, values: list[Number]
) -> tuple[int, str] | None:
    quantity = hologram.quantities.meanings[variable]
    index = _only([float(value) > 0 for value in values]) if quantity.kind == UNKNOWN else None
    return None if index is None else (index, f"{quantity.of[0]} takes its positive root")
