"""The state shared by the translations of a problem's forms, and their results."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, count
from string import ascii_uppercase
from typing import TypeVar

from hgrdsl.readers.drawing.sketch import NamedSketch, Names
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.runtime.ir.problem import Given, Position
from hgrdsl.runtime.ir.terms import Call, Term, calls_in
from hgrdsl.runtime.ir.theorem import BUNDLED
from hgrdsl.runtime.text.notation import source_text

T = TypeVar("T")
_MOST_NAMED_CORNERS = 100
_POINT_NAME = re.compile(r"point_\d+|[A-Z](?:_?\d+)?'*")


@lru_cache(maxsize=1024)
def split_points(text: str) -> Names:
    """The names in a run such as `AB'`, or nothing if it is not such a run."""
    names = tuple(_POINT_NAME.findall(text))
    return names if "".join(names) == text else ()


def is_placeholder(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("$")


def only(candidates: Iterable[T], what: str) -> T:
    found = list(dict.fromkeys(candidates))
    if len(found) != 1:
        raise FormError(f"the figure has {'more than one' if found else 'no'} {what}")
    return found[0]


class Circles:
    """Names each circle after its centre. A radius label tells concentric ones apart."""

    def __init__(self, forms: Sequence[Term], centres: Iterable[str]) -> None:
        labels: dict[str, set[str]] = {centre: set() for centre in centres}
        for part in (part for form in forms for part in calls_in(form) if part.head == "Circle"):
            centre = part.args[0] if part.args else None
            if isinstance(centre, str) and split_points(centre) == (centre,):
                labels.setdefault(centre, set()).update(map(source_text, part.args[1:2]))
        self.centres: dict[str, str] = {}
        self.labelled: dict[tuple[str, str], str] = {}
        for centre, found in sorted(labels.items()):
            for number, label in enumerate(sorted(found) or [""], 1):
                name = f"⊙{centre}" + f" no. {number}" * (len(found) > 1)
                self.centres[name] = centre
                self.labelled[centre, label] = name

    def about(self, centre: str) -> list[str]:
        return [name for name, other in self.centres.items() if other == centre]


class Context:
    def __init__(self, sketch: NamedSketch, circles: Circles) -> None:
        self.sketch = sketch
        self.circles = circles
        self.form = ""
        """The text of the form being translated."""
        self.givens: dict[Term, Given] = {}
        self.warnings: list[str] = []
        self.angle_labels: dict[Term, Names] = {}
        self.bisected: dict[Term, Names] = {}
        """For a line that has only a letter, the triangle of which it bisects a side."""
        self.filled: list[set[str]] = []
        """The corners of each polygon that is said to be shaded."""
        self.taken: set[str] | None = None
        """The names in use. Until they are known, no point can be added."""
        self.added: dict[str, Position] = {}
        self._roles: dict[str, str] = {}

    def state(self, relation: str, *args: Term) -> None:
        statement = Call(relation, args)
        self.givens.setdefault(statement, Given(statement, self.form))

    def define(self, definition: str, *args: Term) -> None:
        """States a relation whose meaning is in the bundled library."""
        self.state(BUNDLED + definition, *args)

    def warn(self, reading: str) -> None:
        """Reports how the current form was read, where that took a choice or a repair."""
        self.warnings.append(f"in `{self.form}`, {reading}")

    def add_point(self, role: str, letter: str, at: Position | None = None) -> str:
        """A name for a point that a statement needs and nobody named."""
        if self.taken is None:
            raise FormError(f"the figure has no {role}")
        if role not in self._roles:
            names = chain(letter, ascii_uppercase[::-1], (f"{letter}{n}" for n in count(1)))
            name = self._roles[role] = next(name for name in names if name not in self.taken)
            self.taken.add(name)
            self.added |= {name: at} if at else {}
            self.warn(f"gave the name {name} to the {role}")
        return self._roles[role]

    def point(self, term: Term) -> str:
        if isinstance(term, Call) and term.head == "Point" and len(term.args) == 1:
            term = term.args[0]
        if isinstance(term, str) and (
            split_points(term) == (term,) or term in self.sketch.positions
        ):
            return term
        raise FormError(f"`{source_text(term)}` is not a point")

    def points(self, call: Call, *counts: int) -> Names:
        """A call's arguments as different points. One run of names, as in `Line(AB)`, will do."""
        args = call.args
        if len(args) == 1 and isinstance(args[0], str) and len(split_points(args[0])) > 1:
            args = split_points(args[0])
        if len(args) not in counts:
            named = len(args) == 1 and isinstance(args[0], str | Fraction)
            cause = "is tied to no points" if named else "has the wrong number of points"
            raise FormError(f"`{source_text(call)}` {cause}")
        points = tuple(map(self.point, args))
        if len(set(points)) < len(points):
            raise FormError(f"`{source_text(call)}` repeats a point")
        return points

    def corners(self, shape: Call, size: int | None) -> Names:
        """A polygon's arguments as points. `size` is how many its kind has, if that is fixed."""
        return self.points(shape, *([size] if size else range(3, _MOST_NAMED_CORNERS)))


def expect(term: Term, what: str, *heads: str) -> Call:
    if not isinstance(term, Call) or term.head not in heads:
        raise FormError(f"`{source_text(term)}` is not {what}")
    return term


def arguments(call: Call, count: int) -> tuple[Term, ...]:
    if len(call.args) != count:
        raise FormError(f"`{call.head}` takes {count} argument{'s' * (count != 1)}")
    return call.args


def argument(call: Call) -> Term:
    return arguments(call, 1)[0]
