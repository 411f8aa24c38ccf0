"""How exact a sampled figure must be, and how many make a consensus."""

SATISFIED = 1e-11
"""The relative error below which a figure meets its statements."""
POLISHED = 1e-12
"""The same for a figure with less than `CLEARANCE`."""
CLEARANCE = 0.002
"""Nearer than this to degenerate, a figure's errors of rounding could pass for a failure."""
SLIM_CLEARANCE = 2e-5
"""A degenerate figure can meet the givens to within `SATISFIED` with a clearance of about its
square root, so no less will do."""
LEAST_CLEARANCE = 1e-8
"""A figure with less is degenerate, to the precision of floats."""
LEAST_EXTENT = 1e-7
"""An unknown is found to an absolute precision, so a smaller measure tied to one may be zero."""
HOPELESS = 1e-4
"""If no start comes nearer than this to the givens, they are probably impossible."""
AGREEMENT = 1e-5
"""The relative difference at which a measure in a model contradicts a derived value."""
ERROR_GROWTH = 30
"""A measure may be off by this many times the rounding of the givens, or the square root of a
figure's error: where two solutions merge, coordinates are only as good as that."""
MOST_ROUNDING_EFFECT = 0.05
"""However rough the givens, a larger relative difference is a contradiction."""
PLAINLY_FALSE = 1e-4
"""A claim must fail by this much, beyond the figure's own error, to be called false."""
FEWEST_FOR_CONSENSUS = 12
"""Fewer figures than this may all share a configuration by chance."""
PLENTY_OF_FIGURES = 48
"""With fewer, least squares is sent in search of configurations that they may have missed."""
FEWEST_FOR_FREEDOM = 3
"""A target must take new values in so many nudged figures, since one may have found a rare root."""
EQUAL_IN_A_MODEL = 1e-8
"""Measures that differ by less, in spans or half turns, are worth proving equal."""
