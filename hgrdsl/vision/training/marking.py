"""Draws ticks, arrowheads, arcs and right-angle marks on a rendered figure."""

import cmath
import math

from hgrdsl.readers.image.shapes import Circle, Curve, Kind, Segment, Symbol, unit
from hgrdsl.vision.training.sheet import Sheet, Wedge


def add_marks(sheet: Sheet) -> None:
    random, style = sheet.random, sheet.style
    pieces = [piece for piece in sheet.pieces if piece.length > 32 * style.unit]
    count = random.choice((0, 0, 0, 0, 0, 2) if style.is_scan else (0, 0, 1, 2, 4))
    for piece in random.sample(pieces, min(len(pieces), count)):
        random.choice((_ticks, _ticks, _arrowheads))(sheet, piece)
    for curve in sheet.scene.curves if count and random.random() < 0.2 else ():
        share = random.random()
        _ticks(sheet, Segment(curve.at(share - 0.002), curve.at(share + 0.002)))
    side, squared, arced = (
        random.uniform(6, 13) * style.unit,
        random.choice((0.1, 0.6)),
        random.choice((0, 0, 0.1, 0.3)),
    )
    for wedge in (wedge for point in sheet.example.points for wedge in sheet.wedges_at(point)):
        if abs(wedge.sweep - math.pi / 2) < 0.03 and random.random() < squared:
            _square(sheet, wedge, side)
        elif 0.35 < wedge.sweep < 2.7 and random.random() < arced:
            add_arcs(sheet, wedge, random.choice((1, 1, 2, 2, 3)))


def add_arcs(sheet: Sheet, wedge: Wedge, strokes: int = 1) -> float:
    """Gives their radius, or 0 if there was no room."""
    style = sheet.style
    radius = (
        sheet.random.uniform(9, 18)
        * style.unit
        * max(wedge.sweep ** -sheet.random.uniform(0.3, 1), 0.7)
    )
    middle = wedge.vertex + wedge.towards(0.5) * radius * (
        0.5 + 0.5 * max(math.cos(wedge.sweep / 2), 0.7)
    )
    if any(symbol.gap(middle) < 3 for symbol in sheet.example.symbols):
        return 0
    spacing = max(3 * style.unit, 2.2)
    for index in range(strokes):
        circle = Circle(wedge.vertex, radius + spacing * index)
        sheet.canvas.path(
            Curve(circle, cmath.phase(wedge.first), wedge.sweep).path(20), style.mark, style.thin
        )
    box = (1 + 1j) * (radius * min(wedge.sweep, 2) * 0.6 + 8 * style.unit)
    sheet.example.symbols.append(Symbol(Kind.ARC, middle, box, strokes))
    return float(radius)


def _square(sheet: Sheet, wedge: Wedge, side: float) -> None:
    vertex, one, other = wedge.vertex, wedge.first * side, wedge.towards(1) * side
    middle = vertex + (one + other) / 2
    if all(symbol.gap(middle) > 2 for symbol in sheet.example.symbols):
        sheet.canvas.path(
            [vertex + one, vertex + one + other, vertex + other], sheet.style.mark, sheet.style.thin
        )
        sheet.example.symbols.append(Symbol(Kind.RIGHT_ANGLE, middle, (1.6 + 1.6j) * side))


def _ticks(sheet: Sheet, piece: Segment) -> None:
    random, style = sheet.random, sheet.style
    strokes, along = random.choice((1, 1, 2, 2, 3, 4)), unit(piece.end - piece.start)
    across = along * complex(random.choice((0, 0, 0, 0.4)), 1) * random.uniform(4, 8) * style.unit
    spacing, middle = max(random.uniform(2.8, 4.5) * style.unit, 2.3), (piece.start + piece.end) / 2
    for index in range(strokes):
        at = middle + along * spacing * (index - (strokes - 1) / 2)
        sheet.canvas.path([at - across, at + across], style.mark, style.thin)
    box = (1 + 1j) * (14 + 2 * strokes) * style.unit
    sheet.example.symbols.append(Symbol(Kind.TICK, middle, box, strokes))


def _arrowheads(sheet: Sheet, piece: Segment) -> None:
    random, style = sheet.random, sheet.style
    strokes, size = random.choice((1, 1, 2, 2, 3)), random.uniform(7, 12) * style.unit
    along, middle = (
        unit(piece.end - piece.start) * size * random.choice((1, -1)),
        (piece.start + piece.end) / 2,
    )
    is_open = random.random() < 0.4
    for index in range(strokes):
        tip = middle + along * (index - strokes / 2 + 1) * (0.6 if is_open else 0.85)
        if is_open:
            wings = [tip - along * (0.7 + 0.5j), tip, tip - along * (0.7 - 0.5j)]
            sheet.canvas.path(wings, style.mark, style.thin)
        else:
            sheet.canvas.arrowhead(tip, along, size, style.mark)
    box = (1 + 1j) * (10 + 5 * strokes) * style.unit
    sheet.example.symbols.append(Symbol(Kind.PARALLEL, middle, box, strokes))
