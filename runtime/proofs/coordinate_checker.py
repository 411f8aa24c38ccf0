"""Checks a saved solution by coordinates, against a derivation on the axes that it names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from hgrdsl.runtime.analytic.choosing import configurations_of
from hgrdsl.runtime.analytic.method import Analyst
from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.hologram.alternatives import Branch
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.posing import arrangements
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.proofs.report import blank_result
from hgrdsl.runtime.proofs.saved import Saved, check_certificate, compare, listed
from hgrdsl.runtime.results.combination import ENUMERATED, SAMPLED, SCOPES
from hgrdsl.runtime.results.result import Result, plain
from hgrdsl.runtime.thresholds.budgets import MOST_FIGURES_TRIED

_FIELDS = ("target", "value", "exact", "message", "method", "givens", "assumptions", "cases")


class _OtherCertificateError(ReplayError):
    """Configurations with the same words are told once, and only one of them is certified."""


class CoordinateChecker:
    def __init__(self, scopes: Sequence[str]) -> None:
        if SAMPLED not in scopes and ENUMERATED not in scopes:
            raise ReplayError("the proof does not declare that it rests on models")

    def check(
        self, parts: Sequence[Saved], branch: Branch, finder: ModelFinder
    ) -> list[tuple[Result, None]]:
        setup = branch.setup
        if not (wanted := configurations_of(finder.models(), setup.problem)):
            raise ReplayError("the proof rests on models, and they do not settle the target")
        checked: dict[int, Result] = {}
        unproved = ReplayError("no figure that fits the givens bears out one of its cases")
        for group in wanted.groups:
            faults = []
            for index, part in enumerate(parts):
                try:
                    checked[index] = _part(part, branch, group, wanted.cases)
                except _OtherCertificateError as error:
                    unproved = error
                except ReplayError as error:
                    faults.append(error)
            if len(faults) == len(parts):
                raise faults[0]
        if len(checked) < len(parts):
            raise ReplayError(str(unproved))
        return [(checked[index], None) for index in range(len(parts))]


def _part(saved: Saved, branch: Branch, figures: Figures, cases: tuple[str, ...]) -> Result:
    """The proof in one configuration. Its `figure` only illustrates it."""
    steps = listed(saved, "steps", Mapping)
    fault = ReplayError("the steps do not reach the target")
    own = {**saved, "cases": [case for case in listed(saved, "cases", str) if case not in SCOPES]}
    for result in _derived(steps, branch.setup, figures):
        every = (*filter(None, [branch.case]), *result.cases, *cases)
        written = plain(result := replace(result, cases=every, figure=saved.get("figure")))
        try:
            for number, pair in enumerate(zip(steps, written["steps"], strict=False), 1):
                _compare_step(*pair, number)
            if len(steps) != len(result.steps):
                raise ReplayError(f"there should be {len(result.steps)} steps")
            compare(own, {field: written[field] for field in _FIELDS})
        except ReplayError as error:
            fault = fault if isinstance(fault, _OtherCertificateError) else error
            continue
        try:
            check_certificate(saved, result)  # another figure may give the same words
        except ReplayError as error:
            fault = _OtherCertificateError(str(error))
        else:
            return result
    raise fault


def _derived(steps: Sequence[Saved], setup: Setup, figures: Figures) -> Iterator[Result]:
    """A policy may have left theorems out, so those that are cited are also tried alone."""
    binding = steps[0].get("binding") if steps and not steps[0].get("theorem") else None
    axis = tuple(map(str, binding.values())) if isinstance(binding, Mapping) else ()
    parts = (part for step in steps for part in (step, *listed(step, "folded", Mapping)))
    cited, every = {str(part.get("theorem")) for part in parts}, setup.pool.for_coordinates
    for theorems in (every, [theorem for theorem in every if theorem.name in cited]):
        analyst = Analyst(setup, theorems, blank_result(setup))
        for model in arrangements(figures)[:MOST_FIGURES_TRIED] if analyst.is_feasible else ():
            yield from analyst.results_on(axis, model)


def _compare_step(saved: Saved, written: Saved, number: int) -> None:
    try:
        compare(saved, written)
        if saved.get("folded") != written["folded"]:
            raise ReplayError("`folded` should list the formulas that it uses")
    except ReplayError as error:
        raise ReplayError(f"step {number}: {error}", number) from None
