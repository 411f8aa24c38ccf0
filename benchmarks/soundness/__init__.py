"""Asks the solver about true figures, and reports whatever it says that is false.

    python -m benchmarks.soundness COUNT [--seed N] [--jobs N] [--output FILE.jsonl]

A `families` entry builds a figure from parameters. `models` picks its givens and finds other
figures that meet them, `drawings` draws it, and `claims` and `problems` ask about it. `judging`
compares the result with the truth, which comes from this package's own coordinate geometry.
"""
