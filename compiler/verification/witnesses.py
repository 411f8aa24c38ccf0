"""What the counterexample search finds, as plain data that can be printed, drawn and stored."""

from __future__ import annotations

import cmath
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.primitives.signatures import Sort

if TYPE_CHECKING:
    from hgrdsl.runtime.models.sampler import Figures


@dataclass(frozen=True)
class Witness:
    points: Mapping[str, Position]
    circles: Mapping[str, tuple[Position, float]]
    paths: Mapping[str, tuple[Position, ...]]
    """The points of each named line and polygon."""
    arcs: Mapping[str, tuple[Position, float, float, float]]
    """Each named arc's centre and radius, and in degrees its start and its sweep."""

    def __str__(self) -> str:
        parts = [f"{name} = {_pair(at)}" for name, at in self.points.items()]
        parts += (
            f"{name} through {' '.join(map(_pair, path))}" for name, path in self.paths.items()
        )
        parts += (
            f"{name} about {_pair(at)} with radius {r:.6g}"
            for name, (at, r) in self.circles.items()
        )
        parts += (f"{name} of {arc[3]:.6g}°" for name, arc in self.arcs.items())
        return ", ".join(parts)


@dataclass(frozen=True)
class Verdict:
    figures: int
    """How many figures met the premises."""
    witness: Witness | None = None
    """The counterexample if there is one, and otherwise the clearest of the figures."""
    failed: Term | None = None
    """The conclusion that fails in it. For a point that cannot be constructed, its name."""
    sides: tuple[float, float] | None = None
    unproved: str | None = "no proof was sought"
    """Why there is no proof, or `None` if there is one."""
    undefined: tuple[tuple[Term, Witness], ...] = ()
    """The conclusions that have no value in some figure, each with such a figure."""

    @property
    def name(self) -> str:
        return "refuted" if self.failed is not None else "tested" if self.unproved else "proved"


def witness_of(figure: Figures) -> Witness:
    """The first figure of a batch, moved so that its first two points lie along the x axis."""
    scene, placed = figure.scene, figure.placement()
    anchors = [placed[name][0] for name in scene.named(Sort.POINT)]
    anchors += (
        corner[0] for name in scene.named(Sort.POLYGON, Sort.LINE) for corner in placed[name]
    )
    anchors += (placed[name].center[0] for name in scene.named(Sort.CIRCLE))
    origin = anchors[0] if anchors else 0
    bearing = next((cmath.phase(other - origin) for other in anchors if other != origin), 0)

    # A half turn keeps the first side level, and puts the rest above it.
    if sum(((other - origin) * cmath.rect(1, -bearing)).imag for other in anchors) < 0:
        bearing += cmath.pi
    if scene.anchored:
        origin = bearing = 0

    def at(point: Any) -> Position:
        moved = complex(point[0] - origin) * cmath.rect(1, -bearing)
        noise = 1e-9 * max((abs(other - origin) for other in anchors), default=0)
        x, y = (0.0 if abs(part) <= noise else part for part in (moved.real, moved.imag))
        return x, y

    def start(direction: Any) -> float:
        return (cmath.phase(direction[0]) - bearing) * 180 / cmath.pi

    return Witness(
        {name: at(placed[name]) for name in scene.named(Sort.POINT)},
        {
            name: (at(placed[name].center), float(placed[name].radius[0]))
            for name in scene.named(Sort.CIRCLE)
        },
        {name: tuple(map(at, placed[name])) for name in scene.named(Sort.POLYGON, Sort.LINE)},
        {
            name: (
                at(arc.circle.center),
                float(arc.circle.radius[0]),
                start(arc.start),
                float(arc.degrees[0]),
            )
            for name in scene.named(Sort.ARC, Sort.SECTOR)
            if (arc := placed[name] if scene.sorts[name] is Sort.ARC else placed[name].arc)
        },
    )


def _pair(at: Position) -> str:
    return f"({at[0]:.6g}, {at[1]:.6g})"
