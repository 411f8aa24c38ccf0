"""Carries a figure between the prover's exact coordinates and the search's rows of floats."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

import numpy as np

from hgrdsl.compiler.verification.proof.attempt import Coordinates, Model
from hgrdsl.compiler.verification.proof.statement import corner_of
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.models.scene import Scene
from hgrdsl.runtime.models.starts import coincidences
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import LEAST_CLEARANCE

_DRAWS = 32
"""Enough to try every way through a theorem's `or` branches."""
_MOST_ERROR = 1e-7


def confirmed(model: Model, scene: Scene) -> Figures | None:
    """The figure in floats, if the numeric meanings agree that it meets the scene's statements."""
    row, apart = np.zeros(scene.width), _apart(model)
    for name, columns in scene.columns.items():
        if scene.sorts[name] in (Sort.LINE, Sort.POLYGON):
            row[columns] = [x for i in range(len(columns) // 2) for x in apart[corner_of(name, i)]]
        else:
            row[columns] = list(_columns(*apart[name]))
    ways = np.array([way for way in coincidences(scene) if np.allclose(row[way], row, 1e-12, 0)])
    sources = np.repeat(ways, _DRAWS, axis=0)
    figures = Figures(scene, np.tile(row, (len(sources), 1)), sources, np.arange(len(sources)))
    error, clearance = figures.quality()
    sound = figures[(error < _MOST_ERROR) & (clearance > LEAST_CLEARANCE)]
    return sound[:1] if len(sound) else None


def coordinates_of(figure: Figures) -> Coordinates:
    found: dict[str, Sequence[float]] = {}
    for name, placed in figure.placement().items():
        match figure.scene.sorts[name]:
            case Sort.POINT:
                found[name] = _parts(placed[0])
            case Sort.LINE | Sort.POLYGON:
                found |= {corner_of(name, i): _parts(at[0]) for i, at in enumerate(placed)}
            case Sort.CIRCLE:
                found[name] = *_parts(placed.center[0]), placed.radius[0] ** 2
            case _:
                circle, turn = placed.circle, cmath.rect(1, math.radians(placed.degrees[0]))
                found[name] = *_parts(circle.center[0]), circle.radius[0] ** 2, *_parts(turn)
    return {name: tuple(map(Fraction, own)) for name, own in found.items()}


def _parts(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def _apart(model: Model) -> Mapping[str, Sequence[float]]:
    """The prover lays each part that can move by itself on the same axes."""
    floats = {name: list(map(float, own)) for name, own in model.coordinates.items()}
    reach = max((abs(own[0]) + sum(own[2:3]) ** 0.5 for own in floats.values()), default=0)
    for index, part in enumerate(model.frame):
        for name in part:
            floats[name][0] += index * (2.5 * reach + 1)
    return floats


def _columns(x: float, y: float, *others: float) -> Iterator[float]:
    yield from (x, y, *map(math.sqrt, others[:1]))
    if others[1:]:
        degrees = math.degrees(math.atan2(others[2], others[1])) % 360
        yield from (math.asin(np.clip((degrees - 180) / 179, -1, 1)), 0)
