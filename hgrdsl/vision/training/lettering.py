"""Labels a rendered figure as authors do, and records what each label describes."""

import cmath
import math
from collections.abc import Iterable, Iterator
from itertools import combinations, product

import numpy as np
from PIL import Image

from hgrdsl.readers.image.shapes import Curve, Kind, Segment, Symbol, trace, unit
from hgrdsl.vision.training.canvas import FINE
from hgrdsl.vision.training.example import Writing
from hgrdsl.vision.training.marking import add_arcs
from hgrdsl.vision.training.sheet import Sheet, Wedge
from hgrdsl.vision.training.style import BLACK
from hgrdsl.vision.training.typesetting import Typeface, typeset
from hgrdsl.vision.training.wording import Wording

_PADDING = 0.35 + 0.5j
"""What the boxes of Geometry3K's labels have round their ink, in ems."""


class _Label:
    def __init__(self, text: str, mask: Image.Image, em: float) -> None:
        self.text, self.mask, self.em = text, mask, em
        self.size = complex(*mask.size) / FINE

    def beside(self, anchor: complex, way: complex, gap: float) -> complex:
        """Where its centre is, if its box just clears the anchor in this direction."""
        return anchor + way * (
            gap + (abs(way.real) * self.size.real + abs(way.imag) * self.size.imag) / 2
        )


