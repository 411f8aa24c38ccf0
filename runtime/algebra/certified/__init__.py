"""Decides signs and zeros that have no normal form."""

from hgrdsl.runtime.algebra.certified.decision import approximation
from hgrdsl.runtime.algebra.certified.isolation import irreducible_factors, real_root_count

__all__ = ["approximation", "irreducible_factors", "real_root_count"]
