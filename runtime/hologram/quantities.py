"""Gives each measure of the figure one variable, whatever name it goes by."""

from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.algebra.polynomials import constant
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.algebra.variables import NOT_NEGATIVE, REAL, Range, Rank
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.primitives.values import UNKNOWN, Arc, Quantity, Row, Sector
from hgrdsl.runtime.provenance import EVIDENT, Reason


class Quantities(Forkable):
    def __init__(self, facts: Facts, algebra: Algebra) -> None:
        self.meanings: dict[int, Quantity] = {}
        self.kinds: set[str] = set()
        self._facts = facts
        self._algebra = algebra
        self._variables: dict[tuple[str, Row], int] = {}  # under every name used so far
        self._constants: dict[Number, int] = {}

    @property
    def has_signs(self) -> bool:
        """Whether a signed measure has been spoken of, so that a mirror image is another figure."""
        return any(MEASURES[kind].first.signed for kind in self.kinds - {UNKNOWN})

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
        identities = {v: self._identity(*quantity) for v, quantity in self.meanings.items()}
        for variable, identity in identities.items():
            # An angle is taken to be open only for as long as its arms are not known to be one.
            if identity == 0 and self.meanings[variable].kind == "angle":
                self._algebra.widen(variable, NOT_NEGATIVE)
        for variable, identity in identities.items():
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
            variable = self._algebra.new_variable(*_range_and_rank(identity))
            self._variables[identity] = variable
            self.meanings[variable] = identity
            self.kinds.add(kind)
            if kind != UNKNOWN and (cue := MEASURES[kind].first.cue):
                self._facts.add(cue, identity.of, EVIDENT)
            for value in of:
                arc = value.arc if isinstance(value, Sector) else value
                if isinstance(arc, Arc) and arc.start != arc.end:
                    self._facts.add("arc_of", (arc, arc.circle), EVIDENT)
        return self._variables[identity]

    def _identity(self, kind: str, of: Row) -> Quantity | int:
        """A measure's one name, or its value where the order of points alone fixes it."""
        if kind == UNKNOWN:
            return Quantity(kind, of)
        identity = MEASURES[kind].taking(of).identity(self._facts.lines, *of)
        return identity if isinstance(identity, int) else Quantity(kind, identity)

    def _constant(self, value: Number) -> int:
        if value not in self._constants:
            self._constants[value] = variable = self._algebra.new_variable(REAL, Rank.BASIC)
            self._algebra.state({(variable,): -1} | constant(value), "=", EVIDENT)
        return self._constants[value]


def _range_and_rank(quantity: Quantity) -> tuple[Range, Rank]:
    if quantity.kind == UNKNOWN:
        return REAL, Rank.UNKNOWN
    record = MEASURES[quantity.kind].taking(quantity.of)
    return record.range(*quantity.of), record.rank
