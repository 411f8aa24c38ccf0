"""A rule language, compiler and runtime for school geometry.

>>> import hgrdsl
>>> pool = hgrdsl.load_theorems()
>>> problem = hgrdsl.read_problem({"logic_forms": ["Equals(2x, 10)", "Find(x)"]})
>>> hgrdsl.solve(problem, pool).exact
'5'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hgrdsl.api import (
        from_networkx,
        load_pool,
        load_theorems,
        make_problem,
        read_problem,
        replay,
        solve,
        to_networkx,
    )
    from hgrdsl.compiler.diagnostics import Diagnostic, TheoremError
    from hgrdsl.dqn_policy import DqnPolicy
    from hgrdsl.problem import Problem
    from hgrdsl.runtime.errors import (
        ArgumentError,
        HgrError,
        MissingExtraError,
        OutOfTimeError,
        ProblemError,
        ReplayError,
        UnreadableFileError,
    )
    from hgrdsl.runtime.ir.theorem import Pool, Theorem
    from hgrdsl.runtime.results.result import Status, Step, Verification
    from hgrdsl.runtime.search.offers import Construction, Offer
    from hgrdsl.runtime.search.policy import HeuristicPolicy, Policy, Situation
    from hgrdsl.session import Check, Fact, Match, Session
    from hgrdsl.solution import Solution

__version__ = "0.1.0"
__all__ = [
    "ArgumentError",
    "Check",
    "Construction",
    "Diagnostic",
    "DqnPolicy",
    "Fact",
    "HeuristicPolicy",
    "HgrError",
    "Match",
    "MissingExtraError",
    "Offer",
    "OutOfTimeError",
    "Policy",
    "Pool",
    "Problem",
    "ProblemError",
    "ReplayError",
    "Session",
    "Situation",
    "Solution",
    "Status",
    "Step",
    "Theorem",
    "TheoremError",
    "UnreadableFileError",
    "Verification",
    "from_networkx",
    "load_pool",
    "load_theorems",
    "make_problem",
    "read_problem",
    "replay",
    "solve",
    "to_networkx",
]

# Names load on first use, so that importing the runtime alone stays light. Light homes come first.
_HOMES = (
    *("runtime.errors", "problem", "runtime.ir.theorem", "runtime.search.policy"),
    "runtime.results.result",
    *("solution", "api", "compiler.diagnostics", "session"),
)


def __getattr__(name: str) -> object:
    for home in _HOMES if name in __all__ else ():
        if (found := getattr(import_module(f"{__name__}.{home}"), name, None)) is not None:
            return globals().setdefault(name, found)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
