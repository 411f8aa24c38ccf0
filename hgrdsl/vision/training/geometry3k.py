"""Turns Geometry3K's positions and symbol boxes into labels on its images."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import cv2
import numpy as np

from hgrdsl.readers.formal.context import split_points
from hgrdsl.readers.geometry3k.folders import FORMS_FILE, IMAGE_FILE, problem_folders
from hgrdsl.readers.image.images import decode, ink
from hgrdsl.readers.image.shapes import (
    Circle,
    Curve,
    Field,
    Kind,
    Segment,
    Symbol,
    dots_in,
    fitted_circle,
    paint,
    pixel,
    sampled,
)
from hgrdsl.readers.image.strokes import merged
from hgrdsl.vision.training.example import Example, shrunk, with_crossings

_SYMBOL_KINDS = {
    "text": Kind.TEXT,
    "perpendicular": Kind.RIGHT_ANGLE,
    "bar": Kind.TICK,
    "parallel": Kind.PARALLEL,
    "angle": Kind.ARC,
    "arrow": Kind.LEADER,
    "head": Kind.LEADER,
    "tail": Kind.LEADER,
}
_COUNTS = {"double": 2, "triple": 3, "quad": 4, "quadruple": 4, "quintuple": 4}
_ON_CIRCLE = re.compile(r"PointLiesOnCircle\((\w+'?), *Circle\((\w+'?)(, *\w+)?\)")


def distinct_folders(split: Path) -> list[Path]:
    """One problem folder for each different image."""
    return [*{hash((f / IMAGE_FILE).read_bytes()): f for f in problem_folders(split)}.values()]


def annotated_examples(split: Path, symbols: Path) -> Iterator[Example]:
    for folder in distinct_folders(split):
        if found := labelled(folder, symbols):
            yield shrunk(found[0])


def labelled(folder: Path, symbols: Path) -> tuple[Example, dict[str, complex]] | None:
    """The example and where its named points are, unless the positions do not fit the image."""
    pixels = decode((folder / IMAGE_FILE).read_bytes())
    forms = json.loads((folder / FORMS_FILE).read_text(encoding="utf-8"))
    at = {name: complex(*place) for name, place in forms["point_positions"].items()}
    pairs = (split_points(line) for line in forms["line_instances"])
    segments = [Segment(at[p[0]], at[p[1]]) for p in pairs if len({*p} & at.keys()) == len(p) == 2]
    circles = list(_circles(forms, at))
    strokes = (ink(pixels) > 0.2).astype(np.uint8)
    boxes = symbols / f"{folder.name}.xml"
    if not (segments or circles) or not boxes.exists():
        return None
    distance = np.asarray(cv2.distanceTransform(1 - strokes, cv2.DIST_L2, 3), np.float32)
    shift, size = _shift(segments, circles, distance), max(strokes.shape) / 375

    def inked(shape: Segment | Circle) -> float:
        return float((sampled(distance, _along(shape)) < 2.5 * size).mean())

    moved = [Segment(start + shift, end + shift) for start, end in segments]
    segments = [segment for segment in moved if inked(segment) > 0.75]
    circles = [_snapped(Circle(c.centre + shift, c.radius), strokes, 5 * size) for c in circles]
    circles = [circle for circle in circles if inked(circle) > 0.8]
    if len(segments) < 0.7 * len(moved) or not (segments or circles):
        return None
    at = {name: place + shift for name, place in at.items()}
    # The annotators put further points on the corners of marks, and joined them.
    segments = [segment for segment in merged(segments, 3 * size) if segment.length > 26 * size]
    curves = [*map(Curve, circles)]
    shown = [place for place in at.values() if _shows(place, segments, curves, strokes, size)]
    ends = [end for segment in segments for end in segment]
    points = with_crossings(ends + shown, segments, curves, 9 * size)
    example = Example(pixels, points, segments, curves, list(_symbols(boxes)))
    example.unlabelled = unexplained(example, strokes, size)
    return example, at


def _shows(
    point: complex, segments: list[Segment], curves: list[Curve], strokes: Any, size: float
) -> bool:
    """Whether it is dotted, or is where a circle is touched."""
    thickness = cv2.distanceTransform(strokes, cv2.DIST_L2, 3)
    nearby = point + np.arange(-3, 4) * size + 1j * np.arange(-3, 4)[:, None] * size
    is_dotted = sampled(thickness, nearby).max() > max(
        2.6 * size, 1.4 * np.percentile(thickness[strokes > 0], 85)
    )
    on_curves, on_segments = (
        sum(one.gap(point) < 4 * size for one in own) for own in (curves, segments)
    )
    return bool(is_dotted) or (on_curves > 0 and on_curves + on_segments > 1)


def _circles(forms: dict[str, Any], at: dict[str, complex]) -> Iterator[Circle]:
    rims: dict[tuple[str, str], list[complex]] = {}
    for point, centre, label in _ON_CIRCLE.findall(" ".join(forms["diagram_logic_form"])):
        if point in at and centre in at:
            rims.setdefault((centre, label), []).append(at[point])
    for (centre, _), rim in rims.items():
        yield Circle(at[centre], float(np.median([abs(point - at[centre]) for point in rim])))


def _along(shape: Segment | Circle) -> Any:
    if isinstance(shape, Circle):
        return shape.centre + shape.radius * np.exp(2j * np.pi * np.arange(180) / 180)
    return np.linspace(shape.start, shape.end, max(4, int(shape.length / 2)))


def _shift(segments: list[Segment], circles: list[Circle], distance: Field) -> complex:
    """The positions have an origin of their own, so they are slid until they lie on the ink."""
    trace = np.concatenate([*map(_along, segments), *map(_along, circles)])
    origin = complex(trace.real.min(), trace.imag.min())
    x, y = (np.rint(part).astype(int) for part in ((trace - origin).real, (trace - origin).imag))
    stencil = np.zeros((y.max() + 1, x.max() + 1), np.float32)
    stencil[y, x] = 1
    margins = [max(8, a - b) for a, b in zip(stencil.shape, distance.shape, strict=True)]
    nearness = np.pad(np.exp(-distance / 2), [(margin, margin) for margin in margins])
    blurred = cv2.GaussianBlur(nearness, (0, 0), 1.2)
    left, top = cv2.minMaxLoc(cv2.matchTemplate(blurred, stencil, cv2.TM_CCORR))[3]
    return complex(left - margins[1], top - margins[0]) - origin


def _snapped(circle: Circle, strokes: Any, reach: float) -> Circle:
    dots = dots_in(strokes)
    for band in (2 * reach, reach, reach / 2):
        near = dots[np.abs(np.abs(dots - circle.centre) - circle.radius) < band]
        circle = fitted_circle(near) if len(near) > 20 else circle
    return circle


def _symbols(path: Path) -> Iterator[Symbol]:
    for box in ElementTree.parse(path).iter("object"):
        *prefix, name = re.split(r"[ _]", box.findtext("name", "").strip().lower())
        left, top, right, bottom = (
            float(box.findtext(f"bndbox/{edge}", "0")) for edge in ("xmin", "ymin", "xmax", "ymax")
        )
        if name in _SYMBOL_KINDS and left < right and top < bottom:
            low, high = complex(left, top), complex(right, bottom)
            strokes = _COUNTS.get("".join(prefix), 1)
            yield Symbol(_SYMBOL_KINDS[name], (low + high) / 2 - (0.5 + 0.5j), high - low, strokes)


def unexplained(example: Example, strokes: Any, size: float) -> Any:
    left, width = strokes.copy(), round(11 * size)
    paint(left, [*example.segments, *example.curves], 0, width)
    for point in example.points:
        cv2.circle(left, pixel(point), width, 0, -1)
    paint(left, example.symbols, 0, 6)
    # An unlabelled line runs on through its gaps and its marks, to a point that is unlabelled too.
    return cv2.dilate(cv2.erode(left, np.ones((2, 2))), np.ones((6 * width, 6 * width), np.uint8))
