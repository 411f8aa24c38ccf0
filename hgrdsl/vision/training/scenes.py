"""Random figures of the kinds that textbooks draw, as bare geometry."""

import cmath
import math
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

import numpy as np

from hgrdsl.readers.image.shapes import Circle, Curve, Segment, unit


@dataclass
class Scene:
    segments: list[Segment] = field(default_factory=list)
    rays: list[Segment] = field(default_factory=list)
    """Lines that run on, and may end in an arrowhead."""
    curves: list[Curve] = field(default_factory=list)
    dots: list[complex] = field(default_factory=list)
    """Points that would not show unless they were marked."""
    outline: list[complex] = field(default_factory=list)

    def mapped(self, factor: complex, offset: complex = 0) -> "Scene":
        def moved(point: complex) -> complex:
            return point * factor + offset

        curves = [
            Curve(Circle(moved(centre), radius * abs(factor)), start + cmath.phase(factor), sweep)
            for (centre, radius), start, sweep, _ in self.curves
        ]
        segments, rays = (
            [Segment(*map(moved, s)) for s in own] for own in (self.segments, self.rays)
        )
        return Scene(segments, rays, curves, [*map(moved, self.dots)], [*map(moved, self.outline)])

    def extent(self) -> tuple[complex, complex]:
        """Its upper left corner, and its size."""
        ends = [end for stroke in self.segments + self.rays for end in stroke] + self.dots
        places = np.array(ends + [point for curve in self.curves for point in curve.path()])
        low = complex(places.real.min(), places.imag.min())
        return low, complex(places.real.max(), places.imag.max()) - low


def random_scene(random: Random) -> Scene:
    """It is roughly within the unit circle."""
    makers = [_polygon, _lines, _circle, _composite, _inscribed, _sector, _row]
    scene = random.choices(makers, [40, 17, 20, 10, 6, 5, 2])[0](random)
    if random.random() < 0.12 and scene.outline and not scene.curves:
        scene.segments += _polygon(random).mapped(random.uniform(0.5, 1), 2.6).segments
    return scene


def _polygon(random: Random) -> Scene:
    corners = _corners(random)
    turn = 1 if random.random() < 0.55 else cmath.rect(1, random.uniform(0, math.tau))
    corners = [corner * turn for corner in corners]
    sides = [Segment(a, b) for a, b in pairwise([*corners, corners[0]])]
    scene = Scene(list(sides), outline=corners)
    for _ in range(random.choice((0, 0, 1, 1, 2, 2, 3))):
        corner, (one, other) = random.choice(corners), random.sample(sides, 2)
        inside = [a + (b - a) * random.uniform(0.25, 0.75) for a, b in (one, other)]
        foot = one.start + one.frame(corner).real * unit(one.end - one.start)
        match random.randrange(6):
            case 0 | 1 if one.gap(foot) > 0.01:
                scene.segments += [Segment(corner, foot), Segment(foot, one.nearest(foot))]
            case 0 | 1:
                scene.segments.append(Segment(corner, foot))
            case 2:
                scene.segments.append(Segment(corner, inside[0]))
            case 3:
                scene.segments.append(Segment(*inside))
            case 4:
                scene.segments += map(Segment, corners[:2], corners[2:])
            case _:
                scene.rays.append(Segment(one.end, one.end + unit(one.end - one.start) * 0.5))
    return scene


def _corners(random: Random) -> list[complex]:
    height, slant = random.uniform(0.6, 1.7), random.choice((0, random.uniform(-0.6, 1.2)))
    base, apex = [-1 + 0.6j, 1 + 0.6j], complex(slant - 1, 0.6 - height)
    match random.randrange(6):
        case 0 | 1 | 2:
            return [*base, apex]
        case 3:
            return [*base, apex + random.choice((2, random.uniform(0.7, 1.6))), apex]
    count, wobble = random.choice((3, 4, 4, 5, 6, 8)), random.choice((0, 0.3))
    turns = (math.tau * (i + random.uniform(-wobble, wobble)) / count for i in range(count))
    return [cmath.rect(1, turn) for turn in turns]


def _lines(random: Random) -> Scene:
    scene, direction = Scene(), random.choice((1, 1j, cmath.rect(1, random.uniform(0, math.pi))))
    for count in (random.choice((1, 2, 2, 3)), random.choice((1, 1, 2))):
        for index in range(count):
            middle = direction * 1j * (index - (count - 1) / 2) * random.uniform(0.5, 0.7)
            reach = direction * random.uniform(0.9, 1.2)
            scene.rays += [Segment(middle, middle + reach), Segment(middle, middle - reach)]
            scene.dots += [middle + 0.75 * reach] * (random.random() < 0.3)
        direction *= cmath.rect(1, random.choice((math.pi / 2, *[random.uniform(0.7, 2.4)] * 3)))
    return scene


