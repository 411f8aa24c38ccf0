"""Searches for a figure in which a theorem's premises hold and a conclusion fails.

This is testing, not proof: a theorem that passes held in every figure that was tried.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, product

import numpy as np
from numpy.random import Generator

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.verification.arrangement import arranged
from hgrdsl.compiler.verification.witnesses import Verdict, witness_of
from hgrdsl.runtime.closure.lowering import lowered
from hgrdsl.runtime.closure.placing import crossings, loci
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in, head_of, names_in
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, figure_sort, implications, is_anchored
from hgrdsl.runtime.models.conditions import Conditions, span_of
from hgrdsl.runtime.models.evaluation import Calculator, turns
from hgrdsl.runtime.models.posing import clarity
from hgrdsl.runtime.models.sampler import Figures, Push, extended, joined, sample
from hgrdsl.runtime.models.scene import Array, Placement, Scene
from hgrdsl.runtime.models.starts import coincidences, random_starts, regular_starts
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import SATISFIED

_POLYGON_SIZES = (3, 4, 5, 6, 8, 11)
_REGULAR_SIZES = (7, 9, 10, 12, 16, 24, 40)
"""Polygons of these sizes are tried only as regular ones."""
_REGULAR_FIGURES = 8
_LARGEST_POLYGON = 24
_WANTED_FIGURES = 160
_FIGURES_PER_COINCIDENCE = 10
_MOST_ROUNDS = 8
_CONSTRUCTION_TRIES = (4, 120)
_ROOMY = 0.05
_EXACT = 1e-12
_NO_LIMIT = Deadline()


def refute(
    theorem: CheckedTheorem,
    definitions: Mapping[str, Definition],
    seed: int = 0,
    effort: int = 1,
    samples: list[Figures] | None = None,
) -> Verdict:
    """`samples` gets the first batch of figures for each size of the theorem's polygons."""
    search = _Search(theorem, definitions, np.random.default_rng(seed), effort)
    total, clearest, best = 0, None, -1.0
    scenes = list(search.scenes())
    with np.errstate(all="ignore"):
        for scene in scenes:
            for index, figures in enumerate(search.rounds(scene, 1 if len(scenes) == 1 else 3)):
                total += len(figures)
                if samples is not None and not index:
                    samples.append(figures)
                figures, failure = search.test(figures)
                if failure is not None:
                    return replace(failure, figures=total)
                if len(figures):
                    score = clarity(figures) + (5 in scene.sizes.values())
                    if score.max() > best:
                        best, clearest = score.max(), figures[[int(score.argmax())]]
        return Verdict(total, witness_of(arranged(clearest, theorem)) if clearest else None)


def scene_of(theorem: CheckedTheorem, definitions: Mapping[str, Definition]) -> Scene:
    """Of its premises."""
    premises = theorem.pattern + tuple(c for c in theorem.constraints if head_of(c) != "not")
    statements = written_out([*premises, *_arc_ends(premises)], definitions)
    anchored = is_anchored(*written_out(theorem.statements(), definitions))
    return Scene(theorem.sorts, statements, theorem.visual, theorem.overlaps, anchored=anchored)


