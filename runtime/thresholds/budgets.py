"""How much effort a search may spend. These decide whether an answer is found, never which."""

import math
from typing import NamedTuple


class Turn(NamedTuple):
    work: int
    """The hologram's. A second is about 50,000 units."""
    batches: int
    """The prover's."""
    has_coordinates: bool = False
    part: float = 1
    """Of the time limit, the most that each of the two may take."""


class Pause(NamedTuple):
    """A search stops for a look at models when it has spent either."""

    applications: float
    work: float


class Effort(NamedTuple):
    """A round of the method of coordinates."""

    frames: int
    """How many choices of axes are tried."""
    work: int
    """For each block of equations. A second is about 10 million units."""
    is_special: bool = False
    """Whether what is free is given values."""


FIRST_FOCUS = 12
"""The points that matching sees at first. Most school figures fit whole."""
SWEEP_BUDGET = 20
"""The facts and equations, for each point, at which the first sweep of a large figure ends."""
POLYGON_BUDGET = 48
"""Unnamed polygons of any size are sought size by size, until there are more than this."""
MOST_PATHS_TO_POLYGONS = 5000
"""Or until so many paths have been tried, as where most rings cross themselves."""
MOST_NEW_POINTS = 8
"""In a hologram, where a new point makes every matcher start again. The prover has no limit."""
CONSTRUCTION_BUDGET = 200
"""The facts and equations that may be learnt after the first construction. Theorems that teach
nothing do not count, however many there are."""
MOST_POINTS_TO_MODEL = 40
MOST_UNKNOWNS_TO_MODEL = 24
"""Least squares rarely converges on more, and takes seconds to fail."""
GRACE_SECONDS = 0.5
"""An answer found within the time limit may take this much longer to be checked and written."""
MOST_ASSUMPTION_RETRIES = 2
"""How often the search starts again without an assumption that the givens refute."""
MOST_NESTED_ROOT_CHOICES = 2
"""Each open choice of root solves the problem again for every root."""
HEAD_START = Pause(applications=16, work=math.inf)
"""What the givens alone get, before models are asked whether the target is free,
or stand in for a missing drawing. Most proofs that need no figure are found by then."""
PICTURED_HEAD_START = Pause(applications=math.inf, work=600)
"""With a picture, models can only show that the target is free. They cost about this much."""
MOST_CASES_OF_ONE_VALUE = 6
"""Past this, further configurations that measure the same are not solved."""
MOST_FIGURES_TRIED = 3
"""For one value. Another arrangement of the points may have a route that the first lacks."""
MOST_CLASHES_JUDGED = 12
"""Later clashes mostly repeat the first ones along other routes."""
MOST_POINTS_IN_A_CLOSURE = 80
"""Those of the problem, and the auxiliary points of one proof."""
MOST_JOINED_ROWS = 400_000
"""A very regular figure has more coincidences than are worth the memory."""
MOST_CANDIDATES_OF_A_CONSTRUCTION = 4000
"""Past this, the points that one theorem could add are sampled."""
MOST_BATCHES = 2000
"""Of auxiliary points: several minutes' worth, so that a search with no time limit ends."""
TURNS_AT_A_CLAIM = (
    Turn(6_000, 24),
    Turn(20_000, 48, has_coordinates=True),
    Turn(100_000, 200),
    Turn(1_000_000, MOST_BATCHES),
)
TURNS_AT_A_VALUE = (Turn(60_000, 6, has_coordinates=True, part=0.25),)
LONGEST_CHASE_TO_A_VALUE = 600
"""In characters. Past this, coordinates may give a shorter solution."""
MOST_POINTS_TO_POLISH = 32
MOST_AUXILIARY_POINTS_TO_DROP = 8
"""A proof is sought again among just its own points, and again without each auxiliary one."""
FIGURES_OF_A_CONSTRUCTION = (48, 300, 1200)
"""In each round of the search for one in which its claim is true."""
EFFORTS_BY_COORDINATES = (
    Effort(frames=3, work=300_000),
    Effort(frames=5, work=3_000_000),
    Effort(frames=3, work=1_000_000, is_special=True),
)
