"""Checks the algebra of a proof from its certificate. It shares no code with the solver.

It searches for nothing: each step names its rule and its multipliers, and is added up.
"""
