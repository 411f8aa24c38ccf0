"""Makes a picture of a problem, with a layer for each step of its solution."""

import cmath
import math
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from typing import Any

from hgrdsl.reports.pictures import marks
from hgrdsl.reports.pictures.picture import Bow, Layer, Picture, unit
from hgrdsl.reports.pictures.placing import Placing, placing_of
from hgrdsl.reports.pictures.unnamed import add_circles, drop_perpendicular
from hgrdsl.reports.typesetting import unicode_text
from hgrdsl.runtime.hologram.givens import resolve
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, head_of, names_in
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, quantities_in
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.results.working import WorkedStep, Working
from hgrdsl.runtime.text.notation import in_unit_of, measure_text, source_text, textbook


def problem_picture(working: Working) -> Picture | None:
    """`None` if the problem has no figure, or none can be found that fits it."""
    pool, problem = Pool((), working.definitions), working.problem.assuming(working.assumed)
    parts = [part for step in working.steps for part in (*step.folded, step)]
    old = {*names_in(*(given.statement for given in problem.givens), problem.target or "")}
    made = (s for part in parts for s in part.added if not old >= {*names_in(s)})
    extended = replace(
        problem,
        givens=problem.givens + tuple(Given(s, "") for s in made if head_of(s) != "and"),
        positions={**problem.positions, **working.constructed},
    )
    placing = placing_of(extended, pool, working.is_modelled)
    if placing is None:
        return None
    resolved = resolve(problem, pool)
    painter = _Painter(placing, pool, working.constructed.keys())
    painter.paint([*(statement for statement, _ in resolved.statements), *resolved.implied])
    if resolved.target is not None and head_of(resolved.target) in MEASURES:
        painter.label(resolved.target, "?", only_if_bare=True)
    unseen = set(working.constructed)
    for step in working.steps:
        painter.add_layer((*step.folded, step), unseen)
    return painter.picture


