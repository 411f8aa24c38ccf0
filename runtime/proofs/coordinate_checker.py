"""Checks a saved solution by coordinates, against a derivation on the axes that it names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from hgrdsl.runtime.analytic.choosing import NEAREST, as_drawn, is_conclusive
from hgrdsl.runtime.analytic.method import Analyst
from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.hologram.alternatives import Branch
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.models import Models
from hgrdsl.runtime.models.posing import arrangements
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.proofs.report import blank_result
from hgrdsl.runtime.proofs.review import holds_in
from hgrdsl.runtime.proofs.saved import Saved, compare, listed
from hgrdsl.runtime.results.combination import ENUMERATED, SAMPLED, SCOPES
from hgrdsl.runtime.results.result import Result, plain
from hgrdsl.runtime.thresholds.budgets import MOST_FIGURES_TRIED

_FIELDS = ("target", "value", "exact", "message", "method", "givens", "assumptions", "cases")


class CoordinateChecker:
    def __init__(self, scopes: Sequence[str]) -> None:
        if SAMPLED not in scopes and ENUMERATED not in scopes:
            raise ReplayError("the proof does not declare that it rests on models")

    def check(
        self, parts: Sequence[Saved], branch: Branch, finder: ModelFinder
    ) -> list[tuple[Result, None]]:
        setup, models = branch.setup, finder.models()
        if not models or not is_conclusive(models, setup.problem):
            raise ReplayError("the proof rests on models, and they do not settle the target")
        drawn = as_drawn(models, setup.problem)
        figures = left = models.figures if drawn is None else drawn
        cases = (*filter(None, [branch.case]), *[NEAREST] * (drawn is not None))
        results = [_part(part, setup, models, figures, cases) for part in parts]
        for result in results:
            left = left[~holds_in(result, models, left)] if len(left) else left
        if len(left):
            raise ReplayError("the proof leaves out a configuration that the givens allow")
        return [(result, None) for result in results]


def _part(
    saved: Saved, setup: Setup, models: Models, figures: Figures, cases: tuple[str, ...]
) -> Result:
    """The proof in one configuration. Its `figure` only illustrates it."""
    steps, fault = listed(saved, "steps", Mapping), ReplayError("no figure has that `value`")
    own = {**saved, "cases": [case for case in listed(saved, "cases", str) if case not in SCOPES]}
    for result in _derived(saved, setup, models, figures):
        written = plain(result := replace(result, cases=cases, figure=saved.get("figure")))
        try:
            for number, pair in enumerate(zip(steps, written["steps"], strict=False), 1):
                _compare_step(*pair, number)
            if len(steps) != len(result.steps):
                raise ReplayError(f"there should be {len(result.steps)} steps")
            compare(own, {field: written[field] for field in _FIELDS})
        except ReplayError as error:
            fault = error
        else:
            return result
    raise fault


def _derived(saved: Saved, setup: Setup, models: Models, figures: Figures) -> Iterator[Result]:
    steps, value = listed(saved, "steps", Mapping), saved.get("value")
    if not isinstance(value, int | float) or not abs(value) < 1e300:
        return
    binding = steps[0].get("binding") if steps and not steps[0].get("theorem") else None
    axis = tuple(map(str, binding.values())) if isinstance(binding, Mapping) else ()
    parts = (part for step in steps for part in (step, *listed(step, "folded", Mapping)))
    cited, every = {str(part.get("theorem")) for part in parts}, setup.pool.for_coordinates
    fitting = figures[~models.contradict(figures, float(value))]
    for theorems in (every, [theorem for theorem in every if theorem.name in cited]):
        analyst = Analyst(setup, theorems, blank_result(setup))
        for model in arrangements(fitting)[:MOST_FIGURES_TRIED] if len(fitting) else ():
            yield from analyst.results_on(axis, model)


def _compare_step(saved: Saved, written: Saved, number: int) -> None:
    try:
        compare(saved, written)
        if saved.get("folded") != written["folded"]:
            raise ReplayError("`folded` should list the formulas that it uses")
    except ReplayError as error:
        raise ReplayError(f"step {number}: {error}", number) from None
