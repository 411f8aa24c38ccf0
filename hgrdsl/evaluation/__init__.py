"""Scores the solver on a Geometry3K split. Only this package sees choices and keys."""
