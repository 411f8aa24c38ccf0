"""Draws what was read over the image that it was read from."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hgrdsl.readers.image.candidates import Subject
from hgrdsl.readers.image.diagram import Diagram
from hgrdsl.readers.image.figure import Corner
from hgrdsl.readers.image.images import resized
from hgrdsl.readers.image.shapes import Kind
from hgrdsl.readers.image.transcript import DOUBTFUL

_FIGURE, _SURE, _DOUBTED, _MARK = "#1c5fd4", "#0a8a3c", "#d92b1c", "#a21caf"
_OVERLAY_MARGIN = 24
_ZOOM = 3


def overlay_png(diagram: Diagram) -> bytes:
    file = io.BytesIO()
    _Overlay(diagram).drawn().save(file, "PNG")
    return file.getvalue()


class _Overlay:
    def __init__(self, diagram: Diagram) -> None:
        self._diagram, self._figure = diagram, diagram.figure
        faded = np.pad(
            255 - (255 - resized(diagram.sighting.view, _ZOOM)) // 2,
            ((_OVERLAY_MARGIN,) * 2,) * 2 + ((0, 0),),
            "edge",
        )
        self._image = Image.fromarray(faded)
        self._draw = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(24)

    def drawn(self) -> Image.Image:
        draw, diagram = self._draw, self._diagram
        for stroke in self._figure.strokes():
            draw.line(self._places(*stroke), _FIGURE, 2)
        for curve in (curve for ring in self._figure.rings for curve in ring.curves):
            draw.line(self._places(*curve.path()), _FIGURE, 2)
        for symbol, subject in diagram.marks:
            self._tie(symbol.centre, subject, _MARK)
            strokes = str(symbol.strokes) * (symbol.kind is not Kind.RIGHT_ANGLE)
            draw.ellipse(self._square(symbol.centre, 5), outline=_MARK, width=2)
            self._write(symbol.centre + 6 + 9j, f"{symbol.kind} {strokes}", _MARK)
        for found in diagram.name_labels + diagram.labels:
            label, subject, _ = found
            is_sure = (subject.points or label.quantity) and found.chance >= DOUBTFUL
            colour, corners = _SURE if is_sure else _DOUBTED, label.box.corners
            draw.rectangle(self._places(*corners), outline=colour, width=2)
            if subject.kind != "point":
                self._tie(label.box.centre, subject, colour)
                self._write(
                    corners[0],
                    (label.value or label.letter or "?") + "°" * label.in_degrees,
                    colour,
                )
        for at, name in zip(self._figure.points, diagram.names.of_points, strict=True):
            draw.ellipse(self._square(at, 2), _FIGURE)
            self._write(at + 2 - 2j, name, _FIGURE)
        return self._image

    def _tie(self, start: complex, subject: Subject, colour: str) -> None:
        """A segment gets a line to each of its ends, and an angle or an arc is traced."""
        figure, points = self._figure, [self._figure.points[point] for point in subject.points]
        if subject.kind not in ("angle", "reflex", "arc"):
            for point in points:
                self._draw.line(self._places(start, point), colour, 1)
        else:
            corner = Corner(*subject.points)
            radius = abs(points[0] - points[1]) + 2 if subject.kind == "arc" else 11
            begin = figure.bearing(corner.vertex, points[0])
            self._draw.arc(
                self._square(points[1], radius), begin, begin + figure.sweep(corner), colour, 4
            )

    def _write(self, at: complex, text: str, colour: str) -> None:
        [place] = self._places(at)
        self._draw.text(place, text, colour, self._font, "lb", stroke_width=2, stroke_fill="white")

    def _square(self, centre: complex, radius: float) -> list[tuple[float, float]]:
        return self._places(centre - radius * (1 + 1j), centre + radius * (1 + 1j))

    def _places(self, *points: complex) -> list[tuple[float, float]]:
        return [
            ((p.real + 0.5) * _ZOOM + _OVERLAY_MARGIN, (p.imag + 0.5) * _ZOOM + _OVERLAY_MARGIN)
            for p in points
        ]
