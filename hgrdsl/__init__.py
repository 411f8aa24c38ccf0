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
    from hgrdsl.api import load_theorems, read_problem, replay, solve, to_networkx
    from hgrdsl.compiler.diagnostics import TheoremError
    from hgrdsl.compiler.source import UnreadableFileError
    from hgrdsl.runtime.errors import HgrError, ProblemError, ReplayError
    from hgrdsl.runtime.hologram.graph import from_networkx
    from hgrdsl.runtime.policy import HeuristicPolicy, Policy, Situation
    from hgrdsl.runtime.problem import Problem
    from hgrdsl.runtime.solution import Status, Step, Verification
    from hgrdsl.runtime.theorem import Pool, Theorem
    from hgrdsl.solution import Solution

__version__ = "0.1.0"
__all__ = [
    "HeuristicPolicy",
    "HgrError",
    "Policy",
    "Pool",
    "Problem",
    "ProblemError",
    "ReplayError",
    "Situation",
    "Solution",
    "Status",
    "Step",
    "Theorem",
    "TheoremError",
    "UnreadableFileError",
    "Verification",
    "from_networkx",
    "load_theorems",
    "read_problem",
    "replay",
    "solve",
    "to_networkx",
]

# Names load on first use, so that importing the runtime alone stays light.
_HOMES = {
    "api": ("load_theorems", "read_problem", "replay", "solve", "to_networkx"),
    "runtime.hologram.graph": ("from_networkx",),
    "compiler.diagnostics": ("TheoremError",),
    "compiler.source": ("UnreadableFileError",),
    "runtime.errors": ("HgrError", "ProblemError", "ReplayError"),
    "runtime.policy": ("HeuristicPolicy", "Policy", "Situation"),
    "runtime.problem": ("Problem",),
    "runtime.solution": ("Status", "Step", "Verification"),
    "solution": ("Solution",),
    "runtime.theorem": ("Pool", "Theorem"),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