class _Painter:
    def __init__(self, placing: Placing, pool: Pool, constructed: Set[str]) -> None:
        self.picture = Picture(dict(placing.points), circles=dict(placing.circles))
        self._given = [at for name, at in placing.points.items() if name not in constructed]
        self._circles = placing.circles
        self._placed = {**placing.points, **{n: c.centre for n, c in placing.circles.items()}}
        self._definitions = pool.definitions

    def paint(self, givens: list[Call]) -> None:
        facts = self._facts(givens)
        drawn = (
            s
            for fact, at in facts
            if fact.head not in COMPARISONS
            for s in marks.strokes_of(fact, at)
        )
        self.picture.segments = marks.uncovered(drawn)
        measured = (s for fact, at in facts if fact in givens for s in marks.strokes_of(fact, at))
        self.picture.segments += marks.uncovered(measured, self.picture.segments)
        marks.mark(self.picture, facts)
        add_circles(self.picture, facts)
        for given in (given for given in givens if given.head == "="):
            for measure, value in (given.args, given.args[::-1]):
                is_label = all(isinstance(part, str) for part in quantities_in(value))
                is_square = value == 90 and head_of(measure) == "angle"
                if head_of(measure) in MEASURES and is_label and not is_square:
                    self.label(measure, _value_text(measure, value))

    def label(self, measure: Term, text: str, only_if_bare: bool = False) -> None:
        assert isinstance(measure, Call)
        if not self._placed.keys() >= {*names_in(measure)}:
            return  # a figure for impossible givens has only the points of their relations
        picture, where = self.picture, marks.figure(measure, self._placed)
        if measure.head == "length" and len(where) == 2:
            inside = (p for p in self._given if p not in where and marks.covers(where, (p, p)))
            # Beside a divided segment, a bare value could be taken for that of a part.
            text = f"{measure_text(measure)} = {text}" if any(True for _ in inside) else text
            _note(picture.lengths, tuple(sorted(where, key=_reading_order)), text, only_if_bare)
        elif measure.head == "angle":
            a, vertex, b = where
            twins = (c for c, _ in picture.angles if c[1] == vertex and _same_arms(c, where))
            _note(picture.angles, next(twins, (a, vertex, b)), text, only_if_bare)
        elif measure.head == "distance" and (stroke := drop_perpendicular(picture, *where)):
            _note(picture.lengths, stroke, text, only_if_bare)
        elif measure.head in ("x", "y"):
            picture.coordinates.setdefault(str(measure.args[0]), {}).setdefault(measure.head, text)
        elif measure.head in ("measure", "length"):
            _note(picture.arc_measures, self._bow(measure.args[0]), text, only_if_bare)

    def add_layer(self, parts: Iterable[WorkedStep], unseen: set[str]) -> None:
        picture, layer = self.picture, Layer()
        for part in parts:
            names = [name for name in names_in(*part.places.values()) if name in picture.points]
            layer.points += (picture.points[name] for name in names)
            added = self._facts(part.added)
            add_circles(picture, added)
            if new := [name for name in names if name in unseen]:
                layer.new_points += new
                layer.right_angles += marks.right_angles(added)
                unseen.difference_update(new)
            earlier = [stroke for other in (*picture.layers, layer) for stroke in other.added]
            strokes = (stroke for fact in added for stroke in marks.strokes_of(*fact))
            layer.added += marks.uncovered(strokes, picture.segments + picture.added + earlier)
            self._highlight(part.statements, layer)
        layer.segments = marks.uncovered(layer.segments)
        picture.layers.append(layer)

    def _highlight(self, statements: Iterable[Term], layer: Layer) -> None:
        for fact, placed in self._facts(statements):
            if fact.head != "mentioned":
                layer.segments += marks.strokes_of(fact, placed)
        for measure in dict.fromkeys(q for s in statements for q in quantities_in(s)):
            if isinstance(measure, Call) and measure.head == "angle":
                layer.angles.append(marks.figure(measure, self._placed))
            elif isinstance(measure, Call) and len(measure.args) == 1:
                layer.arcs += self._bows(measure.args[0])

    def _facts(self, statements: Iterable[Term]) -> list[marks.Fact]:
        return list(marks.facts_in(written_out(statements, self._definitions), self._placed))

    def _bows(self, subject: Term) -> Iterator[Bow]:
        if isinstance(subject, str) and subject in self._circles:
            yield self._circles[subject]
        yield from (self._bow(part) for part in calls_in(subject) if part.head.endswith("arc"))

    def _bow(self, arc: Term) -> Bow:
        assert isinstance(arc, Call)
        circle = self._circles[str(arc.args[-1])]
        start, *through, end = (
            math.degrees(cmath.phase(self._placed[str(point)] - circle.centre))
            for point in arc.args[:-1]
        )
        sweep = (end - start) % 360
        forward = (
            (through[0] - start) % 360 < sweep
            if through
            else (sweep <= 180) == (arc.head == "minor_arc")
        )
        return (
            circle._replace(start=start, sweep=sweep)
            if forward
            else circle._replace(start=end, sweep=360 - sweep)
        )


def _value_text(measure: Term, value: Term) -> str:
    if isinstance(value, str) and value.startswith("∠"):
        return source_text(value).removeprefix("∠")
    return unicode_text(in_unit_of(measure, textbook(value)))


def _note(labels: list[tuple[Any, str]], where: object, text: str, only_if_bare: bool) -> None:
    for index, (other, written) in enumerate(labels):
        if other == where:
            if not only_if_bare and text.rpartition(" = ")[2] not in written.split(" = "):
                labels[index] = where, f"{written} = {text.rpartition(' = ')[2]}"
            return
    labels.append((where, text))


def _same_arms(one: tuple[complex, ...], other: tuple[complex, ...]) -> bool:
    ours, theirs = ([unit(c[i] - c[1]) for i in (0, 2)] for c in (one, other))
    return all(min(abs(arm - rival) for rival in theirs) < 0.06 for arm in ours)


def _reading_order(point: complex) -> tuple[float, float]:
    return point.real, point.imag