class Letterer:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._random, self._style = sheet, sheet.random, sheet.style
        self._wording = Wording(sheet.random)
        self._clearance = sheet.random.uniform(-0.6, 1.5) if sheet.style.is_scan else 2
        self._dimensioned = sheet.random.choice((0, 0, 0.1, 0.1 if sheet.style.is_scan else 0.7))
        self._offset = sheet.random.uniform(9, 22) * sheet.style.unit
        self._taken: list[Symbol] = []

    def add_labels(self) -> None:
        random, sheet, is_scan = self._random, self._sheet, self._style.is_scan
        ends = {ray.end for ray in sheet.scene.rays}
        for point in sheet.example.points if random.random() < (0.95 if is_scan else 0.65) else ():
            if random.random() < (0.25 if point in ends else 0.85):
                self._name(point)
        for ray in sheet.scene.rays[::2] if random.random() < 0.5 else ():
            self._line_name(ray)
        counts = (0, 0, 0, 1, 2, 3) if is_scan else (0, 1, 2, 3, 3, 5)
        runs = [
            (Segment(row[i], row[j]), j - i)
            for row in sheet.rows
            for i, j in combinations(range(len(row)), 2)
        ]
        spans = [
            span
            for span, parts in runs
            if span.length > self._style.em and random.random() < parts**-2
        ]
        for span in random.sample(spans, min(len(spans), random.choice(counts))):
            self._length(span)
        wedges = [wedge for point in sheet.example.points for wedge in sheet.wedges_at(point)]
        wedges = [
            w
            for w in wedges
            if 0.2 < w.sweep < 2.8 or (3.5 < w.sweep < 5.8 and random.random() < 0.06)
        ]
        numbered, arced = (
            random.random() < (0.5 if is_scan else 0.2),
            random.random() < (0.7 if is_scan else 0.2),
        )
        for wedge in random.sample(
            wedges, min(len(wedges), random.choice(counts) * (1 + numbered * (not is_scan)))
        ):
            self._angle(wedge, numbered and random.random() < 0.85, arced)
        for curve, _ in product(
            sheet.scene.curves, range(random.choice((0, 0, 1, 2)) * (not is_scan))
        ):
            self._arc(curve)
        if random.random() < 0.25:
            spots = (
                complex(
                    random.random() * sheet.canvas.size.real,
                    random.random() * sheet.canvas.size.imag,
                )
                for _ in range(6)
            )
            is_caption = random.random() < 0.3
            text = self._wording.caption() if is_caption else self._wording.anything()
            self._write(self._label(text), spots, "nothing" * is_caption)

    def mentions(self) -> list[str]:
        """What a text for this figure might speak of, as pieces of logic forms."""
        forms = {"point": "{}", "line": "Line({})", "angle": "Angle({})"}
        share, writings = self._random.choice((0, 0.4, 0.9)), self._sheet.example.writings
        short = (w for w in writings if len(w.text) == 1 and self._random.random() < share)
        sizes = ["Equals(Line(Q, R), 5)"] * (self._random.random() < share)
        return [forms.get(writing.kind, "{}").format(writing.text) for writing in short] + sizes

    def _name(self, point: complex) -> None:
        random, em = self._random, self._style.em
        is_added = self._style.is_scan and random.random() < 0.07
        other = (random.uniform(0.65, 1.25), self._style.other_face) if is_added else ()
        label = self._label(self._wording.name(), *other)
        near = self._sheet.inked[abs(self._sheet.inked - point) < 1.5 * em]
        outward = -unit(complex((near - point).sum())) if len(near) else 1j
        spots = (
            label.beside(
                point,
                outward * cmath.rect(1, random.gauss(0, 0.5 + 0.3 * tries)),
                em * random.uniform(0.03, 0.35 + 0.04 * tries),
            )
            for tries in range(14)
        )
        self._write(label, spots, "point", point)

    def _line_name(self, ray: Segment) -> None:
        random, way = self._random, unit(ray.end - ray.start)
        text, face = self._wording.line_name(), self._style.line_face
        if text == "l" and not self._style.is_scan and "Liberation" in self._style.face.italic.name:
            text, face = "ℓ", self._style.face
        label = self._label(text, random.uniform(1, 1.4) if face.is_script else 1, face)
        spots = (
            label.beside(
                ray.end - way * random.uniform(0, 0.6) * label.em,
                way * cmath.rect(1, random.uniform(-1.7, 1.7)),
                0.3 * label.em,
            )
            for _ in range(6)
        )
        self._write(label, spots, "line", *ray)

    def _length(self, span: Segment) -> None:
        random, way = self._random, unit(span.end - span.start)
        text = self._wording.length(span.length / self._style.span)
        is_whole = span not in self._sheet.pieces
        if random.random() < (0.6 if is_whole else self._dimensioned):
            self._dimension(span, self._label(text))
            return
        slope = math.degrees(math.atan2(way.imag * math.copysign(1, way.real), abs(way.real)))
        label = self._label(
            text, turn=slope * (abs(slope) < 50 and len(text) < 7 and random.random() < 0.08)
        )
        outward = math.copysign(1, span.frame(complex(self._sheet.inked.mean())).imag) * -1j * way
        middles = (span.start + (span.end - span.start) * random.gauss(0.5, 0.06) for _ in range(5))
        spots = (
            label.beside(
                at, outward * random.choice((1, 1, -1)), label.em * random.uniform(0.12, 0.5)
            )
            for at in middles
        )
        if random.random() < 0.04 or not self._write(label, spots, "segment", *span):
            self._lead(label, (span.start + span.end) / 2, "segment", *span)

    def _angle(self, wedge: Wedge, is_numbered: bool, is_arced: bool) -> None:
        random, wording = self._random, self._wording
        text = wording.angle_number() if is_numbered else wording.angle(math.degrees(wedge.sweep))
        label = self._label(text, random.choice((1, 1, 0.8)))
        radius = add_arcs(self._sheet, wedge) if is_arced or wedge.sweep > math.pi else 0
        places = (wedge.vertex + wedge.first, wedge.vertex, wedge.vertex + wedge.towards(1))
        start = random.choice((0.15, 0.15, random.uniform(0.2, 1)))
        kind = "reflex" if wedge.sweep > math.pi else "angle"
        spots = (
            label.beside(
                wedge.vertex,
                wedge.towards(random.gauss(0.5, 0.1)),
                radius + label.em * (start + 0.22 * step + 0.012 * step**2),
            )
            for step in range(int(10 + 2.5 / wedge.sweep))
        )
        if random.random() < 0.1 or not self._write(label, spots, kind, *places):
            self._lead(
                label,
                wedge.vertex + wedge.towards(0.5) * label.em * random.uniform(0.5, 1.2),
                kind,
                *places,
            )

    def _arc(self, curve: Curve) -> None:
        turns = sorted(curve.turn_to(p) for p in self._sheet.example.points if curve.gap(p) < 1)
        arcs = [
            *zip(
                turns,
                turns[1:] + [turn + math.tau for turn in turns[:1] if curve.is_whole],
                strict=False,
            )
        ]
        for start, end in self._random.sample(arcs, 1) if len(turns) > 1 else ():
            part = Curve(curve.circle, curve.start + start, end - start)
            label, middle = (
                self._label(self._wording.angle(math.degrees(part.sweep))),
                part.at(self._random.gauss(0.5, 0.06)),
            )
            spots = (
                label.beside(middle, unit(middle - curve.circle.centre), gap * label.em)
                for gap in (0.15, 0.4)
            )
            self._write(label, spots, "arc", part.at(0), curve.circle.centre, part.at(1))

    def _dimension(self, span: Segment, label: _Label) -> None:
        """Its line stands clear of the figure, and may be level or upright whatever the span is."""
        random, sheet, scale = self._random, self._sheet, self._style.unit
        way = unit(span.end - span.start)
        is_free = random.random() < 0.15
        way = random.choice((1, 1j)) if is_free else way
        framed, side = (sheet.inked - span.start) / way, random.choice((1, -1))
        ends = [span.start, span.start + ((span.end - span.start) / way).real * way]
        height = (framed.imag * side).max() if is_free or random.random() < 0.7 else 0
        out = way * 1j * side * (height + self._offset)
        middle, reach = sum(ends) / 2 + out, abs(ends[1] - ends[0])
        is_broken = random.random() < 0.8 and reach > 14 * scale + abs(label.size)
        spot = middle if is_broken else label.beside(middle, unit(out), 3)
        if reach < 14 * scale or not (
            box := self._write(label, [spot], "segment" * (not is_free), *span)
        ):
            return
        has_heads, full = random.random() < 0.85, random.random() < 0.6
        for end, point in zip(ends, span, strict=True):
            start = point + unit(out) * 3 if full else end + out - unit(out) * 5 * scale
            sheet.canvas.path(
                [start, end + out + unit(out) * 5 * scale],
                BLACK,
                random.uniform(0.6, 1.1) * self._style.thin + 0.2,
            )
            self._arrow(
                [at for at in trace(Segment(middle, end + out)) if not is_broken or box.gap(at)],
                has_heads,
            )

    def _lead(self, label: _Label, tip: complex, kind: str, *places: complex) -> None:
        random, em = self._random, label.em
        spots = (
            label.beside(tip, cmath.rect(1, random.uniform(0, 7)), em * random.uniform(1.1, 3.2))
            for _ in range(8)
        )
        if (not self._style.is_scan or random.random() < 0.2) and (
            box := self._write(label, spots, kind, *places)
        ):
            bend, t = random.choice((0, random.uniform(-0.5, 0.5))), np.linspace(0, 1, 40)
            control = box.centre + (tip - box.centre) * complex(0.5, bend)
            curve = (1 - t) ** 2 * box.centre + 2 * t * (1 - t) * control + t**2 * tip
            self._arrow([point for point in curve if box.gap(point)], has_head=True)

    def _arrow(self, shaft: list[complex], has_head: bool) -> None:
        sheet, random = self._sheet, self._random
        if len(shaft) > 4:
            sheet.canvas.path(
                shaft[: -2 if has_head else None],
                BLACK,
                random.uniform(0.5, 1.1) * sheet.style.thin + 0.2,
            )
            if has_head:
                sheet.canvas.arrowhead(
                    shaft[-1],
                    shaft[-1] - shaft[-4],
                    random.uniform(4.5, 11) * sheet.style.unit,
                    BLACK,
                )
            sheet.example.leaders.append(shaft)
            sheet.inked = np.concatenate([sheet.inked, shaft])

    def _label(
        self, text: str, scale: float = 1, face: Typeface | None = None, turn: float = 0
    ) -> _Label:
        em = max(self._style.em * scale, 8)
        mask = typeset(text, face or self._style.face, em * FINE)
        if turn:
            mask = mask.rotate(-turn, Image.Resampling.BILINEAR, expand=True)
        return _Label(text.replace(" ", "").replace("ℓ", "l"), mask.crop(mask.getbbox()), em)

    def _write(
        self, label: _Label, spots: Iterable[complex], kind: str, *places: complex
    ) -> Symbol | None:
        """At the first of the spots where it is on the page, and clear of all else."""
        for tight in self._clear(label, spots):
            self._sheet.canvas.stamp(label.mask, tight.centre, self._style.print)
            self._taken.append(tight)
            box = tight._replace(size=tight.size + _PADDING * label.em)
            self._sheet.example.symbols.append(box)
            self._sheet.example.writings.append(Writing(box, label.text, kind, places))
            return box
        return None

    def _clear(self, label: _Label, spots: Iterable[complex]) -> Iterator[Symbol]:
        sheet, half = self._sheet, label.size / 2
        marks = [
            s._replace(size=s.size / 2) for s in sheet.example.symbols if s.kind is not Kind.TEXT
        ]
        for tries, spot in enumerate(spots):
            # Where no place is clear, a scan's author writes across a stroke.
            slack = self._clearance - 0.3 * label.em * (self._style.is_scan and tries > 8)
            offsets, room = sheet.inked - spot, sheet.canvas.size - spot - half
            touches = (abs(offsets.real) < half.real + slack) & (
                abs(offsets.imag) < half.imag + slack
            )
            is_on_the_page = min((spot - half).real, (spot - half).imag, room.real, room.imag) > 0
            others = (
                s._replace(size=s.size + label.size + (0.35 + 0.15j) * label.em)
                for s in self._taken + marks
            )
            if is_on_the_page and not touches.any() and all(other.gap(spot) for other in others):
                yield Symbol(Kind.TEXT, spot, label.size)
