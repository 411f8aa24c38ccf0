"""Labels the print of real images, and FormalGeo7K's strokes, with the first round's networks.

Neither data set says what its labels read, and FormalGeo7K has no positions. A reading is kept
where the formal statements bear it out, even if it was not the networks' first guess.
"""

import json
import math
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

import numpy as np

import hgrdsl
from hgrdsl.readers.english import forms_from_english
from hgrdsl.readers.formalgeo.folders import diagram_file, problem_files
from hgrdsl.readers.geometry3k.folders import FORMS_FILE, QUESTION_FILE
from hgrdsl.readers.image.detection import Sighting
from hgrdsl.readers.image.glance import Glance, glance_at
from hgrdsl.readers.image.hints import hints_in
from hgrdsl.readers.image.images import decode, ink
from hgrdsl.readers.image.labels import Label
from hgrdsl.readers.image.recognition import recognised
from hgrdsl.readers.image.shapes import Circle, Kind, Pixels, Segment, Symbol
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.terms import Call, names_in
from hgrdsl.vision.training.example import Example, Writing, shrunk, with_crossings
from hgrdsl.vision.training.formalgeo import stated
from hgrdsl.vision.training.geometry3k import distinct_folders, labelled, unexplained

Measure = tuple[str, tuple[complex, ...], str]
"""A kind of subject, the places of its points, and its value."""

_MEASURE_FORM = re.compile(r"Equals\(\w+Of\((Line|Angle|Arc)\(([^()]*)\)\),(.*)\)")
_SUBJECTS = {
    "Line": "segment",
    "Angle": "angle",
    "Arc": "arc",
    "length": "segment",
    "angle": "angle",
}
_LEAST_CHANCE = 0.003


def from_geometry3k(split: Path, symbols: Path, networks: Path) -> Iterator[Example]:
    for folder in distinct_folders(split):
        if found := labelled(folder, symbols):
            example, at = found
            question = json.loads((folder / QUESTION_FILE).read_text("utf-8"))
            example.forms = forms_from_english(question["problem_text"]).first_question
            boxes = [symbol for symbol in example.symbols if symbol.kind is Kind.TEXT]
            measures = annotated_measures(folder, at)
            for box, guesses in zip(
                boxes, recognised(example.pixels, boxes, networks), strict=True
            ):
                labels = [Label(box, text, chance, 1, ()) for text, chance in guesses.items()]
                example.writings += _borne_out(labels, measures, at, hints_in(example.forms).lines)
            yield shrunk(example)


def annotated_measures(folder: Path, at: dict[str, complex]) -> list[Measure]:
    """Those that labels give."""
    forms = json.loads((folder / FORMS_FILE).read_text("utf-8"))["diagram_logic_form"]
    matches = filter(None, (_MEASURE_FORM.fullmatch(form.replace(" ", "")) for form in forms))
    return [
        (_SUBJECTS[kind], tuple(at[name] for name in names.split(",")), value)
        for kind, names, value in (found.groups() for found in matches)
        if not re.search(r"(Line|Angle|Arc)\([A-Z]", value) and at.keys() >= {*names.split(",")}
    ]


def plain(value: str) -> str:
    return re.sub(r"MeasureOf|LengthOf|[Aa]ngle|\\frac|[{}()*/ ]", "", value)


def _borne_out(
    labels: list[Label], measures: list[Measure], at: dict[str, complex], lines: Collection[str]
) -> list[Writing]:
    for label in (label for label in labels if label.confidence > _LEAST_CHANCE):
        box, reach = label.box, 2 * label.box.size.imag
        if meant := [one[:2] for one in measures if plain(one[2]) == plain(label.value or "?")]:
            return [Writing(box, label.text.lower(), *one) for one in meant]
        if (
            label.name in at
            and box.gap(at[label.name]) < reach
            and label.text[0] not in "abdefghlmnqrt"
        ):
            return [Writing(box, label.text.upper().replace("0", "O"), "point", (at[label.name],))]
        if label.letter in lines:
            return [Writing(box, label.text, "line")]
        if label.confidence > 0.9 and not label.letter:
            return [Writing(box, label.text)]
    return []


