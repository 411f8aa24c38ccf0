"""The largest inputs that are accepted. Past one of these, the refusal names it."""

MOST_POINTS = 300
"""Points and circles in a problem. Lines store every pair of their points."""
MOST_GIVENS = 5000
MOST_UNORDERED_POINTS = 24
"""On one line whose order is not wholly known, since its triples are then listed."""
MOST_CASES = 32
"""Branches of the givens' `or`, and configurations of one figure. Each is solved by itself."""
MOST_NESTING = 100
"""Terms are walked recursively, within Python's stack."""
MOST_NAMED_NESTING = 40
MOST_NAMED_PARTS = 1000
"""These two are for what a `let` or an author's measure stands for."""
MOST_DIGITS = 40
FARTHEST_COORDINATE = 1e12
"""Products of coordinates must stay well within the range of a float."""
HIGHEST_POWER = 12
HIGHEST_EXPANDED_DEGREE = 144
"""Powers of sums are multiplied out, so nested ones would grow without bound."""
MOST_POOL_BYTES = 64 * 2**20
