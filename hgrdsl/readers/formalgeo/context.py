"""The state shared by the translations of a problem's clauses, and their results."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from hgrdsl.readers.formal.parser import FormError, quoted
from hgrdsl.readers.formalgeo.arguments import Run
from hgrdsl.readers.formalgeo.faces import Turn, Walk, enclosed_angles
from hgrdsl.readers.formalgeo.orientation import Orientations
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.theorem import BUNDLED


class Context:
    def __init__(self) -> None:
        self.clause = ""
        """The text of the clause being translated."""
        self.givens: dict[Term, Given] = {}
        self.warnings: list[str] = []
        self.orientations = Orientations()
        self.walks: list[Walk] = []
        self.rims: dict[str, Run] = {}
        """The points of each circle, counterclockwise, by the circle's letter."""
        self.centres: dict[str, str] = {}

    @contextmanager
    def reading(self, clause: str) -> Iterator[None]:
        self.clause = clause
        try:
            yield
        except FormError as error:
            raise ProblemError(f"cannot read {quoted(clause)}: {error}") from None

    def state(self, relation: str, *args: Term) -> None:
        statement = Call(relation, args)
        self.givens.setdefault(statement, Given(statement, self.clause))

    def define(self, definition: str, *args: Term) -> None:
        """States a relation whose meaning is in the bundled library."""
        self.state(BUNDLED + definition, *args)

    def warn(self, reading: str) -> None:
        """Reports how the current clause was read, where that took a choice."""
        self.warnings.append(f"in {quoted(self.clause)}, {reading}")

    def circle(self, letter: str) -> str:
        """The circle's name, which must differ from that of a point with its letter."""
        self.state("circle", name := f"⊙{letter}")
        return name

    def line(self, points: Run) -> None:
        self.orientations.add_line(points)
        for index in range(len(points) - 2):
            self.state("between", *points[index : index + 3])

    def counterclockwise(self, *triples: Run) -> None:
        """States those that are new. One that contradicts earlier clauses is left out."""
        for triple in triples:
            if self.orientations.turn(triple) == 1:
                continue
            if self.orientations.add(triple):
                self.state("counterclockwise", *triple)
            else:
                self.warn(f"left out that {triple} runs counterclockwise, which other clauses deny")

    def add_turns(self, turns: Iterable[Turn]) -> None:
        current = self.clause
        for triple, self.clause in turns:
            self.counterclockwise(triple)
        self.clause = current

    def settle(self) -> None:
        """States the turns that the faces add to those known."""
        count = 0
        while count < (count := len(self.givens)):
            self.add_turns(enclosed_angles(self.walks, self.orientations))