def from_formalgeo(split: Path, networks: Path) -> Iterator[Example]:
    for file in problem_files(split):
        with suppress(hgrdsl.HgrError):
            problem, pixels = hgrdsl.read_problem(file), decode(diagram_file(file).read_bytes())
            names = {
                name
                for given in problem.givens
                for name in names_in(given.statement)
                if re.fullmatch("[A-Z]", name)
            }
            glance = glance_at(pixels, names, networks)
            named = _named(glance, names)
            if _agrees(problem, glance, {name: point for name, (_, point) in named.items()}):
                example = _example(problem, pixels, glance, named)
                text = json.loads(file.read_text("utf-8"))["problem_text_en"]
                example.forms = forms_from_english(text).first_question
                yield shrunk(example)


def _named(glance: Glance, names: set[str]) -> dict[str, tuple[int, int]]:
    """For each name, its piece of print and its point."""
    options = [
        (label.box.gap(at) / 5 - math.log(label.confidence), str(label.name), index, point)
        for index, readings in enumerate(glance.prints)
        for label, (point, at) in product(readings, enumerate(glance.figure.points))
        if label.name in names and label.confidence > _LEAST_CHANCE and label.box.gap(at) < 30
    ]
    named: dict[str, tuple[int, int]] = {}
    for _, name, index, point in sorted(options):
        if name not in named and all(index != i and point != p for i, p in named.values()):
            named[name] = index, point
    return named


def _agrees(problem: Problem, glance: Glance, points: dict[str, int]) -> bool:
    figure = glance.figure

    def among(relation: str, count: int) -> list[list[int]]:
        found = (names[:count] for names in stated(problem, relation))
        return [[points[name] for name in names] for names in found if points.keys() >= {*names}]

    segments = stated(problem, "segment")
    return (
        len(among("segment", 2)) >= max(0.6 * len(segments), 2)
        and all(figure.joins(*ends) for ends in among("segment", 2))
        and all(any({*row} <= {*line} for line in figure.lines) for row in among("between", 3))
        and all(any(point in ring.rim for ring in figure.rings) for [point] in among("on", 1))
        and len(figure.rings) == len(stated(problem, "circle"))
    )


def _example(
    problem: Problem, pixels: Pixels, glance: Glance, named: dict[str, tuple[int, int]]
) -> Example:
    sighting, figure = glance.sighting, glance.figure
    at = {name: sighting.in_image(figure.points[point]) for name, (_, point) in named.items()}
    segments = [Segment(*map(sighting.in_image, stroke)) for stroke in figure.strokes()]
    curves = [
        curve._replace(
            circle=Circle(
                sighting.in_image(ring.circle.centre), ring.circle.radius / sighting.scale
            )
        )
        for ring in figure.rings
        for curve in ring.curves
    ]
    ends = [*at.values(), *(end for segment in segments for end in segment)]
    example = Example(
        pixels,
        with_crossings(ends, segments, curves, 7 / sighting.scale),
        segments,
        curves,
        has_all_marks=False,
    )
    measures = [
        (_SUBJECTS[sides[0].head], tuple(at[name] for name in names_in(sides[0])), str(sides[1]))
        for given in problem.givens
        if isinstance(given.statement, Call) and given.statement.head == "="
        if isinstance((sides := given.statement.args)[0], Call) and sides[0].head in _SUBJECTS
        if at.keys() >= {*names_in(sides[0])}
    ]
    names = {index: name for name, (index, _) in named.items()}
    for index, (box, readings) in enumerate(zip(_boxes(sighting), glance.prints, strict=True)):
        if name := names.get(index):
            writings = [Writing(box, name, "point", (at[name],))]
        else:
            labels = [Label(box, label.text, label.confidence, 1, ()) for label in readings]
            writings = [
                _by_custom(writing) for writing in _borne_out(labels, measures, {}, [*"abc"])
            ]
        example.writings += writings
        example.symbols += [box] * bool(writings)
    example.unlabelled = unexplained(
        example, (ink(pixels) > 0.2).astype(np.uint8), 0.4 / sighting.scale
    )
    return example


def _boxes(sighting: Sighting) -> list[Symbol]:
    return [sighting.box_in_image(box) for box in sighting.text_boxes]


def _by_custom(writing: Writing) -> Writing:
    """In these problems a small number that is no stated size numbers an angle."""
    is_a_number = writing.text in ("1", "2", "3", "4") and not writing.kind
    return writing._replace(kind="angle") if is_a_number else writing
