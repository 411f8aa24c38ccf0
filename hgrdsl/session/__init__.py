"""A problem under way, for a host that does its own search."""

from hgrdsl.session.records import Check, Fact, Match
from hgrdsl.session.session import Session

__all__ = ["Check", "Fact", "Match", "Session"]
