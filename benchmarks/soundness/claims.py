"""Claims about a model: true ones, and false ones that come with a figure in which they fail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random

from benchmarks.soundness.geometry import FLAT, Figure, angle, bend
from benchmarks.soundness.meaning import decimal, holds, miss_of, significant, size_of
from benchmarks.soundness.models import MOVES, Array, Model
from benchmarks.soundness.parts import call


@dataclass(frozen=True)
class FalseClaim:
    text: str
    why: str
    witness: Figure
    """Meets the givens and has the drawing's orientations, but not the claim."""


def _equations(model: Model) -> list[str]:
    """Equations between measures that are close in size, and with the notable angles."""
    parts, figure = model.parts, model.figure
    claims = []
    for sort in (parts.lengths, parts.angles):
        ordered = sorted(sort, key=lambda measure: round(size_of(measure)(figure), 9))
        claims += [f"{a} = {b}" for a, b in pairwise(ordered)]
    sizes = {measure: size_of(measure)(figure) for measure in parts.angles}
    claims += [f"{a} = {n}" for a in sizes for n in (90, 180) if abs(sizes[a] - n) < 20]
    for a, b in combinations(sizes, 2):
        if abs(sizes[a] + sizes[b] - 180) < 4:
            claims.append(f"{a} + {b} = 180")
        small, large = (a, b) if sizes[a] < sizes[b] else (b, a)
        if abs(sizes[large] - 2 * sizes[small]) < 2:
            claims.append(f"{large} = 2 * {small}")
    return claims


def _relations(model: Model) -> list[str]:
    parts, figure = model.parts, model.figure
    claims = []
    for one, other in combinations(parts.lines, 2):
        lines = f"({call('segment', one[:2])}, {call('segment', other[:2])})"
        claims += [f"perpendicular{lines}"] + [f"parallel{lines}"] * {*one}.isdisjoint(other)
    for m in figure:
        for a, b in combinations([name for name in figure if name != m], 2):
            if angle(figure[a], figure[m], figure[b]) > 170:
                claims += [call("between", a, m, b), call("midpoint", m, a, b)]
    claims += [call(word, t) for t in parts.triangles for word in ("isosceles", "right_triangle")]
    for ring in (polygon for polygon in parts.polygons if len(polygon) == 4):
        claims += [call(word, ring) for word in ("parallelogram", "rectangle", "rhombus")]
    if "O" in figure:
        claims += [f"on({name}, w)" for name in figure if name != "O"]
    return claims


def _candidates(model: Model, random: Random) -> list[str]:
    """Statements that are not given, of either truth, in random order."""
    claims = _relations(model) + (_equations(model) if random.random() < 0.7 else [])
    stated = {*model.space.family.statements, *model.equations}
    random.shuffle(claims)
    return [claim for claim in claims if claim not in stated]


def _inequalities(model: Model) -> Iterator[str]:
    """What holds in any triangle."""
    for names in model.parts.triangles:
        for i in range(3):
            a, b, c = names[i - 2], names[i - 1], names[i]
            yield f"{call('length', a, b)} + {call('length', b, c)} > {call('length', a, c)}"
            yield f"{call('angle', a, b, c)} + {call('angle', b, c, a)} < 180"


def true_claim(model: Model, others: Sequence[Figure], random: Random) -> str | None:
    roll = random.random()
    if roll < 0.7:
        claims = _candidates(model, random)
    elif roll < 0.8:
        claims = list(_inequalities(model))
        random.shuffle(claims)
    else:
        claims = []
        for measure in model.determined(others):
            size = size_of(measure)(model.figure)
            claims += [f"{measure} = {decimal(size, 4)}", f"{measure} < {int(size + 1.5)}"]
        random.shuffle(claims)
    figures = [model.figure, *others]
    return next((c for c in claims if all(holds(c, figure, FLAT) for figure in figures)), None)


def nearly_true(model: Model, random: Random) -> FalseClaim | None:
    """One of the statements that come closest to holding."""
    misses = {claim: abs(miss_of(claim)(model.figure)) for claim in _candidates(model, random)}
    closest = sorted((claim for claim in misses if misses[claim] > FLAT), key=misses.__getitem__)
    claim = random.choice(closest[:4]) if closest else None
    if claim is None or not model.surely_fails(claim):
        return None
    return FalseClaim(claim, "it fails in the true figure", model.figure)


def near_miss(model: Model, others: Sequence[Figure], random: Random) -> FalseClaim | None:
    """A value or a bound for a determined measure, off by 1e-3 to 1e-9 of it."""
    if not (measures := model.determined(others)):
        return None
    measure, digits, side = random.choice(measures), random.randint(3, 9), random.choice((1, -1))
    wrong = size_of(measure)(model.figure) * (1 + side * 10**-digits)
    sign = random.choice(("=", "=", ">" if side > 0 else "<"))
    claim = f"{measure} {sign} {significant(wrong, digits + 3)}"
    if not model.surely_fails(claim):
        return None
    return FalseClaim(claim, f"it misses by 1e-{digits} in the true figure", model.figure)


def no_polygon(model: Model, random: Random) -> FalseClaim | None:
    """Calls collinear points a triangle, or a drawn ring that crosses itself a polygon."""
    figure, lines = model.figure, model.parts.lines

    def drawn(names: Sequence[str]) -> bool:
        return any({*names} <= {*line} for line in lines)

    claims = [
        call("triangle", *names)
        for names in combinations(figure, 3)
        if abs(bend(*(figure[name] for name in names))) < FLAT and not drawn(names)
    ]
    claims += [
        call("polygon", ring)
        for a, b, c, d in combinations(figure, 4)
        for ring in (a + b + c + d, a + b + d + c, a + c + b + d)
        if all(drawn((ring[i - 1], ring[i])) for i in range(4))
        and not any(drawn(names) for names in combinations(ring, 3))
        and not holds(call("polygon", ring), figure)
    ]
    if not claims:
        return None
    return FalseClaim(random.choice(claims), "the true figure has no such polygon", figure)


def drawn_size(
    model: Model, others: Sequence[Figure], drawn: Figure, random: Random
) -> FalseClaim | None:
    """An inequality that holds as drawn, and that the givens do not force."""
    parts = model.parts
    against_right = [(measure, "90") for measure in parts.angles]
    pairs = random.choice(
        (against_right, list(combinations(parts.lengths, 2)), list(combinations(parts.angles, 2)))
    )
    for a, b in random.sample(pairs, min(len(pairs), 30)):
        claim = f"{a} {'<' if size_of(a)(drawn) < size_of(b)(drawn) else '>'} {b}"
        if holds(claim, drawn, MOVES):
            for witness in (*others, model.figure):
                if miss_of(claim)(witness) > MOVES:
                    return FalseClaim(claim, "it holds in one figure and not in another", witness)
    return None


def coincidence(model: Model, random: Random) -> tuple[FalseClaim, Array] | None:
    """An equation that the givens do not force, and parameters at which it happens to hold."""
    near = [c for c in _candidates(model, random) if MOVES < abs(miss_of(c)(model.figure)) < 0.3]
    for claim in near[:3]:
        if (at := model.with_also(claim)) is not None:
            return FalseClaim(claim, "it holds in one figure by chance", model.figure), at
    return None