def _circle(random: Random) -> Scene:
    start = random.uniform(0, math.tau)
    rim = [cmath.rect(1, start + k * math.tau / 14) for k in random.sample(range(14), 5)]
    scene = Scene(curves=[Curve(Circle(0j, 1))], dots=[0j] * (random.random() < 0.75))
    for _ in range(random.randint(1, 4)):
        a, b, c = random.sample(rim, 3)
        outside = a + unit(a - b) * random.uniform(0.6, 1.3)
        touch = outside / abs(outside) * cmath.rect(1, math.acos(1 / abs(outside)))
        options = [
            [Segment(a, b)],
            [Segment(a, b), Segment(b, c)],
            [Segment(0, a), Segment(0, b)],
            [Segment(a, -a)],
            [Segment(a, b), Segment(0, (a + b) / 2)],
            [Segment(outside, b), Segment(outside, touch)],
            [
                Segment(outside, touch),
                Segment(outside, outside / abs(outside) ** 2 * outside / touch),
            ],
            [Segment(touch * (1 + 0.7j), outside), Segment(touch, b)],
        ]
        scene.segments += random.choice(options)
        scene.dots += [touch] * any(stroke.gap(touch) < 1e-6 for stroke in scene.segments)
    if random.random() < 0.18:
        radius = random.uniform(0.35, 0.75)
        centre = random.choice((0, 1 + radius, 1 - radius, 1.1))
        scene.curves.append(Curve(Circle(complex(centre), radius)))
        scene.dots.append(complex(centre))
    return scene


def _composite(random: Random) -> Scene:
    """A polygon with semicircles, quarter circles and gables on its sides."""
    width, height = random.uniform(0.6, 1.2), random.uniform(0.4, 1)
    box = [complex(x * width, y * height) for x, y in ((-1, 1), (1, 1), (1, -1), (-1, -1))]
    corners, scene = random.choice((box, box, _corners(random)[:4])), Scene()
    for a, b in pairwise([*corners, corners[0]]):
        middle, kind, way = (a + b) / 2, random.random(), random.choice((1, 1, -1))
        scene.outline.append(a)
        scene.segments += [Segment(a, b)] * (kind > 0.5 or random.random() < 0.75)
        if kind < 0.33:
            radius = abs(a - b) / 2 * random.choice((1, 1, 1, 0.6))
            curve = Curve(Circle(middle, radius), cmath.phase((b - a) * way), math.pi)
            scene.curves.append(curve)
            scene.dots += [middle] * (random.random() < 0.5)
            scene.outline += list(curve.path()[::-way])
        elif kind < 0.41:
            scene.curves.append(
                Curve(Circle(a, abs(a - b)), cmath.phase((b - a) * -1j), math.pi / 2)
            )
        elif kind < 0.5:
            apex = middle + (b - a) * way * random.uniform(0.25, 0.7) * 1j
            scene.segments += [Segment(a, apex), Segment(apex, b), Segment(apex, middle)][
                : random.randint(2, 3)
            ]
            scene.outline.append(apex)
    return scene


def _inscribed(random: Random) -> Scene:
    """A regular polygon in or round a circle."""
    count, turn = (
        random.choice((3, 3, 4, 4, 5, 6, 6, 8)),
        random.choice((1j, 1, cmath.rect(1, random.random()))),
    )
    corners = [turn * cmath.rect(1, math.tau * index / count) for index in range(count)]
    sides = [Segment(a, b) for a, b in pairwise([*corners, corners[0]])]
    feet, is_inner = [(a + b) / 2 for a, b in sides], random.random() < 0.5
    circle = Curve(Circle(0j, abs(feet[0]) if is_inner else 1))
    spokes = [
        Segment(0j, end)
        for end in random.sample([corners[0], feet[0], feet[1]], random.randint(0, 2))
    ]
    return Scene(sides + spokes, [], [circle], [0j] + feet * is_inner, corners)


def _sector(random: Random) -> Scene:
    start = random.choice((math.pi, math.pi, random.uniform(0, math.tau)))
    curve = Curve(
        Circle(0j, 1),
        start,
        random.choice((math.pi, math.pi, math.pi / 2, random.uniform(0.9, 5.2))),
    )
    stops = [*curve.ends, 0j, *(curve.at(share / 6) for share in random.sample(range(1, 6), 2))]
    chords = [Segment(*random.sample(stops, 2)) for _ in range(random.randint(0, 4))]
    radii = [Segment(0j, end) for end in curve.ends]
    return Scene(radii + chords, [], [curve], [0j], [0j, *curve.path()])


def _row(random: Random) -> Scene:
    stops = [complex(at / 6 - 1) for at in random.sample(range(1, 12), random.randint(1, 4))]
    return Scene([Segment(-1 + 0j, 1 + 0j)], dots=[-1 + 0j, 1 + 0j, *stops])
