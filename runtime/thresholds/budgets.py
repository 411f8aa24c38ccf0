"""How much effort a search may spend. These decide whether an answer is found, never which."""

FIRST_FOCUS = 12
"""The points that matching sees at first. Most school figures fit whole."""
POLYGON_BUDGET = 48
"""Unnamed polygons of any size are sought size by size, until there are more than this."""
MOST_NEW_POINTS = 8
MOST_POINTS_TO_CONSTRUCT_ON = 16
"""A new point makes every matcher start again, which a large figure cannot afford."""
CONSTRUCTION_BUDGET = 10_000
"""The work that may follow the first construction: about a quarter of a second's."""
MOST_POINTS_TO_LAY_OUT = 16
"""Least squares rarely converges on more, and takes seconds to fail."""
MOST_NESTED_ROOT_CHOICES = 2
"""Each open choice of root solves the problem again for every root."""
MOST_CLASHES_JUDGED = 12
"""Later clashes mostly repeat the first ones along other routes."""
