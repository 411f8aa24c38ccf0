"""The lines, polygons and measures that a family's statements draw."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from benchmarks.soundness.families import Family
from benchmarks.soundness.geometry import FLAT, Figure, angle, bend, dot

CALL = re.compile(r"(\w+)\(([A-Z](?:, [A-Z])*)(?:, w)?\)")
RINGS = ("triangle", "polygon", "parallelogram", "trapezoid", "kite")


@dataclass(frozen=True)
class Parts:
    """A line or a polygon is the string of its points' names."""

    lines: list[str]
    triangles: list[str]
    polygons: list[str]
    """The named ones, of four corners or more."""
    lengths: list[str]
    angles: list[str]
    others: list[str]
    """Areas and perimeters."""

    @property
    def measures(self) -> list[str]:
        return [*self.lengths, *self.angles, *self.others]


def call(word: str, *points: str) -> str:
    return f"{word}({', '.join(''.join(points))})"


def parts_of(family: Family, figure: Figure, random: Random) -> Parts:
    """An angle that has several names gets one of them, at random."""
    calls = [(w, n.replace(", ", "")) for w, n in CALL.findall("; ".join(family.statements))]
    lines = _lines(calls)
    pairs = [a + b for line in lines for a, b in combinations(line, 2)]
    triangles = [
        a + b + c
        for a, b, c in combinations(sorted(figure), 3)
        if {a + b, a + c, b + c} <= {*pairs} and abs(bend(figure[a], figure[b], figure[c])) > FLAT
    ]
    polygons = [names for word, names in calls if word in RINGS and len(names) > 3]
    lengths = [call("length", pair) for pair in pairs]
    angles = [call("angle", names) for names in _corners(lines, figure, random)]
    if "O" in figure:
        lengths.append("radius(w)")
        angles += [
            f"measure(minor_arc({a}, {b}, w))"
            for a, b in combinations([names for word, names in calls if word == "on"], 2)
            if abs(bend(figure[a], figure["O"], figure[b])) > FLAT
        ]
    rings = [call("triangle", t) for t in triangles] + [call("polygon", p) for p in polygons]
    others = [f"{word}({ring})" for ring in rings for word in ("area", "perimeter")]
    return Parts(lines, triangles, polygons, lengths, angles, others)


def _lines(calls: list[tuple[str, str]]) -> list[str]:
    lines: list[set[str]] = []
    for word, names in calls:
        if word in RINGS:
            drawn = [{names[i - 1], names[i]} for i in range(len(names))]
        else:
            drawn = [{*names}] if word in ("segment", "between", "midpoint", "tangent") else []
        for line in drawn:
            same = [other for other in lines if len(other & line) > 1]
            lines = [other for other in lines if other not in same] + [line.union(*same)]
    return ["".join(sorted(line)) for line in lines]


def _corners(lines: list[str], figure: Figure, random: Random) -> Iterator[str]:
    for name, vertex in figure.items():
        rays = []
        for line in (line.replace(name, "") for line in lines if name in line):
            ahead = [p for p in line if dot(figure[p] - vertex, figure[line[0]] - vertex) > 0]
            behind = [p for p in line if p not in ahead]
            rays += [(line, random.choice(ray)) for ray in (ahead, behind) if ray]
        for (one, a), (other, b) in combinations(rays, 2):
            if one != other and angle(figure[a], vertex, figure[b]) > 1e-6:
                yield a + name + b
