"""Solves each branch of a problem's `or`, and makes one result of theirs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hgrdsl.runtime.hologram.alternatives import Branch
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.results.combination import (
    OTHER_BRANCHES,
    SAMPLED,
    combined,
    distinct_values,
    listed,
    parts_of,
)
from hgrdsl.runtime.results.result import Result, Status


def over_branches(
    unsolved: Result, branches: Sequence[Branch], solve: Callable[[Setup, ModelFinder], Result]
) -> Result:
    """`unsolved` is what the problem came to before it was split."""
    solved, scopes, clashes = list[Result](), list[str](), list[str]()
    finders = [ModelFinder(branch.setup) for branch in branches]
    some_fit = any(finder.has_a_figure for finder in finders)
    for (setup, case), finder in zip(branches, finders, strict=True):
        result = solve(setup, finder)
        if result.counterexample is not None and unsolved.working:
            return replace(result, working=unsolved.working)
        if result.status is Status.INCONSISTENT:
            clashes.append(f"{case}: {result.message}")
        elif some_fit and not finder.has_a_figure and not finder.has_slivers:
            scopes += (OTHER_BRANCHES, SAMPLED)
        elif result.status is Status.SOLVED or result.candidates:
            parts, own_scopes = parts_of(result)
            solved += (replace(part, cases=(case, *part.cases)) for part in parts)
            scopes += own_scopes
        else:
            return _unfinished(unsolved, solved, f"{case}: {result.message}")
    if not solved:
        message = "\n".join(["no case of the givens can hold", *clashes])
        return unsolved.unsolved(message, Status.INCONSISTENT)
    return combined(solved, scopes + [OTHER_BRANCHES] * bool(clashes))


def _unfinished(unsolved: Result, solved: Sequence[Result], cause: str) -> Result:
    values = distinct_values(solved)
    if len(values) < 2:
        return unsolved.unsolved(cause)
    message = f"{unsolved.target} may be {listed(values)}, and perhaps more\n{cause}"
    return replace(unsolved.unsolved(message, Status.AMBIGUOUS), configurations=tuple(solved))
