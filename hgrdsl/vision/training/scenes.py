"""Random figures of the kinds that textbooks draw, as bare geometry."""

import cmath
import math
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from hgrdsl.readers.image.shapes import Circle, Segment, unit


@dataclass
class Scene:
    segments: list[Segment] = field(default_factory=list)
    rays: list[Segment] = field(default_factory=list)
    """Those of the segments that end in an arrowhead."""
    circles: list[Circle] = field(default_factory=list)
    dots: list[complex] = field(default_factory=list)
    outline: list[complex] = field(default_factory=list)


def random_scene(random: Random) -> Scene:
    """It is roughly within the unit circle."""
    scene = random.choices([_polygon, _lines, _circle], [5, 2, 3])[0](random)
    if random.random() < 0.15 and scene.outline:
        other, scale = _polygon(random), random.uniform(0.5, 1)
        scene.segments += (Segment(2.3 + a * scale, 2.3 + b * scale) for a, b in other.segments)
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
    scene = Scene(circles=[Circle(0, 1)], dots=[0j] * (random.random() < 0.75))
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
        ]
        scene.segments += random.choice(options)
    if random.random() < 0.12:
        radius = random.uniform(0.35, 0.75)
        centre = random.choice((0, 1 + radius, 1 - radius, 1.1))
        scene.circles.append(Circle(centre, radius))
        scene.dots.append(centre)
    return scene
