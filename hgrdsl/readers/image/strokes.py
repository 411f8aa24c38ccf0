"""Fits straight lines, circles and parts of circles to where the detector sees them."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import cv2
import numpy as np

from hgrdsl.readers.image import layers
from hgrdsl.readers.image.shapes import (
    Circle,
    Curve,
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
_MOST_CIRCLES = 12
_CIRCLE_TRIALS = 200
_LEAST_RADIUS = 9
_SHORTEST_CURVE = 28
_LEAST_SWEEP = math.radians(40)
_WIDEST_BREAK = 16
"""A curve that is lost for no more pixels than this, as behind a label, runs on."""


def find_curves(heat: Field) -> list[Curve]:
    """Parts of one circle share it exactly."""
    random, left, curves = np.random.default_rng(0), heat.copy(), list[Curve]()
    for _ in range(_MOST_CIRCLES):
        dots = dots_in(left > 0.5)
        if len(dots) < 2 * _SHORTEST_CURVE or not (circle := _likeliest_circle(dots, random)):
            break
        for band in (4, 3, 2.5):
            near = dots[np.abs(np.abs(dots - circle.centre) - circle.radius) < band]
            circle = fitted_circle(near) if len(near) > 9 else circle
        whole = Curve(circle)
        if _cover(whole, left) > 0.4 and _cover(oval := _as_an_oval(whole, dots), left) > 0.9:
            whole = max(whole, oval, key=lambda curve: sampled(left, curve.path()).sum())
        curves += (curve for curve in _drawn_parts(whole, heat) if _cover(curve, left) > 0.55)
        paint(left, [whole], 0, 8)
    return curves


def _cover(curve: Curve, heat: Field) -> float:
    return float((sampled(heat, curve.path()) > _PRESENT).mean())


def _as_an_oval(curve: Curve, dots: Any) -> Curve:
    for share in (0.16, 0.08, 0.04):
        offsets = dots - curve.circle.centre
        offsets = offsets[
            abs(dots - curve.towards(np.angle(offsets))) < 2 + share * curve.circle.radius
        ]
        ways = offsets / abs(offsets)
        columns = np.column_stack([np.ones(len(ways)), ways.real, ways.imag, (ways**2).real])
        radius, x, y, excess = map(float, np.linalg.lstsq(columns, abs(offsets), rcond=None)[0])
        curve = Curve(Circle(curve.circle.centre + complex(x, y), radius), oval=excess / radius)
    return curve


def _likeliest_circle(dots: Any, random: np.random.Generator) -> Circle | None:
    """By RANSAC. Half of the triples are near together, so that small arcs are tried too."""
    dots = random.permutation(dots)[:600]
    first = random.choice(dots, _CIRCLE_TRIALS)
    by_distance = np.argsort(abs(first[:, None] - dots), axis=1)
    reach = random.choice([len(dots) // 5, len(dots)], _CIRCLE_TRIALS)
    b, c = (
        dots[by_distance[np.arange(_CIRCLE_TRIALS), random.integers(reach)]] - first
        for _ in range(2)
    )
    with np.errstate(all="ignore"):
        centres = first + (abs(b) ** 2 * c - abs(c) ** 2 * b) / (b.conj() * c - b * c.conj())
        radii = abs(centres - first)
        votes = np.exp(-((abs(dots - centres[:, None]) - radii[:, None]) ** 2) / 6).sum(axis=1)
    votes = np.where((radii > _LEAST_RADIUS) & (radii < 3 * layers.SIDE), votes, 0)
    best = votes.argmax()
    return Circle(complex(centres[best]), float(radii[best])) if votes[best] else None


def _drawn_parts(whole: Curve, heat: Field) -> Iterator[Curve]:
    circle = whole.circle
    steps = round(math.tau * circle.radius)
    path = whole.path(steps)[:-1]
    # Circles in scans are a little out of round.
    nearby = (
        sampled(heat, path + (path - circle.centre) * off / circle.radius) for off in (-2, 0, 2)
    )
    drawn = np.flatnonzero(np.max([*nearby], axis=0) > _PRESENT)
    breaks = np.flatnonzero(
        np.diff(drawn, append=drawn[:1] + steps) > max(_WIDEST_BREAK, steps / 16)
    )
    if len(drawn) and not len(breaks):
        yield whole
    for before, last in zip(np.roll(breaks, 1), breaks, strict=True):
        start = drawn[(before + 1) % len(drawn)]
        length = (drawn[last] - start) % steps
        if length > max(_SHORTEST_CURVE, _LEAST_SWEEP * circle.radius):
            yield whole._replace(
                start=float(start) / steps * math.tau, sweep=float(length) / steps * math.tau
            )


def find_lines(maps: Field, ends: list[complex]) -> list[Segment]:
    """Maximal segments. Pairs of likely ends are tried first, and then the remaining pixels."""
    left, lines = maps.copy(), []

    def take(guess: Segment, least_new: float) -> None:
        new = (sampled(left[_layer_of(guess)], trace(guess)) > _PRESENT).sum()
        if new >= max(least_new, 0.25 * guess.length):
            heat = maps[_layer_of(guess)]
            lines.append(line := _extended(_refitted(guess, heat), heat))
            for layer in layers.shares_of(line.end - line.start):
                paint(left[layer], [line], 0, 6)

    pairs = (Segment(*pair) for pair in combinations(ends[:_MOST_ENDS], 2))
    scored = [(_support(pair, maps), pair) for pair in pairs if pair.length > _SHORTEST_STROKE]
    for _, pair in sorted((s for s in scored if s[0]), key=lambda s: -(s[0] ** 3) * s[1].length):
        take(pair, 4)
    unexplained = (left[layers.LINES].max(axis=0) > 0.5).astype(np.uint8)
    rest = cv2.HoughLinesP(unexplained, 1, np.pi / 180, 14, None, _SHORTEST_WITHOUT_ENDS, 7)
    guesses = [
        Segment(complex(*r[:2]), complex(*r[2:]))
        for r in np.reshape([] if rest is None else rest, (-1, 4))
    ]
    for guess in sorted(guesses, key=lambda guess: -guess.length):
        take(guess, _SHORTEST_WITHOUT_ENDS * 0.8)
    return merged(lines)


def _layer_of(segment: Segment) -> int:
    shares = layers.shares_of(segment.end - segment.start)
    return max(shares, key=shares.__getitem__)


def _support(segment: Segment, maps: Field) -> float:
    """How strongly it is drawn, or 0 if it has gaps."""
    values = sampled(maps[_layer_of(segment)], trace(segment)[2:-2])
    is_whole = (values > _PRESENT * 0.6).mean() > 0.92 and values.mean() > 0.4
    return float(values.mean()) if is_whole else 0


def _refitted(guess: Segment, heat: Field) -> Segment:
    dots = dots_in(heat > _PRESENT)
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


def merged(lines: list[Segment], off: float = 2.3) -> list[Segment]:
    """Pieces that overlap or meet, in one straight line, become one."""
    kept: list[Segment] = []
    for line in sorted(lines, key=lambda line: -line.length):
        for index, other in enumerate(kept):
            ends = (*line, *other)
            whole = max((Segment(*pair) for pair in combinations(ends, 2)), key=lambda s: s.length)
            touching = whole.length < line.length + other.length + 4
            if touching and max(map(whole.gap, ends)) < off:
                kept[index] = whole
                break
        else:
            kept.append(line)
    return kept if len(kept) == len(lines) else merged(kept, off)
