"""Each construction, built and then measured by formulas that owe nothing to its definition."""

import cmath

import pytest

import hgrdsl
from hgrdsl.runtime.closure.setting import Setting
from hgrdsl.runtime.closure.stepwise import Draftsman
from hgrdsl.runtime.hologram.setup import Setup

OLD = "a b c = triangle; d = free; e = free; f = free"


def same(*values):
    return all(abs(value - values[0]) < 1e-6 * (1 + abs(values[0])) for value in values)


def parallel(u, v):
    return same((u / v / abs(u / v)).imag, 0)


def right(u, v):
    return parallel(u, 1j * v)


def online(x, a, b):
    return parallel(x - a, b - a)


def foot(p, a, b):
    return a + (b - a) * ((p - a) / (b - a)).real


def angle(a, vertex, b):
    return abs(cmath.phase((a - vertex) / (b - vertex)))


def weighted(a, b, c, sign):
    weights = sign * abs(b - c), abs(c - a), abs(a - b)
    return (weights[0] * a + weights[1] * b + weights[2] * c) / sum(weights)


def feet(x, y, z, i, a, b, c):
    return same(x, foot(i, b, c)) and same(y, foot(i, c, a)) and same(z, foot(i, a, b))


def midpoints(x, y, z, a, b, c):
    return same(2 * x, b + c) and same(2 * y, c + a) and same(2 * z, a + b)


def outer_tangent(x, y, o, a, w, b):
    return same((x - o) / abs(a - o), (y - w) / abs(b - w)) and right(x - o, x - y)


def square(a, b, c, d):
    return same(a + c, b + d) and same(((d - a) / (b - a)) ** 2, -1)


