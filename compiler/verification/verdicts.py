"""Says of a theorem whether it is proved, refuted, or only tested."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice, product

import numpy as np

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.diagnostics import one_of
from hgrdsl.compiler.verification.coordinates import confirmed, coordinates_of
from hgrdsl.compiler.verification.counterexamples import refute, scene_of, sides_in
from hgrdsl.compiler.verification.precision import LongFigure
from hgrdsl.compiler.verification.proof.angles import UntranslatableError
from hgrdsl.compiler.verification.proof.attempt import Attempt, Model
from hgrdsl.compiler.verification.proof.frames import frames_for
from hgrdsl.compiler.verification.proof.rationals import ExhaustedError
from hgrdsl.compiler.verification.proof.statement import stated
from hgrdsl.compiler.verification.witnesses import Verdict, Witness, witness_of
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.notation import source_text

_BUDGETS = (1_600_000, 300_000, 300_000, 300_000)
"""For each frame that is tried. A million is about a second's work."""
_BUDGETS_FOR_ANY_SIZE = (300_000,)
_SIZES_OF_ANY_POLYGON = (3, 4, 5, 6)
_LARGEST_PROVED_POLYGON = 8
_LARGEST_SHARPENED_POLYGON = 6
_MOST_MODELS_TRIED = 4

TOO_HARD = "the search for a proof ran out of its budget"
NO_FORMULA = "no rational formula was found for what it constructs"
NEVER_FIRES = "no figure meets its premises"
UNCONFIRMED = "the prover found a figure against it, which testing could not confirm"


def judge(theorem: CheckedTheorem, definitions: Mapping[str, Definition]) -> Verdict:
    samples: list[Figures] = []
    tested = refute(theorem, definitions, samples=samples)
    is_unfound = isinstance(tested.failed, str)
    if (tested.failed is not None and not is_unfound) or not theorem.expansion + theorem.equations:
        return tested
    with np.errstate(all="ignore"):
        if is_unfound:  # the search may have missed a point that is far away
            verdict = prove(theorem, definitions, Verdict(tested.figures, tested.witness))
            return tested if verdict.name == "tested" else verdict
        verdict = prove(theorem, definitions, tested)
        if verdict.name == "tested" and not theorem.constructed:
            return next(_slight_failures(theorem, definitions, samples), verdict)
    return verdict


def prove(
    theorem: CheckedTheorem, definitions: Mapping[str, Definition], tested: Verdict
) -> Verdict:
    """`tested` is what the search found, which is no counterexample."""
    polygons = [name for name, sort in theorem.sorts.items() if sort is Sort.POLYGON]
    largest = [_most_sides(theorem, polygon) for polygon in polygons]
    if is_bounded := all(0 < most <= _LARGEST_PROVED_POLYGON for most in largest):
        choices = list(product(*(range(3, most + 1) for most in largest)))
    else:
        choices = [(size,) * len(polygons) for size in _SIZES_OF_ANY_POLYGON]
    prover, proved = _Prover(theorem, definitions, tested), list[int]()
    for choice in choices:
        with suppress(UndefinedError):  # polygons of these sizes cannot meet the premises
            sizes = dict(zip(polygons, choice, strict=True))
            verdict = prover.verdict(sizes, _BUDGETS if is_bounded else _BUDGETS_FOR_ANY_SIZE)
            if verdict.name == "refuted" or (verdict.unproved and (is_bounded or not proved)):
                return verdict
            if verdict.unproved:
                break
            proved += choice[:1] * (not is_bounded)
    verdict = replace(tested, undefined=tuple(prover.undefined.items()))
    if proved:
        sides = one_of(map(str, proved), "and")
        return replace(verdict, unproved=f"it is proved only for polygons of {sides} sides")
    if not (prover.can_fire and is_bounded):
        return replace(verdict, figures=0, unproved=NEVER_FIRES)
    witness = verdict.witness or prover.witness
    return replace(verdict, figures=verdict.figures or 1, witness=witness, unproved=None)


