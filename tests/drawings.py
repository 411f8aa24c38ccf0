"""Diagrams for the tests, drawn with matplotlib. None is like those that the detector learnt from."""

import io
import math

from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.patches import Circle, Polygon


def drawn(
    paths,
    texts,
    circles=(),
    squares=(),
    ticks=(),
    arrows=(),
    fills=(),
    colour="black",
    dashed=(),
    spans=(),
):
    figure = Figure(figsize=(4, 3.2))
    axes = figure.add_axes((0.04, 0.04, 0.92, 0.92), aspect="equal")
    axes.axis("off")
    for shape, face in fills:
        axes.add_patch(Circle(*shape, fc=face) if len(shape) == 2 else Polygon(shape, fc=face))
    for path in paths:
        axes.plot(*zip(*path, strict=True), color=colour, linewidth=1.5)
    for path in dashed:
        axes.plot(*zip(*path, strict=True), "--", color=colour, linewidth=1.5)
    for start, end in spans:
        axes.annotate(
            "",
            start,
            end,
            arrowprops={"arrowstyle": "<|-|>", "color": "k", "lw": 0.7, "shrinkA": 0, "shrinkB": 0},
        )
    for centre, radius in circles:
        axes.add_patch(Circle(centre, radius, fill=False, color=colour, linewidth=1.5))
        axes.plot(*centre, "o", color=colour, markersize=5)
    for path in (*squares, *ticks):
        axes.plot(*zip(*path, strict=True), color="crimson", linewidth=1)
    for text, at in texts:
        axes.text(*at, text, ha="center", va="center", fontsize=14)
        axes.plot(*at, alpha=0)
    for text, at, tip in arrows:
        axes.annotate(
            text,
            tip,
            at,
            ha="center",
            fontsize=14,
            arrowprops={"arrowstyle": "-|>", "color": "black", "lw": 0.7},
        )
        axes.plot(*at, alpha=0)
    axes.margins(0.12)
    return _png(figure)


def right_triangle():
    return drawn(
        [[(0, 0), (4, 0), (0, 3), (0, 0)]],
        [
            ("A", (-0.3, -0.25)),
            ("B", (4.3, -0.2)),
            ("C", (-0.2, 3.3)),
            ("8", (2, -0.35)),
            ("6", (-0.35, 1.5)),
            ("$x$", (2.25, 1.8)),
        ],
        squares=[[(0.3, 0), (0.3, 0.3), (0, 0.3)]],
        colour="#1565a8",
    )


def isosceles():
    return drawn(
        [[(0, 0), (3, 0), (1.5, 3.2), (0, 0)]],
        [("65°", (0.65, 0.25))],
        ticks=[[(0.6, 1.67), (0.9, 1.53)], [(2.1, 1.53), (2.4, 1.67)]],
        arrows=[("$(2x + 10)$°", (3.4, 3.1), (1.5, 2.65))],
    )


def angles_pointed_out():
    return drawn(
        [[(0, 0), (4, 0), (2.37, 2.82), (0, 0)]],
        [("50°", (0.85, 0.28)), ("60°", (3.25, 0.33)), ("$x$°", (2.33, 2.1))],
        ticks=[arc(0, 0, 0.4, 0, 50), arc(4, 0, 0.4, 120, 180), arc(2.37, 2.82, 0.4, 230, 300)],
    )


def inscribed_angle():
    return drawn(
        [[(-1.53, -1.29), (0, 2), (1.53, -1.29)]],
        [("P", (-1.8, -1.55)), ("Q", (0, 2.3)), ("R", (1.8, -1.55)), ("100°", (0, -2.35))],
        circles=[((0, 0), 2)],
    )


def fraction_and_root():
    return drawn(
        [[(0, 0), (4, 0), (0, 3), (0, 0)]],
        [
            (r"$\dfrac{3}{2}x$", (2, -0.65)),
            (r"$3\sqrt{2}$", (-0.7, 1.5)),
            (r"$3\sqrt{6}$", (2.6, 1.9)),
        ],
        squares=[[(0.3, 0), (0.3, 0.3), (0, 0.3)]],
    )


def shaded_disc():
    triangle = [(-2, 0), (2, 0), (-0.56, 1.92)]
    return drawn(
        [[*triangle, triangle[0]]],
        [("6", (-0.95, 0.75)), ("8", (0.4, 0.8))],
        circles=[((0, 0), 2)],
        fills=[(((0, 0), 2), "#cfe3f5"), (triangle, "white")],
    )


