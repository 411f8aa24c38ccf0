"""What the detector takes and gives. Its output has one cell for each two by two pixels."""

import cmath

from hgrdsl.readers.image.shapes import Kind

STRIDE = 2
MULTIPLE = 32
"""The sides of its input are multiples of this."""
SIDE = 288
"""The longer side of a view, unless its print is too small for that."""
_LONGEST_SIDE = 640
_TEXT_HEIGHT = 23

SYMBOLS = (Kind.TEXT, Kind.RIGHT_ANGLE, Kind.TICK, Kind.PARALLEL, Kind.ARC)
"""The first layers peak at the centres of these."""
POINT, TIP, CIRCLE, LEADER = range(len(SYMBOLS), len(SYMBOLS) + 4)
DIRECTIONS = 6
LINES = slice(LEADER + 1, LEADER + 1 + DIRECTIONS)
"""A line shows in the two layers nearest to its direction, so crossing lines stay apart."""
PEAKED = slice(0, CIRCLE)
TRACED = slice(CIRCLE, LINES.stop)
STROKES = slice(TRACED.stop, TRACED.stop + 4)
LOG_SIZE = slice(STROKES.stop, STROKES.stop + 2)
COUNT = LOG_SIZE.stop
UNIT_SIZE = 20


def view_scale(side: float, text_height: float | None = None) -> float:
    """The scale that suits an image with this longer side, and these boxes round its labels."""
    scale = SIDE / side
    if not text_height:
        return scale
    return scale * min(max(_TEXT_HEIGHT / (text_height * scale), 1), _LONGEST_SIDE / SIDE)


def shares_of(direction: complex) -> dict[int, float]:
    """The two layers for a line, and how near its direction is to each. The shares sum to 1."""
    below, share = divmod(cmath.phase(direction) / cmath.pi * DIRECTIONS, 1)
    first, second = (LINES.start + int(below + step) % DIRECTIONS for step in (0, 1))
    return {first: 1 - share, second: share}
