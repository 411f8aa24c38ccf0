"""Fits straight lines and circles to where the detector sees them."""

from itertools import combinations
from random import Random
from typing import Any

import cv2
import numpy as np

from hgrdsl.readers.released.image.shapes import (
    Circle,
    Field,
    Segment,
    dots_in,
    fitted_circle,
    paint,
    sampled,
    trace,
    unit,
)

_PRESENT = 0.35
_SHORTEST_STROKE = 7
_SHORTEST_WITHOUT_ENDS = 18
_MOST_ENDS = 60
_MOST_CIRCLES = 8
_CIRCLE_TRIALS = 150
_LEAST_OF_A_CIRCLE = 0.7
_TURN = np.exp(2j * np.pi * np.arange(96) / 96)


def find_circles(heat: Field) -> list[Circle]:
    random, left, circles = Random(0), heat.copy(), []
    for _ in range(_MOST_CIRCLES):
        dots = dots_in(left > 0.5)
        if len(dots) < 60:
            break
        trials = (
            fitted_circle(dots[random.sample(range(len(dots)), 3)]) for _ in range(_CIRCLE_TRIALS)
        )
        circle = max(
            trials, key=lambda c: _cover(c, left) * c.radius**0.3 * (9 < c.radius < len(heat))
        )
        for band in (4, 2.5):
            near = dots[np.abs(np.abs(dots - circle.centre) - circle.radius) < band]
            circle = fitted_circle(near) if len(near) > 9 else circle
        if _cover(circle, left) < 0.3:
            break
        circles += [circle] * (_cover(circle, heat) > _LEAST_OF_A_CIRCLE)
        paint(left, [circle], 0, 8)
    return circles


def find_lines(heat: Field, ends: list[complex]) -> list[Segment]:
    """Maximal segments. Pairs of likely ends are tried first, and then the remaining pixels."""
    left, dots, lines = heat.copy(), dots_in(heat > _PRESENT), []

    def take(guess: Segment, least_new: float) -> None:
        new = (sampled(left, trace(guess)) > _PRESENT).sum()
        if new >= max(least_new, 0.25 * guess.length):
            line = _extended(_refitted(guess, dots, heat), heat)
            lines.append(line)
            paint(left, [line], 0, 6)

    pairs = (Segment(*pair) for pair in combinations(ends[:_MOST_ENDS], 2))
    scored = [(_support(pair, heat), pair) for pair in pairs if pair.length > _SHORTEST_STROKE]
    for _, pair in sorted((s for s in scored if s[0]), key=lambda s: -(s[0] ** 3) * s[1].length):
        take(pair, 4)
    rest = cv2.HoughLinesP(
        (left > 0.5).astype(np.uint8), 1, np.pi / 180, 14, None, _SHORTEST_WITHOUT_ENDS, 7
    )
    guesses = [
        Segment(complex(*r[:2]), complex(*r[2:]))
        for r in np.reshape([] if rest is None else rest, (-1, 4))
    ]
    for guess in sorted(guesses, key=lambda guess: -guess.length):
        take(guess, _SHORTEST_WITHOUT_ENDS * 0.8)
    return merged(lines)


def _cover(circle: Circle, heat: Field) -> float:
    return float((sampled(heat, circle.centre + circle.radius * _TURN) > _PRESENT).mean())


def _support(segment: Segment, heat: Field) -> float:
    """How strongly it is drawn, or 0 if it has gaps."""
    values = sampled(heat, trace(segment)[2:-2])
    return (
        float(values.mean())
        if (values > _PRESENT * 0.7).mean() > 0.92 and values.mean() > 0.45
        else 0
    )


def _refitted(guess: Segment, dots: Any, heat: Field) -> Segment:
    for band in (3, 2.2) if guess.length > 20 else ():
        framed = (dots - guess.start) / unit(guess.end - guess.start)
        is_near = (abs(framed.imag) < band) & (framed.real > 3) & (framed.real < guess.length - 3)
        if is_near.sum() < 10:
            break
        near = framed[is_near]
        slope, offset = np.polyfit(near.real, near.imag, 1, w=sampled(heat, dots[is_near]))
        ends = (complex(along, offset + slope * along) for along in (0, guess.length))
        guess = Segment(*(guess.start + end * unit(guess.end - guess.start) for end in ends))
    return guess


def _extended(line: Segment, heat: Field) -> Segment:
    def farthest(end: complex, direction: complex) -> complex:
        absent = sampled(heat, end + direction * np.arange(1, 300)) < _PRESENT
        reach = int(np.argmax(absent[:-2] & absent[1:-1] & absent[2:]))
        return end + direction * (reach - 1) if reach > 9 else end

    direction = unit(line.end - line.start)
    return Segment(farthest(line.start, -direction), farthest(line.end, direction))


def merged(lines: list[Segment]) -> list[Segment]:
    """Pieces that overlap or meet, in one straight line, become one."""
    kept: list[Segment] = []
    for line in sorted(lines, key=lambda line: -line.length):
        for index, other in enumerate(kept):
            ends = (*line, *other)
            whole = max((Segment(*pair) for pair in combinations(ends, 2)), key=lambda s: s.length)
            touching = whole.length < line.length + other.length + 4
            if touching and max(map(whole.gap, ends)) < 2.3:
                kept[index] = whole
                break
        else:
            kept.append(line)
    return kept if len(kept) == len(lines) else merged(kept)
