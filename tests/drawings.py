"""Diagrams for the tests, drawn with matplotlib. None is like those that the detector learnt from."""

import io
import math

from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon


def drawn(paths, texts, circles=(), squares=(), ticks=(), arrows=(), fills=(), colour="black"):
    figure = Figure(figsize=(4, 3.2))
    axes = figure.add_axes((0.04, 0.04, 0.92, 0.92), aspect="equal")
    axes.axis("off")
    for shape, face in fills:
        axes.add_patch(Circle(*shape, fc=face) if len(shape) == 2 else Polygon(shape, fc=face))
    for path in paths:
        axes.plot(*zip(*path, strict=True), color=colour, linewidth=1.5)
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
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=100, metadata={"Software": None})
    return file.getvalue()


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
    def arc(x, y, start, end):
        turns = (math.radians(start + (end - start) * step / 20) for step in range(21))
        return [(x + 0.4 * math.cos(turn), y + 0.4 * math.sin(turn)) for turn in turns]

    return drawn(
        [[(0, 0), (4, 0), (2.37, 2.82), (0, 0)]],
        [("50°", (0.85, 0.28)), ("60°", (3.25, 0.33)), ("$x$°", (2.33, 2.1))],
        ticks=[arc(0, 0, 0, 50), arc(4, 0, 120, 180), arc(2.37, 2.82, 230, 300)],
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
    turns = (math.pi * step / 40 for step in range(41))
    return drawn(
        [
            [(0, 0), (4, 0), (0, 3), (0, 0)],
            [(2 + 2 * math.cos(t), -2 * math.sin(t)) for t in turns],
        ],
        [("8", (2, -0.35)), ("6", (-0.35, 1.5))],
        squares=[[(0.3, 0), (0.3, 0.3), (0, 0.3)]],
    )
