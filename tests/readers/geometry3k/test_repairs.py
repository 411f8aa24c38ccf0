"""Annotation errors, unnamed points and `$` in logic forms: each is read one way, and the reading is reported."""

import pytest

import hgrdsl


def solve_forms(forms, pool, positions, lines="", **options):
    data = {
        "logic_forms": forms.split(";"),
        "point_positions": positions,
        "line_instances": lines.split(),
    }
    return hgrdsl.solve(hgrdsl.read_problem(data), pool, **options)


ALTITUDE = {"A": [0, 0], "B": [130, 0], "C": [40, 60], "D": [40, 0]}
MISPLACED = (
    "PointLiesOnLine(D,Line(A,B));Perpendicular(Line(C,D),Line(D,B));Perpendicular(Line(C,D),Line(C,B));"
    "Equals(Line(A,D),4);Equals(Line(D,B),9);Find(Line(C,D))"
)


def test_a_right_angle_put_on_the_wrong_ray_is_an_assumption(pool):
    solution = solve_forms(MISPLACED, pool, ALTITUDE, "AB AC BC CD")
    assert solution.value == 6
    assert "∠ACB is drawn square" in solution.assumptions[0]
    assert solution.assumptions[0].startswith("`Perpendicular(Line(C,D),Line(C,B))` is a slip")
    assert solve_forms(MISPLACED, pool, ALTITUDE, "AB AC BC CD", strict=True).value is None


def test_a_stated_right_angle_wins_over_the_drawing(pool):
    forms = (
        "Perpendicular(Line(C,D),Line(C,B));Equals(Line(C,D),3);Equals(Line(C,B),4);Find(Line(D,B))"
    )
    solution = solve_forms(forms, pool, ALTITUDE, "AC BC CD DB")
    assert (solution.value, solution.assumptions) == (5, ())


QUADRILATERAL = {"A": [0, 0], "B": [100, 0], "C": [90, 70], "D": [20, 60]}


@pytest.mark.parametrize("written", ["B,D,C", "B,N,D", "B,C,B"])
def test_an_angle_that_is_not_drawn_is_read_as_the_one_that_is(pool, written):
    forms = f"Equals(MeasureOf(Angle({written})),95);Equals(Angle(A),70);Equals(Angle(B),80);Find(Angle(C,D,A))"
    solution = solve_forms(forms, pool, QUADRILATERAL, "AB BC CD DA")
    if written == "B,N,D":  # both A and C are joined to B and D
        assert solution.value is None
    else:
        assert solution.value == 115
        assert "∠BCD is" in solution.assumptions[0]


CROSS = {"O": [0, 0], "A": [90, 0], "B": [40, 70], "C": [-90, 0], "D": [-40, -70]}
CROSSING = "PointLiesOnLine(O,Line(A,C));PointLiesOnLine(O,Line(B,D))"


def test_a_number_on_two_angles_is_kept_where_it_stands_alone(pool):
    labels = (
        "Equals(Angle(A,O,B),angle 1);Equals(Angle(A,O,B),angle 2);Equals(Angle(B,O,C),angle 2)"
    )
    solution = solve_forms(f"{CROSSING};{labels};Equals(angle 1,61);Find(angle 2)", pool, CROSS)
    assert solution.value == 119


def test_an_unknown_on_a_straight_angle_has_no_value(pool):
    solution = solve_forms(f"{CROSSING};Equals(Angle(A,O,C),x);Find(x)", pool, CROSS)
    assert solution.value is None
    assert "lie on one line" in solution.warnings[0]


TRAPEZOID = {"A": [0, 0], "B": [140, 0], "C": [110, 40], "D": [30, 40]}
BASES = "Trapezoid(A,B,C,D);Equals(Line(A,B),14);Equals(Line(C,D),8)"
SQUARE = {"A": [0, 0], "B": [80, 0], "C": [80, 80], "D": [0, 80], "O": [40, 40]}
TOUCHING = "PointLiesOnCircle(T,Circle(O));PointLiesOnCircle(T,Circle(P));Tangent(Circle(O),Circle(P));Equals(RadiusOf(Circle(O)),3);Equals(RadiusOf(Circle(P)),5);Find(Line(O,P))"


