"""Makes one result of those for each configuration of a problem."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from hgrdsl.runtime.algebra.comparison import key_of
from hgrdsl.runtime.results.result import Result, Status

SAMPLED = "the configurations were sampled from the givens, so a rare one may be missing"
ENUMERATED = "the configurations were enumerated from the givens"
MEASURED = "the other configurations measure the same in figures built to scale"
OTHER_ROOTS = "each other root gives the same result, or a clash"
OTHER_BRANCHES = "no figure fits the other cases of the givens"
SCOPES = (SAMPLED, ENUMERATED, MEASURED, OTHER_ROOTS, OTHER_BRANCHES)
"""What a result's `cases` say of the configurations that its own steps do not cover."""

_LONGEST_EXACT = 24
"""A message gives a longer exact value as a decimal."""


def combined(solved: Sequence[Result], scopes: Sequence[str]) -> Result:
    """Each of `solved` holds in one configuration, and between them they hold in all."""
    first, distinct = solved[0], distinct_values(solved)
    several = tuple(solved) if len(solved) > 1 else ()
    scopes = [scope for scope in SCOPES if scope in scopes]
    if len(distinct) == 1:
        return replace(first, cases=(*first.cases, *scopes), configurations=several)
    message = (
        f"{first.target} may be {listed(distinct)}, and neither the givens nor a drawing say which"
    )
    return replace(
        first.unsolved(message, Status.AMBIGUOUS),
        candidates=tuple({"value": each.value, "exact": each.exact} for each in distinct),
        cases=tuple(scopes),
        configurations=several,
    )


def parts_of(result: Result) -> tuple[tuple[Result, ...], list[str]]:
    """What `combined` would make a result from."""
    scopes = [case for case in result.cases if case in SCOPES]
    own = replace(result, cases=tuple(case for case in result.cases if case not in SCOPES))
    return result.configurations or (own,), scopes


def distinct_values(solved: Sequence[Result]) -> list[Result]:
    found = {_key(result): result for result in reversed(solved)}
    return sorted(found.values(), key=lambda result: (result.value or 0, result.exact or ""))


def listed(solved: Sequence[Result]) -> str:
    return " or ".join(
        f"about {each.value:.5g}"
        if each.value is not None and len(str(each.exact)) >= _LONGEST_EXACT
        else str(each.exact)
        for each in solved
    )


def _key(result: Result) -> Hashable:
    answer = result.working.answer if result.working else None
    return result.exact if answer is None else key_of(answer)