class _Prover:
    def __init__(
        self, theorem: CheckedTheorem, definitions: Mapping[str, Definition], tested: Verdict
    ) -> None:
        self._theorem, self._definitions, self._tested = theorem, definitions, tested
        self._scene = scene_of(theorem, definitions)
        self.can_fire = False
        self.witness: Witness | None = None
        self.undefined: dict[Term, Witness] = {}

    def verdict(self, sizes: Mapping[str, int], budgets: tuple[int, ...]) -> Verdict:
        """On one size of each polygon. What one frame has proved, the next need not."""
        statement = stated(self._theorem, self._definitions, sizes)
        self._scene = replace(self._scene, sizes=sizes)
        left, must_construct, doubt = list(statement.claims), bool(statement.new), None
        for frame, budget in zip(frames_for(statement), budgets, strict=False):
            attempt = Attempt(statement, frame, budget)
            try:
                if must_construct and not attempt.can_construct():
                    doubt = _left_out(attempt) or NO_FORMULA
                must_construct = False
                while left:
                    written, claim = left[0]
                    try:
                        if first := next(models := attempt.counterexamples(claim), None):
                            if refuted := self._refutation(chain([first], models), written, claim):
                                return refuted
                            doubt = doubt or _left_out(attempt) or UNCONFIRMED
                    except UntranslatableError as error:
                        doubt = doubt or f"in `{source_text(written)}`, {error}"
                    self._look_for_no_value(attempt, written, claim)
                    if written in self.undefined and not any(attempt.with_a_value(claim)):
                        doubt = doubt or f"`{source_text(written)}` never has a value"
                    del left[0]
            except ExhaustedError:
                continue
            except UntranslatableError as error:
                doubt = f"in what it constructs, {error}"
            self._look_for_a_figure(attempt)
            break
        else:
            doubt = doubt or TOO_HARD
        undefined = tuple(self.undefined.items())
        return replace(self._tested, unproved=doubt, undefined=undefined)

    def _refutation(self, models: Iterator[Model], written: Term, claim: Term) -> Verdict | None:
        with suppress(ExhaustedError):
            for model in islice(models, _MOST_MODELS_TRIED):
                if (figure := self._confirmed(model)) and LongFigure(model.coordinates).fails(
                    claim
                ):
                    return _refuted(written, figure)
        return None

    def _look_for_no_value(self, attempt: Attempt, written: Term, claim: Term) -> None:
        if claim in attempt.lacks_a_value and written not in self.undefined:
            with suppress(ExhaustedError, UntranslatableError):
                models = islice(attempt.without_a_value(claim), _MOST_MODELS_TRIED)
                if figure := next(filter(None, map(self._confirmed, models)), None):
                    self.undefined[written] = witness_of(figure)

    def _look_for_a_figure(self, attempt: Attempt) -> None:
        """Where the prover cannot tell, the search's figures show that the premises can hold."""
        try:
            model = next(attempt.models(), None)
        except ExhaustedError:
            self.can_fire |= bool(self._tested.figures)
            return
        if model and not self._tested.figures and (figure := confirmed(model, self._scene)):
            self.witness = witness_of(figure)
        self.can_fire |= bool(model and (self._tested.figures or self.witness))

    def _confirmed(self, model: Model) -> Figures | None:
        theorem, scene = self._theorem, self._scene
        statements = scene.statements + written_out(theorem.making(), self._definitions)
        sorts = {**scene.sorts, **theorem.new_sorts}
        return confirmed(model, replace(scene, sorts=sorts, statements=statements))


def _slight_failures(
    theorem: CheckedTheorem, definitions: Mapping[str, Definition], samples: list[Figures]
) -> Iterator[Verdict]:
    for figures in samples:
        if max(figures.scene.sizes.values(), default=0) <= _LARGEST_SHARPENED_POLYGON:
            statement = stated(theorem, definitions, figures.scene.sizes)
            for index in np.argsort(-figures.quality()[1])[: 3 if len(samples) == 1 else 1]:
                figure = figures[[int(index)]]
                if (sharp := LongFigure(coordinates_of(figure))).sharpen(statement):
                    failing = (written for written, claim in statement.claims if sharp.fails(claim))
                    yield from (_refuted(written, figure) for written in failing)


def _refuted(claim: Term, figure: Figures) -> Verdict:
    return Verdict(1, witness_of(figure), claim, sides_in(claim, figure))


def _left_out(attempt: Attempt) -> str | None:
    reasons = (f"in `{source_text(term)}`, {why}" for term, why in attempt.left_out.items())
    return next(reasons, None)


def _most_sides(theorem: CheckedTheorem, polygon: str) -> int:
    """By its constraints, or 0 if they set no bound."""
    sides = call("sides", polygon)
    for constraint in theorem.constraints:
        match constraint:
            case Call("=" | "<=" | "<" as sign, (count, Fraction() as bound)) if count == sides:
                return int(bound) - (sign == "<" and bound.denominator == 1)
            case Call("=", (Fraction() as bound, count)) if count == sides:
                return int(bound)
    return 0