class _Search:
    def __init__(
        self,
        theorem: CheckedTheorem,
        definitions: Mapping[str, Definition],
        random: Generator,
        effort: int,
    ) -> None:
        self._theorem = theorem
        self._definitions = definitions
        self._random = random
        self._effort = effort
        making = theorem.making()
        self._making = written_out(making, definitions)
        claims = [term for term in theorem.expansion + theorem.equations if term not in making]
        claims = [*_arc_ends(claims), *claims]
        self._claims = dict(zip(claims, written_out(claims, definitions), strict=True))

    def scenes(self) -> Iterator[Scene]:
        scene = scene_of(self._theorem, self._definitions)
        polygons = scene.named(Sort.POLYGON)
        sizes = sorted({*_POLYGON_SIZES, *_REGULAR_SIZES, *_mentioned_sizes(scene.statements)})
        choices = [(size,) * len(polygons) for size in sizes]
        choices += product((3, 4), repeat=len(polygons)) if len(polygons) < 4 else ()
        for choice in dict.fromkeys(choices):
            yield replace(scene, sizes=dict(zip(polygons, choice, strict=True)))

    def rounds(self, scene: Scene, share: int) -> Iterator[Figures]:
        """Batches of sound figures, until there are enough or the starts seem hopeless."""
        wanted = max(_WANTED_FIGURES // share, _FIGURES_PER_COINCIDENCE * len(coincidences(scene)))
        found, count = 0, min(wanted, 600) * 5 // 4
        only_regular = {*_REGULAR_SIZES} - {*_mentioned_sizes(scene.statements)}
        rounds = _MOST_ROUNDS * self._effort * only_regular.isdisjoint(scene.sizes.values())
        try:
            for _ in range(rounds):
                figures = self._sample(scene, count)
                found += len(figures)
                yield from [figures] * bool(len(figures))
                if found >= wanted * self._effort:
                    break
            if found and not self._theorem.constructed and self._has_inequalities():
                figures = self._sample(scene, count // 2 * self._effort, self._against_the_claims)
                yield from [figures] * bool(len(figures))
            yield from filter(len, [self._regular(scene)])
        except UndefinedError:
            return  # polygons of these sizes cannot meet the premises

    def test(self, figures: Figures) -> tuple[Figures, Verdict | None]:
        """Returns the figures with any constructed points, and the first failure."""
        if self._theorem.constructed:
            figures, barren = self._construct(figures)
            # In a sliver of a figure, failing to find a point is no sign that there is none.
            barren = barren[barren.quality()[1] > _ROOMY] if len(barren) else barren
            if len(barren):
                clearest = barren[[int(clarity(barren).argmax())]]
                return figures, Verdict(0, witness_of(clearest), self._theorem.constructed[0])
        for claim, meaning in self._claims.items():
            failing = figures[_shortfall(meaning, figures) > 0]
            if len(failing):
                # A figure that was still converging may only seem to fail.
                failing = failing.solved(_NO_LIMIT, margin=0) if not self._making else failing
                failing = failing[_shortfall(meaning, failing) > 0]
            if len(failing):
                score = clarity(failing) + 5 * np.minimum(_shortfall(meaning, failing), 0.1)
                witness = failing[[int(score.argmax())]]
                witness = arranged(witness, self._theorem, partial(_fails, meaning))
                return figures, Verdict(0, witness_of(witness), claim, sides_in(claim, witness))
        return figures, None

    def _sample(self, scene: Scene, count: int, push: Push | None = None) -> Figures:
        return sample(
            scene, random_starts(scene, count, self._random), self._random, _NO_LIMIT, push
        )

    def _regular(self, scene: Scene) -> Figures:
        rows, free = regular_starts(scene, _REGULAR_FIGURES, self._random)
        sources = np.tile(np.arange(scene.width), (len(rows), 1))
        figures = Figures(scene, rows, sources, np.arange(len(rows)))
        return (figures.solved(_NO_LIMIT, free) if len(free) > 1 else figures).sound()

    def _has_inequalities(self) -> bool:
        parts = (part for meaning in self._claims.values() for part in calls_in(meaning))
        return any(part.head in ("<", "<=", "between", "convex") for part in parts)

    def _against_the_claims(self, placement: Placement, index: Array) -> Array:
        """Pushes each figure to break one of the inequalities that are claimed."""
        conditions = Conditions(span_of(placement) + np.zeros(len(index)), screening=False)
        for meaning in self._claims.values():
            conditions.add(meaning, placement)
        bounds = np.stack(conditions.positives + conditions.not_negatives)
        return np.asarray(bounds[index % len(bounds), np.arange(len(index))] + 1e-3).clip(0)

    def _construct(self, figures: Figures) -> tuple[Figures, Figures]:
        """The figures with their new points, and those in which no such points were found."""
        old = figures.scene
        sorts = {**old.sorts, **self._theorem.new_sorts}
        scene = Scene(sorts, self._making, sizes=old.sizes, anchored=old.anchored)
        made = []
        for tries in _CONSTRUCTION_TRIES:
            larger = extended(
                figures, scene, tries, self._random, _NO_LIMIT, self._guesses(figures)
            )
            exists = larger.quality()[0] < 10 * SATISFIED
            made.append(larger[exists])
            figures = figures[np.flatnonzero(~exists.reshape(-1, tries).any(axis=1))]
            figures = figures[np.argsort(-figures.quality()[1])[:20]]
            if not len(figures):
                break
        return joined(made).sound(), figures

    def _guesses(self, figures: Figures) -> list[Array]:
        """Where a compass puts the first new point. Least squares misses far or cramped places."""
        if not self._theorem.is_on_any_points:
            return []
        point, atoms = self._theorem.constructed[0], lowered(Call("and", self._making), {}).atoms
        curves = list(islice(loci(point, atoms, figures.placement()), 2))
        return crossings(*curves) if len(curves) == 2 else []


def _fails(claim: Term, figure: Figures) -> bool:
    return bool(_shortfall(claim, figure)[0] > 0)


def _shortfall(claim: Term, figures: Figures) -> Array:
    """Positive where the claim fails by more than the figure's own inexactness explains."""
    placement = figures.placement()
    conditions = Conditions(span_of(placement) + np.zeros(len(figures)))
    try:
        conditions.add(claim, placement)
    except UndefinedError:
        return np.zeros(len(figures))  # the runtime concludes nothing here either
    # Where two solutions merge, as at a tangent, coordinates are only as good as the error's root.
    # A small part of a thin figure feels that the more, and so do points beside a vast circle.
    error, clearance = figures.quality()
    points = {name: placement[name] for name in figures.scene.named(Sort.POINT)}
    dwarfed = np.maximum(conditions.span / span_of(points), 1) if len(points) > 1 else 1
    tolerance = 1e-7 + 30 * dwarfed * np.sqrt(error / np.clip(100 * clearance, 0.01, 1))
    degenerate = ~(conditions.clearance() > _EXACT) & (conditions.error() <= tolerance)
    shortfall = np.where(degenerate, _EXACT, conditions.error() - tolerance)
    return np.where(conditions.calculator.singular, 0, shortfall)


def sides_in(claim: Term, witness: Figures) -> tuple[float, float] | None:
    """The values of a failed comparison's sides; in a loop, where they differ most."""
    body, placement = claim.body if isinstance(claim, Loop) else claim, witness.placement()
    if not isinstance(body, Call) or body.head not in COMPARISONS:
        return None
    pairs = []
    for turn in turns(claim, placement) if isinstance(claim, Loop) else [placement]:
        left, right = (Calculator().amount(side, turn).value for side in body.args)
        pairs.append((float(np.ravel(left)[0]), float(np.ravel(right)[0])))
    return max(pairs, key=lambda p: abs(p[0] - p[1]) if body.head == "=" else p[0] - p[1])


def _arc_ends(terms: tuple[Term, ...] | list[Term]) -> Iterator[Term]:
    """That the points of each arc lie on its circle, without which it means nothing."""
    for term in terms:
        body = term.body if isinstance(term, Loop) else term
        for arc in (part for part in calls_in(body) if figure_sort(part.head) is Sort.ARC):
            for lies_on in implications(arc):
                if {*names_in(lies_on)} <= {*names_in(body)}:
                    yield Loop(lies_on, term.runs) if isinstance(term, Loop) else lies_on


def _mentioned_sizes(statements: tuple[Term, ...]) -> Iterator[int]:
    for part in (part for statement in statements for part in calls_in(statement)):
        if part.head in COMPARISONS and "sides" in map(head_of, part.args):
            for bound in (int(arg) for arg in part.args if isinstance(arg, Fraction)):
                yield from (n for n in (bound - 1, bound, bound + 1) if 3 <= n <= _LARGEST_POLYGON)
        elif part.head == "polygon" and len(part.args) > 2:
            yield len(part.args)
