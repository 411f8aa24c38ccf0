"""Keeps `perpendicular` and angles of 90° in step, since they are two names for one thing."""

from itertools import product

from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.records import Entailed
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.hologram.quantities import Quantities
from hgrdsl.runtime.provenance import Joint


class RightAngles(Forkable):
    def __init__(self, facts: Facts, quantities: Quantities, algebra: Algebra) -> None:
        self._facts = facts
        self._quantities = quantities
        self._algebra = algebra
        self._epoch = self._facts_read = self._changes_read = 0
        self._undrawn: list[int] = []
        """Right angles whose arms are not both segments yet."""

    def measure_perpendiculars(self) -> None:
        lines, log = self._facts.lines, self._facts.log
        if self._epoch != self._facts.epoch:
            self._epoch, self._facts_read = self._facts.epoch, 0
        new, self._facts_read = log[self._facts_read :], len(log)
        for relation, values, reason in new:
            if relation != "perpendicular":
                continue
            first, second = (lines.line_of[pair] for pair in values)
            if (vertex := lines.meeting(first, second)) is not None:
                arms = (
                    sorted({lines.ray(vertex, p) for p in lines.points[line] if p != vertex})
                    for line in (first, second)
                )
                for a, b in product(*arms):
                    angle = self._quantities.variable("angle", (a, vertex, b))
                    self._algebra.state({(angle,): 1, (): -90}, "=", reason)

    def notice_right_angles(self) -> None:
        algebra, meanings = self._algebra, self._quantities.meanings
        changed, self._changes_read = algebra.changes[self._changes_read :], len(algebra.changes)
        right_angles = self._undrawn + [
            variable
            for variable in dict.fromkeys(changed)
            if (value := algebra.values.get(variable)) is not None
            and variable in meanings
            and meanings[variable].kind == "angle"
            and compare(value, 90) == 0
        ]
        self._undrawn = []
        for variable in right_angles:
            a, vertex, b = meanings[variable].of
            arms = ((vertex, a), (vertex, b))
            drawn = [why for arm in arms if (why := self._facts.reason_for("segment", arm))]
            if len(drawn) == 2:
                is_right = Entailed({(variable,): 1, (): -90}, "=", algebra.why(variable))
                self._facts.add("perpendicular", arms, Joint(is_right, *drawn))
            else:
                self._undrawn.append(variable)
