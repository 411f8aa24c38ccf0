"""Scores the solver on a split of a data set. Only this package sees choices and keys."""
