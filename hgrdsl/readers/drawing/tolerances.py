"""How far a drawing may be from exact, and still be taken to show something.

The values are fitted to Geometry3K's train split. Distances are fractions of the figure's span,
which is about 270 pixels in a typical diagram.
"""

# Exact drawings: typed coordinates, and pictures that are to scale

TO_SCALE = 1e-4
"""A picture that misses no given by more than this fraction is to scale, and not just careful."""
MOST_EXACT_OFFSET = 0.002
"""A point may be off its line by the rounding of the coordinates, but at most this far, since
whole numbers are mostly meant exactly. All other tolerances shrink in proportion."""
LEAST_EXACT_OFFSET = 1e-9
"""Coordinates that were computed have errors of rounding however many digits they show."""

# Points and lines

ON_SEGMENT = 5 / 270
"""A point this near a segment lies on it: positions are marked to within a few pixels."""
OFF_LINE = 10 / 270
"""A point further than this from a line is plainly off it."""
MOST_BEND_DEGREES = 9.5
"""The bend allowed at a point on a segment, since near an end any offset is small."""
LISTED_BEND_DEGREES = 15.0
"""The bend allowed where both parts of the segment are listed as drawn too, which is evidence."""
MOST_JOINT_DEGREES = 3.0
"""Two segments that only meet end to end must be straighter than a point on one segment."""
FLAT_CORNER_DEGREES = 172
"""A surplus corner of a polygon that is wider than this is only a point on a side."""

# Parallels

PARALLEL_SIDES_DEGREES = 6
"""The tilt allowed between two sides that are to be the parallel ones of a quadrilateral."""
PARALLEL_LINES_DEGREES = 4
"""The tilt allowed between lettered parallels. It is tighter, as any two lines are candidates."""
PARALLEL_MARKS_DEGREES = 9
"""The tilt allowed between lines with arrowheads. It is looser, as the marks are evidence."""
SHORTEST_LETTERED_LINE = 0.2
"""A shorter line has too uncertain a direction to be taken for a lettered parallel."""

# Angles

SQUARE_DEGREES = 5
"""An unmarked angle this near 90° is drawn square."""
NOT_SQUARE_DEGREES = 12
"""An annotated right angle further than this from 90° may have been put on the wrong ray."""
SQUARE_MARK_DEGREES = 14
"""A right-angle mark may belong to an angle this near 90°, as figures are often not to scale."""
EQUAL_ANGLES_DEGREES = 4
"""Angles that differ by less are drawn equal."""
WIDEST_CORNER_DEGREES = 170
"""One letter does not name a wider angle, which may be a straight line."""
ANGLE_SUM_DEGREES = 1
"""Two angles make up a third if their sizes add up to within this, which allows for rounding."""
MOST_MARKED_RATIO = 1.45
"""Parts that differ in drawn size by a greater factor are not equated by one kind of mark."""

# Circles and centres

ON_CIRCLE = 0.03
"""A point lies on a circle if it is off by less than this fraction of the radius."""
FAR_OUTSIDE_CIRCLE = 1.3
"""A point this many radii from the centre cannot lie on the circle, whatever a form says."""
AT_CENTRE = 0.08
"""The distances from a centre to the corners may be off their median by this fraction."""
SQUARE_TO_RADIUS_DEGREES = 10.0
"""The tilt allowed in a line that is to be square to a radius, which is seldom drawn."""
LICENSED_SQUARE_TO_RADIUS_DEGREES = 25.0
"""The same, where the text says that what appears tangent is tangent."""