def triangle_on_a_semicircle():
    return drawn(
        [
            [(0, 0), (4, 0), (0, 3), (0, 0)],
            arc(2, 0, 2, 180, 360),
        ],
        [("8", (2, -0.35)), ("6", (-0.35, 1.5))],
        squares=[[(0.3, 0), (0.3, 0.3), (0, 0.3)]],
    )


def arc(x, y, radius, start, end):
    turns = (math.radians(start + (end - start) * step / 60) for step in range(61))
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


def window():
    outline = [(0, 2), (0, 0), (3, 0), (3, 2), *arc(1.5, 2, 1.5, 0, 180)]
    return drawn(
        [outline],
        [("6", (1.5, -0.3)), ("4", (-0.3, 1))],
        dashed=[[(0, 2), (3, 2)]],
        squares=[[(0.25, 0), (0.25, 0.25), (0, 0.25)], [(2.75, 0), (2.75, 0.25), (3, 0.25)]],
        fills=[(outline, "#f6e7b0")],
    )


def square_less_a_quarter_disc():
    quarter = arc(0, 0, 3, 0, 90)
    return drawn(
        [[(0, 0), (3, 0), (3, 3), (0, 3), (0, 0)], quarter],
        [("A", (-0.25, -0.2)), ("B", (3.25, -0.2)), ("C", (3.25, 3.2)), ("D", (-0.25, 3.2))],
        fills=[([*quarter, (3, 3)], "0.7")],
    )


def stair():
    outline = [(0, 0), (5, 0), (5, 1.5), (2, 1.5), (2, 3.5), (0, 3.5), (0, 0)]
    return drawn(
        [outline],
        [("10 m", (2.5, -0.35)), ("7 m", (-0.55, 1.75)), ("4 m", (1, 3.8)), ("3 m", (5.55, 0.75))],
    )


def height_outside():
    return drawn(
        [[(0, 0), (3.2, 0), (4.8, 2.8), (0, 0)]],
        [("8", (1.6, -0.3)), ("4", (4, -0.3)), ("7", (5.05, 1.4))],
        dashed=[[(3.2, 0), (4.8, 0), (4.8, 2.8)]],
        squares=[[(4.55, 0), (4.55, 0.25), (4.8, 0.25)]],
    )


def reflex_angle():
    return drawn(
        [[(3, 0), (0, 0), (-1.03, 2.82)]],
        [("A", (3.25, 0)), ("B", (0.25, 0.25)), ("C", (-1.1, 3.1)), ("250°", (-0.85, -0.8))],
        ticks=[arc(0, 0, 0.55, 110, 360)],
    )


def dimensioned():
    return drawn(
        [[(0, 0), (4, 0), (0, 3), (0, 0)], [(1.5, 0), (0, 3)]],
        [("12", (2, -0.85)), ("9", (-0.3, 1.5)), ("$x$", (2.3, 1.7))],
        squares=[[(0.3, 0), (0.3, 0.3), (0, 0.3)]],
        spans=[((0, -0.5), (4, -0.5))],
    )


def lettered_lines():
    return drawn(
        [[(0, 0), (5, 0)], [(0, 2), (5, 2)], [(1.3, -1), (3.6, 3)]],
        [("$a$", (5.25, 2)), ("$b$", (5.25, 0)), ("1", (3.55, 2.27)), ("2", (1.65, 0.27))],
    )


def primed():
    return drawn(
        [[(0, 0), (2, 0), (0.5, 1.5), (0, 0)], [(3.2, 0), (6.2, 0), (3.95, 2.25), (3.2, 0)]],
        [
            *[("$A$", (-0.25, -0.2)), ("$B$", (2.15, -0.3)), ("$C$", (0.5, 1.8))],
            *[("$A'$", (3.05, -0.3)), ("$B'$", (6.45, -0.25)), ("$C'$", (4, 2.55))],
            *[("4", (1, -0.3)), ("6", (4.7, -0.3)), ("3", (-0.05, 0.85))],
        ],
    )


def with_question(image, *lines):
    """As a screenshot of an exercise."""
    figure = Figure(figsize=(8, 5 if image else 1.4))
    if image:
        figure.figimage(imread(io.BytesIO(image)), 150, 20)
    figure.text(0.04, 0.93, "\n".join(lines), fontsize=14, va="top", linespacing=1.5)
    return _png(figure)


def _png(figure):
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=100, metadata={"Software": None})
    return file.getvalue()
