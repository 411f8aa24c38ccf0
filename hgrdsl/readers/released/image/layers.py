"""What the detector's output holds. It has one cell for each two by two pixels."""

from hgrdsl.readers.released.image.shapes import Kind

STRIDE = 2
SIDE = 272
"""The longer side of an image, in the detector's training images."""

SYMBOLS = (Kind.TEXT, Kind.RIGHT_ANGLE, Kind.TICK, Kind.PARALLEL, Kind.ARC)
"""The first layers peak at the centres of these."""
POINT, TIP, LINE, CIRCLE, LEADER = range(len(SYMBOLS), len(SYMBOLS) + 5)
PEAKED = slice(0, LINE)
TRACED = slice(LINE, LEADER + 1)
STROKES = slice(TRACED.stop, TRACED.stop + 4)
LOG_SIZE = slice(STROKES.stop, STROKES.stop + 2)
COUNT = LOG_SIZE.stop
UNIT_SIZE = 20
