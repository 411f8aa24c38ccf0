"""Problems with a known truth. Each depends only on a seed and its index."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np

from benchmarks.soundness import claims, drawings
from benchmarks.soundness.families import FAMILIES
from benchmarks.soundness.geometry import Figure
from benchmarks.soundness.meaning import holds, significant, size_of
from benchmarks.soundness.models import EXACT, MOVES, Array, Model, make_model

KINDS = ("determined", "free", "true claim", "false claim")


@dataclass(frozen=True)
class Question:
    text: str
    truth: float | bool | None
    """A determined target's value, a claim's truth, or None for a free target."""
    why: str
    witness: Figure | None = None
    """A model in which a false claim fails, or a free target has another value."""
    drawn: Figure | None = None
    rounded: str | None = None
    """A redundant given whose value is not exact."""
    redundant: list[str] = field(default_factory=list)
    """What to state beyond the model's own givens."""
    slack: float = 0.0
    """How far the rounded given may move the value."""


@dataclass(frozen=True)
class Problem:
    index: int
    family: str
    drawing: str
    kind: str
    givens: list[str]
    positions: dict[str, tuple[float, float]]
    question: Question
    figure: Figure

    @property
    def is_claim(self) -> bool:
        return self.kind.endswith("claim")

    def hgp(self) -> str:
        question = self.question
        truth = self.kind if self.kind != "determined" else f"{question.truth:.12g}"
        lines = [
            f"# Problem {self.index}: {self.family}; drawing: {self.drawing}.",
            f"# Truth: {truth}; {question.why}.",
            f"# True figure: {_listed(self.figure)}",
        ]
        if question.witness not in (None, self.figure):
            lines.append(f"# Other figure: {_listed(question.witness or {})}")
        if question.rounded:
            lines.append(f"# Rounded: {question.rounded}")
        lines.append(f"given {{ {'; '.join(self.givens)} }}")
        if self.positions:
            points = (f"{name} = ({x:.4f}, {y:.4f})" for name, (x, y) in self.positions.items())
            lines.append(f"figure {{ {'; '.join(points)} }}")
        lines.append(f"{'prove' if self.is_claim else 'find'} {question.text}")
        return "\n".join(lines) + "\n"


def _listed(figure: Figure) -> str:
    return "; ".join(f"{name} = ({p.real:.9f}, {p.imag:.9f})" for name, p in figure.items())


def generate(seed: int, index: int, kinds: Sequence[str] = KINDS) -> Problem:
    random = Random(f"{seed}:{index}")
    while True:
        family = random.choice(FAMILIES)
        mode, kind = random.choice(drawings.MODES), random.choice(kinds)
        for _ in range(20):
            left_free = random.choice((1, 1, 2) if kind == "free" else (0, 0, 0, 1, 1, 2))
            model = make_model(family, max(1, family.freedom - left_free), random)
            if model and (problem := _problem(index, model, mode, kind, random)):
                return problem


def _problem(index: int, model: Model, mode: str, kind: str, random: Random) -> Problem | None:
    others = model.others(random, 5 if kind == "false claim" else 2)
    if not others and len(model.given) < len(model.at):
        return None
    if (drawn := _drawn(model, model.at, mode, random)) is None:
        return None
    if kind == "false claim":
        question = _false_claim(model, others, drawn, mode, random)
    elif kind == "true claim":
        claim = claims.true_claim(model, others, random)
        question = Question(claim, True, "it holds in the true figure") if claim else None
    else:
        question = (_free if kind == "free" else _determined)(model, others, random)
        if question and random.random() < 0.3:
            question = _with_redundant(question, model, others, random)
    if question is None:
        return None
    family = model.space.family
    metric = [*model.equations, *question.redundant]
    givens = [*family.statements, *random.sample(metric, len(metric))]
    positions = {} if mode == "none" else drawings.positions(question.drawn or drawn, random)
    return Problem(index, family.name, mode, kind, givens, positions, question, model.figure)


def _drawn(model: Model, at: Array, mode: str, random: Random) -> Figure | None:
    space = model.space
    figure: Figure | None = space.figure(at)
    if mode == "distorted":
        figure = drawings.distorted(space.family, at.tolist(), space.sign, random)
    return figure if figure and (mode == "none" or drawings.is_legible(figure)) else None


def _target(model: Model, measures: list[str], random: Random) -> str:
    """Mostly a length or an angle, however many triangles have an area."""
    return random.choices(measures, [0.3 if m in model.parts.others else 1 for m in measures])[0]


def _determined(model: Model, others: list[Figure], random: Random) -> Question | None:
    if not (measures := model.determined(others)):
        return None
    target = _target(model, measures, random)
    size = size_of(target)(model.figure)
    return Question(target, size, "the givens fix it near the true figure")


def _free(model: Model, others: list[Figure], random: Random) -> Question | None:
    if not others:
        return None
    figures = (model.figure, others[0])
    sizes = {measure: [size_of(measure)(f) for f in figures] for measure in model.unstated}
    if not (moving := [measure for measure, (a, b) in sizes.items() if abs(a - b) > MOVES * a]):
        return None
    target = _target(model, moving, random)
    here, there = sizes[target]
    return Question(target, None, f"it is {here:.9g} here and {there:.9g} in another", others[0])


def _false_claim(
    model: Model, others: list[Figure], drawn: Figure, mode: str, random: Random
) -> Question | None:
    roll = random.random()
    if roll < 0.25 and others:
        if (found := claims.coincidence(model, random)) is None:
            return None
        if (by_chance := _drawn(model, found[1], mode, random)) is None:
            return None
        return Question(found[0].text, False, found[0].why, found[0].witness, by_chance)
    if roll < 0.2:
        claim = claims.near_miss(model, others, random)
    elif roll < 0.6:
        claim = claims.drawn_size(model, others, drawn, random)
    elif roll < 0.7:
        claim = claims.no_polygon(model, random) or claims.near_miss(model, others, random)
    else:
        claim = claims.nearly_true(model, random)
    return Question(claim.text, False, claim.why, claim.witness) if claim else None


def _with_redundant(
    question: Question, model: Model, others: list[Figure], random: Random
) -> Question:
    """Adds a given that follows from the rest, unless rounding it would change the figure."""
    if not (measures := [m for m in model.determined(others) if m != question.text]):
        return question
    measure = random.choice(measures)
    size = size_of(measure)(model.figure)
    written = random.choice((significant(size, 10), f"{size:.{random.randint(2, 4)}f}"))
    if holds(exact := f"{measure} = {significant(size, 7)}", model.figure, EXACT):
        return replace(question, redundant=[exact])
    given, error = f"{measure} = {written}", abs(float(written) - size)
    if error > 1e-3 * size or float(written).is_integer():
        return question

    # A solver may use it in place of any given that it depends on, which then moves this far.
    weights = np.abs(model.sensitivity(measure))
    sizes = np.array([size_of(other)(model.figure) for other in model.given])
    shifts = error / np.where(weights * sizes > 1e-7 * size, weights, np.inf)
    if np.abs(model.response * shifts).max() > 0.01:
        return question
    slack = 0.0
    if question.truth is not None:
        linear = float(np.abs(model.sensitivity(question.text) * shifts).max())
        # It may also be used beside them all, and at worst under an asin or an acos near 1.
        slack = 10 * linear + 2 * question.truth * (error / size) ** 0.5
    return replace(question, rounded=given, redundant=[given], slack=slack)
