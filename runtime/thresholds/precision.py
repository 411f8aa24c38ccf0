"""How exact a sampled figure must be, and how many make a consensus."""

SATISFIED = 1e-11
"""The relative error below which a figure meets its statements."""
CLEARANCE = 0.002
"""Nearer than this to degenerate, a figure's errors of rounding could pass for a failure."""
AGREEMENT = 1e-5
"""Where two solutions merge, coordinates are only as good as the square root of the error."""
FEWEST_FOR_CONSENSUS = 12
"""Fewer figures than this may all share a configuration by chance."""
