"""Statements in the formal language.

Each becomes relations of the rule language. Finding the points that a statement is about happens
here; what follows from it is left to the library's definitions and theorems.
"""

from hgrdsl.readers.formal.predicates import circles, relations, roles
from hgrdsl.readers.formal.predicates.registry import PREDICATES

__all__ = ["PREDICATES", "circles", "relations", "roles"]
