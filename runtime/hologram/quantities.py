"""Gives each measure of the figure one variable, whatever name it goes by."""

from typing import NamedTuple

from hgrdsl.runtime.algebra.linear import Rank
from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.algebra.polynomials import constant
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.algebra.variables import POSITIVE, REAL, Range
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.hologram.figures import MAJOR, MINOR, Arc, Row, Sector
from hgrdsl.runtime.hologram.polygons import true_corners
from hgrdsl.runtime.provenance import EVIDENT, Reason
from hgrdsl.runtime.vocabulary import turnings

UNKNOWN = "unknown"
_UP_TO_STRAIGHT = Range(0, 180, low_included=False)
_FROM_STRAIGHT = Range(180, 360)
_UP_TO_A_TURN = Range(0, 360, low_included=False)


class Quantity(NamedTuple):
    """A measure and the figures that it is taken of, or an unknown and its name."""

    kind: str
    of: Row


class Quantities:
    def __init__(self, facts: Facts, algebra: Algebra) -> None:
        self.meanings: dict[int, Quantity] = {}
        self.kinds: set[str] = set()
        self._facts = facts
        self._algebra = algebra
        self._variables: dict[tuple[str, Row], int] = {}  # under every name used so far
        self._constants: dict[Number, int] = {}

    def variable(self, kind: str, of: Row) -> int:
        variable = self._variables.get((kind, of))
        if variable is None:
            variable = self._variables[kind, of] = self._resolve(kind, of)
        return variable

    def find(self, kind: str, of: Row) -> int | None:
        """The measure's variable, if anything has spoken of it yet."""
        identity = self._identity(kind, of)
        return self._variables.get(identity) if isinstance(identity, Quantity) else None

    def follow_lines(self, reason: Reason) -> None:
        """After lines merge, equates the measures that have turned out to be one."""
        self._variables.clear()
        for variable, quantity in list(self.meanings.items()):
            identity = self._identity(*quantity)
            if isinstance(identity, Quantity):
                same = self._variables.setdefault(identity, variable)
            else:
                same = self._constant(identity)
            if same != variable:
                self._algebra.state({(variable,): 1, (same,): -1}, "=", reason)

    def _resolve(self, kind: str, of: Row) -> int:
        identity = self._identity(kind, of)
        if not isinstance(identity, Quantity):
            return self._constant(identity)
        if identity not in self._variables:
            variable = self._algebra.linear.new_variable(*_range_and_rank(identity))
            self._variables[identity] = variable
            self.meanings[variable] = identity
            self.kinds.add(kind)
            arc = of[0].arc if isinstance(of[0], Sector) else of[0]
            if isinstance(arc, Arc):
                self._facts.add("arc_of", (arc, arc.circle), EVIDENT)
        return self._variables[identity]

    def _identity(self, kind: str, of: Row) -> Quantity | int:
        """A measure's one name, or its value where the order of points alone fixes it."""
        lines, subject = self._facts.lines, of[0]
        if kind in ("angle", "reflex"):
            a, vertex, b = of
            first, second = lines.ray(vertex, a), lines.ray(vertex, b)
            if first == second or vertex in (a, b):
                return 0 if kind == "angle" else 360
            if of in lines.betweens:
                return 180
            return Quantity(kind, (min(first, second), vertex, max(first, second)))
        if len(of) == 2:
            return Quantity(kind, (min(of), max(of))) if of[0] != of[1] else 0
        if type(subject) is tuple:
            corners = true_corners(subject, lines)
            if len(set(corners)) < 3:
                return 0 if kind == "area" else Quantity(kind, (min(turnings(subject)),))
            return Quantity(kind, (min(turnings(corners)),))
        return Quantity(kind, of)

    def _constant(self, value: Number) -> int:
        if value not in self._constants:
            self._constants[value] = variable = self._algebra.linear.new_variable(REAL, Rank.BASIC)
            self._algebra.state({(variable,): -1} | constant(value), "=", EVIDENT)
        return self._constants[value]


def _range_and_rank(quantity: Quantity) -> tuple[Range, Rank]:
    match quantity:
        case ("angle", _):
            return _UP_TO_STRAIGHT, Rank.BASIC
        case ("reflex", _):
            return _FROM_STRAIGHT, Rank.DERIVED
        case ("measure", (arc,)):
            ranges = {MINOR: _UP_TO_STRAIGHT, MAJOR: _FROM_STRAIGHT}
            return ranges.get(arc.through, _UP_TO_A_TURN), Rank.DERIVED
        case ("length", (_, _)) | ("radius", _):
            return POSITIVE, Rank.BASIC
    return (REAL, Rank.UNKNOWN) if quantity.kind == UNKNOWN else (POSITIVE, Rank.DERIVED)
