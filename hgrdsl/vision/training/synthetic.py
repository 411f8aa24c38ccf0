"""Renders figures in many styles, so that every stroke, mark, label and leader is known.

The marks need not be true of the figure: the detector only learns how they look.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random

import numpy as np

from hgrdsl.readers.image.shapes import Circle, Curve, Segment, unit
from hgrdsl.vision.training.canvas import FINE
from hgrdsl.vision.training.example import Example
from hgrdsl.vision.training.lettering import Letterer
from hgrdsl.vision.training.marking import add_marks
from hgrdsl.vision.training.scenes import Scene, random_scene
from hgrdsl.vision.training.sheet import Sheet
from hgrdsl.vision.training.style import BLACK, Style
from hgrdsl.vision.training.typesetting import Typeface, typeset


def rendered(random: Random, modelled: Sequence[Scene], faces: Sequence[Typeface]) -> Example:
    is_modelled = bool(modelled) and random.random() < 0.45
    scene = _varied(random.choice(modelled), random) if is_modelled else random_scene(random)
    style = Style(random, faces, is_scan=random.random() < (0.85 if is_modelled else 0.3))
    sheet = Sheet(scene, style, random)
    _backdrop(sheet)
    _strokes(sheet)
    _dots(sheet)
    add_marks(sheet)
    letterer = Letterer(sheet)
    letterer.add_labels()
    sheet.example.forms = letterer.mentions()
    sheet.example.pixels = style.worn(sheet.canvas.pixels())
    return sheet.example


def _varied(scene: Scene, random: Random) -> Scene:
    """It may be turned, have lines that run on, and show only part of a circle."""
    scene = scene.mapped(random.choice((1, 1, -1, 1j, cmath.rect(1, random.uniform(0, 7)))))
    for start, end in random.sample(
        scene.segments, min(len(scene.segments), random.choice((0, 0, 0, 1, 2)))
    ):
        scene.rays.append(Segment(end, end + unit(end - start) * random.uniform(0.12, 0.4)))
    for index, curve in enumerate(scene.curves):
        turns = sorted(curve.turn_to(dot) for dot in scene.dots if curve.gap(dot) < 1e-3)
        if len(turns) > 1 and random.random() < 0.2:
            gaps = np.diff([*turns, turns[0] + math.tau])
            start = curve.start + turns[(int(gaps.argmax()) + 1) % len(turns)]
            scene.curves[index] = Curve(curve.circle, start, float(math.tau - gaps.max()))
    return scene


def _backdrop(sheet: Sheet) -> None:
    """Shading, watermarks and clip art, none of which is a stroke."""
    random, scene, style, canvas = sheet.random, sheet.scene, sheet.style, sheet.canvas
    regions = [scene.outline, *(list(curve.path()) for curve in scene.curves)]
    regions += ([*piece, random.choice(sheet.example.points)] for piece in sheet.pieces[:1])
    regions = [region for region in regions if region]
    for depth, region in enumerate(
        regions[:2] if random.random() < (0.12 if style.is_scan else 0.3) else ()
    ):
        if depth and random.random() < 0.5:
            canvas.fill(region, style.paper)
        elif style.is_scan and not depth and random.random() < 0.5:
            canvas.hatch(region, style.ink, random.uniform(3, 6), random.choice((1, -1, 0.6)))
        elif not depth:
            grey = random.randint(130, 230)
            canvas.fill(region, (grey, grey, grey) if style.is_scan else style.colour(140, 245))
    if random.random() < 0.15:
        shade = random.randint(228, 250)
        canvas.stamp(
            typeset("sample copy", style.face, style.em * FINE),
            canvas.size / 2,
            (shade, shade, shade),
        )
    if style.is_scan and random.random() < 0.05:
        centre, reach = random.choice(sheet.example.points), style.span * random.uniform(0.05, 0.14)
        turns = np.exp(2j * np.pi * np.arange(22) / 22)
        canvas.fill(
            [centre + reach * (1.4j + turn * random.uniform(0.3, 1)) for turn in turns],
            style.colour(0, 90),
        )


def _strokes(sheet: Sheet) -> None:
    random, scene, style, canvas = sheet.random, sheet.scene, sheet.style, sheet.canvas
    dashed, bold = (
        random.choice((0, 0 if style.is_scan else 0.6, 0.15, 0.4)),
        0.2 * (style.is_scan and random.random() < 0.2),
    )
    dash = random.uniform(1.5, 6 if style.is_scan else 10) * style.unit + 0.8
    gap = max(dash * random.uniform(0.4, 1), 1.6)

    def stroke(path: Iterable[complex], may_be_dashed: bool) -> None:
        if may_be_dashed and random.random() < dashed:
            canvas.dashes(path, style.mark, style.width, dash, gap)
        elif random.random() < bold:
            canvas.path(path, BLACK, style.width * random.uniform(1.6, 3.2))
        else:
            canvas.path(path, style.ink, style.width)

    for curve in scene.curves:
        stroke(curve.path(), random.random() < 0.15)
    for index, line in enumerate(sheet.example.segments):
        inner = [
            p
            for p in sheet.example.points
            if line.gap(p) < 0.7 and min(abs(p - end) for end in line) > 5
        ]
        cuts = random.sample(inner, min(len(inner), random.randint(0, 1)))
        for part in pairwise([line.start, *cuts, line.end]):
            stroke(part, index > 1 or bool(scene.curves))
    if random.random() < (0.2 if style.is_scan else 0.85):
        size = random.uniform(7, 11) * style.unit
        for start, end in scene.rays:
            canvas.arrowhead(end + unit(end - start) * size / 4, end - start, size, style.ink)


def _dots(sheet: Sheet) -> None:
    """A point that nothing else shows has a dot, or a short stroke across its line."""
    random, style = sheet.random, sheet.style
    radius = style.width / 2 + random.uniform(0.9, 2.6) * style.unit
    colour, habit = random.choice((BLACK, style.ink)), random.random()
    ends = {ray.end for ray in sheet.scene.rays}
    for point in sheet.example.points:
        wedges = sheet.wedges_at(point)
        curves = [curve for curve in sheet.scene.curves if curve.gap(point) < 1]
        is_on_a_line = len(wedges) == 2 and abs(wedges[0].sweep - math.pi) < 0.05 and not curves
        is_centre = any(abs(curve.circle.centre - point) < 1 for curve in sheet.scene.curves)
        if is_on_a_line and not is_centre and habit > 0.7:
            across = wedges[0].first * 1j * (2 + 2 * style.unit)
            sheet.canvas.path(
                [point + across, point - across * (habit > 0.9)], style.ink, style.width
            )
        elif (
            is_on_a_line
            or not wedges
            or (is_centre and habit < 0.6)
            or (habit < 0.18 and point not in ends)
        ):
            sheet.canvas.fill(Curve(Circle(point, radius)).path(16), colour)