@pytest.mark.parametrize(
    ("forms", "positions", "value"),
    [
        (f"{BASES};Equals(AreaOf(Trapezoid(A,B,C,D)),44);Find(HeightOf(Trapezoid(A,B,C,D)))", TRAPEZOID, 4),
        (f"{BASES};Find(MedianOf(Trapezoid(A,B,C,D)))", TRAPEZOID, 11),
        (f"{BASES};IsMedianOf(Line(X,Y),Trapezoid(A,B,C,D));Find(Line(X,Y))", TRAPEZOID, 11),
        (f"{BASES};Perpendicular(Line(D,H),Line(A,B));Equals(Line(D,H),5);Find(AreaOf(Trapezoid(A,B,C,D)))", TRAPEZOID, 55),
        ("Equilateral(Triangle(A,B,C));Equals(Line(A,B),6);Find(HeightOf(Triangle(A,B,C)))", {}, 27**0.5),
        ("InscribedIn(Circle(O),Square(A,B,C,D));Equals(Line(A,B),14);Find(RadiusOf(Circle(O)))", {}, 7),
        ("Square(A,B,C,D);Tangent(Line(A,B),Circle(O));Tangent(Line(C,D),Circle(O));Equals(Line(B,C),6);Find(RadiusOf(Circle(O)))", SQUARE, 3),
        ("Tangent(Line(P,A),Circle(O));Equals(Line(O,P),13);Equals(RadiusOf(Circle(O)),5);Find(Line(P,A))", {"O": [0, 0], "A": [0, 50], "P": [120, 50]}, 12),
        (TOUCHING, {"O": [0, 0], "T": [30, 0], "P": [80, 0]}, 8),
        (TOUCHING, {"O": [0, 0], "T": [30, 0], "P": [-20, 0]}, 2),
    ],
)  # fmt: skip
def test_points_that_nobody_named_or_placed(pool, forms, positions, value):
    assert solve_forms(forms, pool, positions).value == pytest.approx(value)


KITE = {"A": [0, 0], "B": [60, -40], "C": [160, 0], "D": [60, 40], "E": [60, 0]}
DIAGONALS = "PointLiesOnLine(E,Line(A,C));PointLiesOnLine(E,Line(B,D));Perpendicular(Line(A,E),Line(B,E));Equals(Line(A,C),8);Equals(Line(B,D),5)"


def test_the_figure_is_the_outline_when_inner_lines_only_measure_it(pool):
    solution = solve_forms(f"{DIAGONALS};Find(AreaOf(Shape($)))", pool, KITE, "AB BC CD DA")
    assert solution.value == 20
    assert "read `$` as ABCD" in solution.warnings[0]


CUT = (
    "PointLiesOnLine(D,Line(A,B));Equals(Line(A,B),9);Equals(Line(C,D),4);Find(AreaOf(Triangle($)))"
)


def test_an_altitude_serves_the_triangle_around_it(pool):
    forms = f"Perpendicular(Line(C,D),Line(D,B));{CUT}"
    solution = solve_forms(forms, pool, ALTITUDE, "AB AC BC CD")
    assert solution.value == 18
    assert "read `$` as ABC" in solution.warnings[0]


def test_a_triangle_cut_by_another_line_may_be_any_of_three(pool):
    assert solve_forms(CUT, pool, ALTITUDE | {"D": [70, 0]}, "AB AC BC CD").status == "invalid"


def test_two_similar_shapes_are_paired_as_drawn(pool):
    turned = {"P": [300, 0], "Q": [300, 260], "R": [420, 80]}
    forms = "Similar(Shape($1),Shape($2));Equals(Line(A,B),13);Equals(Line(A,C),7);Equals(Line(P,Q),26);Find(Line(P,R))"
    positions = {name: ALTITUDE[name] for name in "ABC"} | turned
    assert solve_forms(forms, pool, positions, "AB BC CA PQ QR RP").value == 14


def test_a_close_call_in_the_drawing_waits_and_is_reported(pool):
    at = {"O": [0, 0], "A": [100, 0], "B": [0, 100], "C": [-100, 9]}
    forms = "Equals(Angle(A,O,B),90);Equals(Angle(B,O,C),85);Find(Angle(A,O,C))"
    solution = solve_forms(forms, pool, at)
    assert solution.value == 175
    assert "only narrowly" in solution.cases[0]
    assert not solve_forms(forms, pool, at | {"C": [-100, 40]}).cases