SHAPES = {
    "free a": lambda a: cmath.isfinite(a),
    "segment a b": lambda a, b: not same(a, b),
    "triangle a b c": lambda a, b, c: not online(a, b, c),
    "quadrangle a b c d": lambda a, b, c, d: not parallel(a - b, c - d),
    "pentagon a b c d e": lambda a, b, c, d, e: not online(a, b, e),
    "iso_triangle a b c": lambda a, b, c: same(abs(a - b), abs(a - c)),
    "r_triangle a b c": lambda a, b, c: right(b - a, c - a),
    "risos a b c": lambda a, b, c: same(((b - a) / (c - a)) ** 2, -1),
    "ieq_triangle a b c": lambda a, b, c: same(abs(a - b), abs(b - c), abs(c - a)),
    "triangle12 a b c": lambda a, b, c: same(2 * abs(a - b), abs(a - c)),
    "trapezoid a b c d": lambda a, b, c, d: parallel(a - b, c - d),
    "r_trapezoid a b c d": lambda a, b, c, d: parallel(a - b, c - d) and right(b - a, d - a),
    "eq_trapezoid a b c d": lambda a, b, c, d: parallel(a - b, c - d) and right(a + b - c - d, a - b),
    "rectangle a b c d": lambda a, b, c, d: same(a + c, b + d) and right(b - a, d - a),
    "isquare a b c d": square,
    "eq_quadrangle a b c d": lambda a, b, c, d: same(abs(a - d), abs(b - c)),
    "eqdia_quadrangle a b c d": lambda a, b, c, d: same(abs(a - c), abs(b - d)),
}  # fmt: skip
ON_OLD_POINTS = {
    "on_line x a b": online,
    "on_opline x a b": lambda x, a, b: same(angle(x, a, b), cmath.pi),
    "on_pline x a b c": lambda x, a, b, c: parallel(x - a, b - c),
    "on_tline x a b c": lambda x, a, b, c: right(x - a, b - c),
    "on_bline x a b": lambda x, a, b: same(abs(x - a), abs(x - b)),
    "lc_tangent x a b": lambda x, a, o: right(x - a, o - a),
    "angle_bisector x a b c": lambda x, a, b, c: online(x, b, weighted(a, b, c, 1)),
    "angle_mirror x a b c": lambda x, a, b, c: online(x, b, 2 * foot(a, b, c) - a),
    "on_aline x a b c d e": lambda x, a, b, c, d, e: parallel((b - a) / (x - a), (e - d) / (c - d)),
    "s_angle a b x -200": lambda a, b, x: same(cmath.phase((x - b) / (a - b)), cmath.pi * 8 / 9),
    "on_circle x a b": lambda x, o, a: same(abs(x - o), abs(a - o)),
    "eqdistance x a b c": lambda x, a, b, c: same(abs(x - a), abs(b - c)),
    "on_dia x a b": lambda x, a, b: right(x - a, x - b),
    "on_circum x a b c": lambda x, a, b, c: parallel((a - x) / (b - x), (a - c) / (b - c)),
    "eqangle3 x a b d e f": lambda x, a, b, d, e, f: parallel((b - x) / (a - x), (f - d) / (e - d)),
    "on_aline2 x a b c d e": lambda x, a, b, c, d, e: parallel((b - x) / (a - x), (e - d) / (c - d)),
    "eqangle2 x a b c": lambda x, a, b, c: parallel((x - a) / (b - a), (b - c) / (x - c)),
    "midpoint x a b": lambda x, a, b: same(2 * x, a + b),
    "mirror x a b": lambda x, a, b: same(x, 2 * b - a),
    "foot x a b c": lambda x, a, b, c: same(x, foot(a, b, c)),
    "reflect x a b c": lambda x, a, b, c: same(x, 2 * foot(a, b, c) - a),
    "circle x a b c": lambda x, a, b, c: same(abs(x - a), abs(x - b), abs(x - c)),
    "circumcenter x a b c": lambda x, a, b, c: same(abs(x - a), abs(x - b), abs(x - c)),
    "incenter x a b c": lambda x, a, b, c: same(x, weighted(a, b, c, 1)),
    "excenter x a b c": lambda x, a, b, c: same(x, weighted(a, b, c, -1)),
    "orthocenter x a b c": lambda x, a, b, c: right(x - a, b - c) and right(x - b, c - a),
    "eq_triangle x b c": lambda x, b, c: same(abs(x - b), abs(b - c), abs(c - x)),
    "psquare x a b": lambda x, a, b: same(x - a, 1j * (b - a)),
    "nsquare x a b": lambda x, a, b: same(x - a, -1j * (b - a)),
    "parallelogram a b c x": lambda a, b, c, x: same(a + c, b + x),
    "shift x b c d": lambda x, b, c, d: same(x - b, c - d),
    "intersection_ll x a b c d": lambda x, a, b, c, d: online(x, a, b) and online(x, c, d),
    "intersection_lp x a b c d e": lambda x, a, b, c, m, n: online(x, a, b) and parallel(x - c, m - n),
    "intersection_lt x a b c d e": lambda x, a, b, c, m, n: online(x, a, b) and right(x - c, m - n),
    "intersection_pp x a b c d e f": lambda x, a, b, c, d, e, f: parallel(x - a, b - c) and parallel(x - d, e - f),
    "intersection_tt x a b c d e f": lambda x, a, b, c, d, e, f: right(x - a, b - c) and right(x - d, e - f),
    "intersection_lc x a b c": lambda x, a, o, b: same(x, 2 * foot(o, a, b) - b),
    "intersection_cc x a b c": lambda x, o, w, a: same(x, 2 * foot(a, o, w) - a),
    "incenter2 x y z i a b c": lambda *p: feet(*p) and same(p[3], weighted(*p[4:], 1)),
    "excenter2 x y z i a b c": lambda *p: feet(*p) and same(p[3], weighted(*p[4:], -1)),
    "centroid x y z i a b c": lambda x, y, z, i, *t: midpoints(x, y, z, *t) and same(3 * i, sum(t)),
    "ninepoints x y z i a b c": lambda x, y, z, i, *t: midpoints(x, y, z, *t) and same(abs(i - x), abs(i - y), abs(i - z)),
    "square a b x y": square,
    "trisegment x y a b": lambda x, y, a, b: same(x - a, y - x, b - y),
    "trisect x y a b c": lambda x, y, a, b, c: online(x, a, c) and online(y, a, c) and same(angle(a, b, x), angle(y, b, c), angle(a, b, c) / 3),
    "tangent x y a b c": lambda x, y, a, o, b: same(abs(x - o), abs(b - o)) and right(x - a, x - o) and same(y, 2 * foot(x, a, o) - x),
    "cc_tangent0 x y a b c d": outer_tangent,
    "cc_tangent x y z i a b c d": lambda x, y, z, i, *p: outer_tangent(x, y, *p) and outer_tangent(z, i, *p),
    "2l1c x y z i a b c d": lambda x, y, z, i, a, b, c, o: same(x, foot(i, a, c)) and same(y, foot(i, b, c)) and online(z, i, o) and same(abs(x - i), abs(y - i), abs(z - i)) and same(abs(z - o), abs(a - o)),
    "3peq x y z a b c": lambda x, y, z, a, b, c: online(z, b, c) and online(x, a, b) and online(y, a, c) and same(2 * z, x + y),
    "e5128 x y a b c d": lambda x, y, a, b, c, d: same(abs(x - c), abs(b - c)) and online(y, a, b) and online(y, x, d) and parallel((d - a) / (b - a), (y - x) / (a - x)),
}  # fmt: skip


@pytest.mark.parametrize(
    "construction", [*SHAPES, *ON_OLD_POINTS], ids=lambda text: text.split()[0]
)
def test_a_construction_puts_its_points_where_it_should(construction, pool):
    points = [word for word in construction.split()[1:] if word.isalpha()]
    if construction in SHAPES:
        clauses = f"{' '.join(points)} = {construction}; p = free; q = free ? cong a p a q"
    else:
        clauses = f"{OLD}; {' '.join(p for p in points if p > 'f')} = {construction} ? coll a b c"
    setting = Setting(Setup(hgrdsl.read_problem({"constructions": clauses}), pool))
    figures = Draftsman(setting, count=12, attempt=1).figures()
    fits = (SHAPES | ON_OLD_POINTS)[construction]
    assert all(fits(*figure) for figure in zip(*(figures[p].tolist() for p in points), strict=True))


def test_every_construction_is_measured(pool):
    names = {f"ag_{construction.split()[0]}" for construction in SHAPES | ON_OLD_POINTS}
    assert names == {name for name in pool.definitions if name.startswith("ag_")}
    assert len(names) == 68
