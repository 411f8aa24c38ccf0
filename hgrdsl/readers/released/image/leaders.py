"""Follows the arrows that lead from labels into the figure, and those of dimension lines."""

from itertools import combinations
from typing import Any

import cv2
import numpy as np

from hgrdsl.readers.released.image import layers
from hgrdsl.readers.released.image.detection import Sighting
from hgrdsl.readers.released.image.shapes import Kind, Segment, Symbol, dots_in, paint, sampled
from hgrdsl.readers.released.image.tracing import Tracing

_FAINTEST = 0.1
_REACH_OF_A_TAIL = 9
_SHORTEST_LEADER = 9
_SURE_TIP = 0.3


def tips_of(boxes: list[Symbol], sighting: Sighting, tracing: Tracing) -> list[tuple[complex, ...]]:
    """For each label, where its arrows point."""
    heat = sighting.maps[layers.LEADER].copy()
    paint(heat, tracing.shafts, 1, 2)
    mask = (heat > _FAINTEST).astype(np.uint8) | _spare_ink(boxes, sighting, tracing, heat.shape)
    # The detector loses an arrow where it crosses a stroke.
    count, arrows = cv2.connectedComponents(cv2.dilate(mask, np.ones((7, 7))))
    arcs = [symbol for symbol in sighting.symbols if symbol.kind is Kind.ARC]
    found: list[list[complex]] = [[] for _ in boxes]
    for index in range(1, count) if boxes else ():
        dots = dots_in((arrows == index) & (mask > 0))
        if sampled(heat, dots).max() < 0.3:
            continue
        peaks = {
            t: s for t, s in sighting.tips.items() if sampled(arrows, np.array([t]))[0] == index
        }
        is_an_arc = any(np.mean([arc.gap(dot) < 5 for dot in dots[::3]]) > 0.7 for arc in arcs)
        if is_an_arc and max(peaks.values(), default=0) < _SURE_TIP:
            continue
        for owner, tip in _owners(dots, peaks, boxes):
            if all(abs(tip - other) > 12 for other in found[owner]):
                found[owner].append(tip)
    return [
        tuple(_either_side(box, tips) or tips[:1]) for box, tips in zip(boxes, found, strict=True)
    ]


def _spare_ink(boxes: list[Symbol], sighting: Sighting, tracing: Tracing, shape: Any) -> Any:
    """Black ink that is in no stroke, label or mark."""
    black = sighting.darkness * (sighting.tint < 60)
    small = cv2.resize(
        black, None, fx=1 / sighting.zoom, fy=1 / sighting.zoom, interpolation=cv2.INTER_AREA
    )
    mask = np.zeros(shape, np.uint8)
    mask[: len(small), : len(small[0])] = small[: shape[0], : shape[1]] > 0.14
    marks = (s for s in sighting.symbols if s.kind is not Kind.TEXT and not tracing.is_coloured)
    paint(mask, [*boxes, *marks], 0, 3)
    paint(mask, [*tracing.strokes, *tracing.circles], 0, 3 if tracing.is_coloured else 5)
    _, blots, bounds, _ = cv2.connectedComponentsWithStats(mask)
    return mask * (bounds[:, cv2.CC_STAT_AREA] > 3)[blots.astype(int)]


def _owners(
    dots: Any, peaks: dict[complex, float], boxes: list[Symbol]
) -> list[tuple[int, complex]]:
    gaps = np.array([[box.gap(dot) for dot in dots[::2]] for box in boxes])
    near = [int(owner) for owner in np.flatnonzero(gaps.min(axis=1) < _REACH_OF_A_TAIL + 4)]
    if not near:
        return []
    tips = [tip for tip, score in peaks.items() if score > 0.45 * max(peaks.values())]
    if spans := [(owner, tip) for owner in near for tip in _either_side(boxes[owner], tips)]:
        return spans
    # A faint peak is often just where the arrow crosses a stroke. Its far end is the better guess.
    farthest = dots[::2][gaps[min(near, key=lambda owner: gaps[owner].min())].argmax()]
    tips = [tip for tip in tips if peaks[tip] > _SURE_TIP or len(near) > 1] or [complex(farthest)]
    pairs = []
    for tip in tips:
        reach = abs(dots[::2] - tip)
        is_one_of_two = any(abs(other - tip) > 25 for other in tips)
        tail = reach > (_SHORTEST_LEADER if is_one_of_two else 0.75 * reach.max())
        if reach.max() >= _SHORTEST_LEADER and tail.any():
            costs = (gaps + 0.04 * reach * is_one_of_two)[:, tail].min(axis=1)
            if gaps[owner := int(costs.argmin()), tail].min() < _REACH_OF_A_TAIL:
                pairs.append((owner, tip))
    return pairs


def _either_side(box: Symbol, tips: list[complex]) -> list[complex]:
    """The nearest tips between which a label stands, about midway, as on a dimension line."""
    spans = (Segment(*pair) for pair in combinations(tips, 2) if abs(pair[0] - pair[1]) > 12)
    around = [
        span
        for span in spans
        if 0.25 < span.frame(box.centre).real / span.length < 0.75
        and box.gap(span.nearest(box.centre)) < 14
    ]
    return list(min(around, key=lambda span: span.length)) if around else []
