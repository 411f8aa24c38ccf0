"""Applies compiled theorems to a problem. It imports nothing else of the project.

`search.solver` is the driver. Each folder stands only on those before it: algebra, primitives, ir,
text, hologram and results, matching and models, inference, proofs, search.
"""
