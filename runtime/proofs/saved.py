"""Reads the fields of a saved proof, in any of its formats."""

from collections.abc import Collection, Mapping
from typing import Any

from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.primitives.registry import FIGURES
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.proofs.replay import Move
from hgrdsl.runtime.results.combination import OTHER_ROOTS
from hgrdsl.runtime.results.prose import in_any_wording, seal_of
from hgrdsl.runtime.results.result import PROOF_VERSION, Result, Status
from hgrdsl.runtime.thresholds.limits import FARTHEST_COORDINATE

Saved = Mapping[str, Any]

SHARED_BY_ALL = "order and sides are those shared by all sampled figures that fit the givens"
"""Format 1 had this case where no one figure stood in for the drawing, but all of them together."""


def opened(saved: object) -> tuple[Saved, bool]:
    """The proof in today's wording, and whether it was written in format 1."""
    if not isinstance(saved, Mapping) or "version" not in saved:
        raise ReplayError("this is not a saved proof: write one with `hgrc solve --format json`")
    version = saved["version"]
    if type(version) is not int or not 1 <= version <= PROOF_VERSION:
        readable = f"this hgrdsl reads formats up to {PROOF_VERSION}"
        raise ReplayError(f"the proof has format {version!r}; {readable}")
    status = saved.get("status")
    if status != Status.SOLVED and not (status == Status.AMBIGUOUS and saved.get("candidates")):
        raise ReplayError(f"there is no proof, as the result is {status}")
    is_first = version == 1 and "counterexample" not in saved
    if is_first:
        return _reworded(saved), True
    return (in_any_wording(saved) if saved.get("seal") == seal_of(saved) else saved), False


def _reworded(record: Saved) -> Saved:
    """Format 1 spoke of the other roots in each supposition."""
    cases = [case.removesuffix(f"; {OTHER_ROOTS}") for case in listed(record, "cases", str)]
    parts = {
        field: list(map(_reworded, listed(record, field, Mapping))) for field in ("steps", "folded")
    }
    return {**record, **parts, "cases": cases}


def figure_in(saved: Saved, points: Collection[str]) -> dict[str, Position] | None:
    if (figure := saved.get("figure")) is None:
        return None
    is_whole = isinstance(figure, Mapping) and figure.keys() == {*points}
    if is_whole and all(map(_is_position, figure.values())):
        return {name: (at[0], at[1]) for name, at in figure.items()}
    raise ReplayError("`figure` must give [x, y] for each of the problem's points")


def _is_position(at: object) -> bool:
    match at:
        case [int() | float() as x, int() | float() as y]:
            return abs(x) < FARTHEST_COORDINATE**2 and abs(y) < FARTHEST_COORDINATE**2
    return False


def move_of(step: Saved, pool: Pool) -> Move:
    theorem, binding = pool.by_name.get(str(step.get("theorem"))), step.get("binding")
    if theorem is None:
        raise ReplayError(f"there is no theorem `{step.get('theorem')}`")
    if not isinstance(binding, Mapping):
        raise ReplayError("`binding` must map the theorem's names to the problem's")
    places = {name: _place(value, theorem.sorts.get(name)) for name, value in binding.items()}
    return Move(theorem, places, tuple(listed(step, "equations", str)), bool(step.get("cases")))


def _place(value: object, sort: Sort | None) -> Term:
    match value:
        case str() if sort in (Sort.POINT, Sort.CIRCLE):
            return value
        case [str(head), *parts] if head in FIGURES and FIGURES[head].sort is sort:
            if sorts := FIGURES[head].signature.sorts_for(len(parts)):
                return Call(head, tuple(map(_place, parts, sorts)))
    raise ReplayError(f"`binding` cannot hold {value!r} there")


def compare(saved: Saved, replayed: Saved) -> None:
    for field in replayed:
        if field in ("chains", "solving") and field not in saved:
            continue  # format 1 had neither
        if field != "folded" and saved.get(field) != replayed[field]:
            raise ReplayError(f"`{field}` should be {replayed[field]!r}, not {saved.get(field)!r}")


def check_certificate(saved: Saved, replayed: Result) -> None:
    evidence = replayed.working.evidence if replayed.working else None
    assert evidence is not None
    if "certificate" not in saved:
        raise ReplayError("the proof has no `certificate`")
    evidence.check(saved["certificate"])


def listed(record: Saved, field: str, kind: type) -> list[Any]:
    items = record.get(field, [])
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise ReplayError(f"`{field}` must be a list of {'strings' if kind is str else 'objects'}")
    return items
