"""The state shared by the translations of a problem's clauses, and their results."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from string import ascii_uppercase

from hgrdsl.readers.formal.parser import FormError, quoted
from hgrdsl.readers.formalgeo.arguments import Run, corners
from hgrdsl.readers.formalgeo.faces import Turn, Walk, enclosed_angles
from hgrdsl.readers.formalgeo.orientation import Orientations
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.theorem import BUNDLED

_SPARE_LETTERS = ascii_uppercase[::-1] + "ΓΔΘΛΞΣΦΨΩ"


@contextmanager
def blaming(clause: str) -> Iterator[None]:
    try:
        yield
    except FormError as error:
        raise ProblemError(f"cannot read {quoted(clause)}: {error}") from None


class Context:
    def __init__(self, letters: Iterable[str]) -> None:
        """`letters` are those that the clauses use for points."""
        self.clause = ""
        """The text of the clause being translated."""
        self.givens: dict[Term, Given] = {}
        self.warnings: list[str] = []
        self.orientations = Orientations()
        self.walks: list[Walk] = []
        self.rims: dict[str, Run] = {}
        """The points of each circle, counterclockwise, by the circle's letter."""
        self.centres: dict[str, str] = {}
        self.minor_arcs: set[Run] = set()
        self.convex_rings: list[tuple[Run, str]] = []
        """Each with its clause, which does not say which way round it runs."""
        self._taken = set(letters)

    def reading(self, clause: str) -> AbstractContextManager[None]:
        self.clause = clause
        return blaming(clause)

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

    def centre(self, letter: str) -> str:
        """The circle's centre, which is added if no clause names it."""
        if letter not in self.centres:
            point = next((p for p in letter + _SPARE_LETTERS if p not in self._taken), None)
            if point is None:
                raise FormError(f"no letter is left for the centre of the circle {letter}")
            self._taken.add(point)
            self.centres[letter] = point
            self.state("center", point, self.circle(letter))
            self.warn(f"gave the name {point} to the centre of the circle {letter}")
        return self.centres[letter]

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
        """States the turns that follow from those known."""
        count = 0
        while count < (count := len(self.givens)):
            self.add_turns(enclosed_angles(self.walks, self.orientations))
            self.add_turns(self._corners_of_convex_rings())

    def _corners_of_convex_rings(self) -> Iterator[Turn]:
        for ring, clause in self.convex_rings:
            turns = {self.orientations.turn(corner) for corner in corners(ring)}
            if turns in ({1, None}, {-1, None}):
                yield from (Turn(c if 1 in turns else c[::-1], clause) for c in corners(ring))
