"""Replays a saved proof, and checks that every word of it is what the replay would write."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.layout import FORCED, lay_out
from hgrdsl.runtime.primitives.registry import FIGURES
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.proofs.narration import Narrator
from hgrdsl.runtime.proofs.replay import Move, Replay
from hgrdsl.runtime.results.result import PROOF_VERSION, Status, plain, step_of
from hgrdsl.runtime.text.numbers import exact_text


def check_proof(problem: Problem, saved: object, pool: Pool, deadline: Deadline) -> None:
    """Raises `ReplayError` at the first step that does not hold."""
    if not isinstance(saved, Mapping) or "version" not in saved:
        raise ReplayError("this is not a saved proof: write one with `hgrc solve --format json`")
    if saved["version"] != PROOF_VERSION:
        raise ReplayError(
            f"the proof has format {saved['version']!r}; this hgrdsl reads format {PROOF_VERSION}"
        )
    if saved.get("status") != Status.SOLVED:
        raise ReplayError(f"there is no proof, as the result is {saved.get('status')}")
    assumptions, cases = _listed(saved, "assumptions", str), _listed(saved, "cases", str)
    setup = Setup(problem, pool, deadline, assumptions=tuple(assumptions))
    if FORCED in cases and (laid_out := lay_out(setup)):
        setup = replace(setup, layout=laid_out[0])
    replay = Replay(setup, {}, cases)
    narrator = Narrator(replay)
    for number, step in enumerate(_listed(saved, "steps", Mapping), 1):
        try:
            for part in (*_listed(step, "folded", Mapping), step):
                _compare(part, plain(step_of(narrator.take(_move(part, pool)))))
        except ReplayError as error:
            raise ReplayError(f"step {number}: {error}", number) from None
    proof, answer = replay.finish(), replay.goal.answer()
    for needed in (*proof.assumptions(), *proof.cases()):
        if needed not in (*assumptions, *cases):
            raise ReplayError(f"the proof does not declare that {needed}")
    value, exact = saved.get("value"), None if answer is None else exact_text(answer)
    same = value is None
    if answer is not None:
        same = isinstance(value, int | float) and math.isclose(min(value, 1e308), answer)
    if not same or saved.get("exact") != exact:
        raise ReplayError(
            f"the steps give {exact}, but the result is {saved.get('exact')} ({value})"
        )


def _move(step: Mapping[str, Any], pool: Pool) -> Move:
    theorem, binding = pool.by_name.get(str(step.get("theorem"))), step.get("binding")
    if theorem is None:
        raise ReplayError(f"there is no theorem `{step.get('theorem')}`")
    if not isinstance(binding, Mapping):
        raise ReplayError("`binding` must map the theorem's names to the problem's")
    places = {name: _place(value, theorem.sorts.get(name)) for name, value in binding.items()}
    return Move(theorem, places, tuple(_listed(step, "equations", str)), bool(step.get("cases")))


def _place(value: object, sort: Sort | None) -> Term:
    match value:
        case str() if sort in (Sort.POINT, Sort.CIRCLE):
            return value
        case [str(head), *parts] if head in FIGURES and FIGURES[head].sort is sort:
            if sorts := FIGURES[head].signature.sorts_for(len(parts)):
                return Call(head, tuple(map(_place, parts, sorts)))
    raise ReplayError(f"`binding` cannot hold {value!r} there")


def _compare(saved: Mapping[str, Any], replayed: Mapping[str, Any]) -> None:
    for field in replayed:
        if field != "folded" and saved.get(field) != replayed[field]:
            raise ReplayError(f"`{field}` should be {replayed[field]!r}, not {saved.get(field)!r}")


def _listed(record: Mapping[str, Any], field: str, kind: type) -> list[Any]:
    items = record.get(field, [])
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise ReplayError(f"`{field}` must be a list of {'strings' if kind is str else 'objects'}")
    return items
