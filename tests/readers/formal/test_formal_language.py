import math

import pytest
from helpers import EMPTY
from hypothesis import given
from hypothesis import strategies as st

import hgrdsl
from hgrdsl.readers.formal import parser


def solve_forms(forms, pool, positions=None, lines=""):
    data = {
        "logic_forms": forms.split(";"),
        "point_positions": positions,
        "line_instances": lines.split(),
    }
    return hgrdsl.solve(hgrdsl.read_problem(data), pool)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("10x", 30),
        ("2(x-10)", -14),
        ("6x+14y", 46),
        ("x(x+1)", 12),
        ("xy", 6),
        (r"7\sqrt{2}", 7 * 2**0.5),
        (r"\sqrt2", 2**0.5),
        (r"10\pi\sqrt{2}", 10 * math.pi * 2**0.5),
        (r"\frac{1}{5}x+3", 3.6),
        (r"\frac{5x+1}{4}", 4),
        (r"3+\frac{3}{5}", 3.6),
        ("4*y", 8),
        ("y+4/5", 2.8),
        ("2x^{2}", 18),
        ("-x^2", -9),
        ("178 - 3x", 169),
        ("2sqrt(x+1)", 4),
        (r"45^\circ − 2×y²", 37),
        ("Sub(Pow(x,2),Div(SqrtOf(16),y))", 7),
        ("SumOf(x,y,HalfOf(x),Mul(x,y))", 12.5),
        ("RatioOf(CotOf(45),CosOf(60))", 2),
    ],
)
def test_values(text, value):
    solution = solve_forms(f"Equals(x,3);Equals(y,2);Find({text})", EMPTY)
    assert solution.value == pytest.approx(value)
    assert not solution.warnings


RIGHT = "Perpendicular(Line(A,C),Line(B,C));Line(A,B);Equals(Line(A,C),15);Equals(Line(B,C),20)"
HEIGHT = f"{RIGHT};PointLiesOnLine(D,Line(A,B))"
RIM = ";".join(f"PointLiesOnCircle({point},Circle(O,radius_0_0))" for point in "ABC")
LEGS = "PointLiesOnLine(M,Line(A,D));PointLiesOnLine(N,Line(B,C));Equals(Line(A,B),9);Equals(Line(C,D),5)"
CEVIAN = "PointLiesOnLine(D,Line(B,C));Triangle(A,B,C)"


@pytest.mark.parametrize(
    ("forms", "value"),
    [
        (f"{RIGHT};Find(LengthOf(HypotenuseOf(Triangle(A,B,C))))", 25),
        (f"{RIGHT};Find(RatioOf(TanOf(Angle(A))))", 4 / 3),
        (f"{RIGHT};Find(AreaOf(Shape($)))", 150),
        (f"{RIGHT};Find(PerimeterOf(Triangle($)))", 60),
        (f"{HEIGHT};IsAltitudeOf(Line(C,D),Triangle(A,B,C));Find(HeightOf(Triangle(A,B,C)))", 12),
        (f"{HEIGHT};Equals(Line(C,D),AltitudeOf(Triangle(A,B,C)));Find(Line(A,D))", 9),
        ("IsHypotenuseOf(Line(A,B),Triangle(A,B,C));Equals(Angle(A),35);Find(Angle(B))", 55),
        ("Equals(MeasureOf(Angle(A,B,C)),MeasureOf(angle 1));Equals(Angle(1),8);Find(Angle(C,B,A))", 8),
        ("Equals(LengthOf(Line(A,B')),LengthOf(w));Equals(LengthOf(B',A),4);Find(w)", 4),
        ("Equals(LengthOf(Line(CD)),6);Equals(Line(C,point_27),Mul(Line(D,C),2));Find(Line(C,point_27))", 12),
        ("IsMidpointOf(Point(M),Line(A,B));Equals(Line(A,B),9);Find(Line(A,M))", 4.5),
        (f"{CEVIAN};IsMedianOf(Line(A,D),Triangle(A,B,C));Equals(Line(B,D),4);Find(Line(B,C))", 8),
        (f"{CEVIAN};BisectsAngle(Line(A,D),Triangle(A,B,C));Equals(Angle(B,A,C),50);Find(Angle(B,A,D))", 25),
        (f"{CEVIAN};IsPerpendicularBisectorOf(Line(A,D),Line(B,C));Equals(Line(A,B),7);Find(Line(A,C))", 7),
        ("IsIncenterOf(Point(I),Angle(A,B,C));Equals(Angle(A,B,I),20);Find(Angle(A,B,C))", 40),
        (f"{CEVIAN};IsCentroidOf(Point(G),Triangle(A,B,C));PointLiesOnLine(G,Line(A,D));Equals(Line(G,D),2);Find(Line(A,D))", 6),
        (f"{CEVIAN};IsOrthocenterOf(Point(H),Triangle(A,B,C));PointLiesOnLine(H,Line(A,D));Find(Angle(A,D,B))", 90),
        (f"{LEGS};IsBaseOf(Line(A,B),Trapezoid(A,B,C,D));IsMidsegmentOf(Line(M,N),Trapezoid(A,B,C,D));Find(MedianOf(Trapezoid(A,B,C,D)))", 7),
        (f"{LEGS};IsMidpointOf(Point(M),LegOf(Trapezoid(A,B,C,D)));Equals(Line(A,M),3);Find(Line(A,D))", 6),
        ("IsBaseOf(Line(B,C),Isosceles(Triangle(A,B,C)));Equals(Angle(A),20);Find(Angle(B))", 80),
        ("Equilateral(Triangle(A,B,C));Find(Angle(B))", 60),
        ("Equals(SideOf(Square(A,B,C,D)),3);Find(AreaOf(Square(A,B,C,D)))", 9),
        ("Regular(Heptagon(A,B,C,D,E,F,G));Equals(Line(A,B),2);Find(PerimeterOf(Polygon($)))", 14),
        ("Similar(Triangle(A,B,C),Triangle(D,E,F));Equals(Line(A,B),6);Equals(Line(D,E),4);Find(ScaleFactorOf(Blue(Triangle(A,B,C)),Green(Triangle(D,E,F))))", 1.5),
        ("Congruent(Circle(O),Circle(P));Equals(DiameterOf(Circle(O)),6);Find(CircumferenceOf(Circle(P)))", 6 * math.pi),
        ("Circle(O,5);IsRadiusOf(Line(O,A),Circle(O));Find(Line(O,A))", 5),
        (f"{RIM};IsDiameterOf(Line(A,B),Circle(O));IsChordOf(Line(A,C),Circle(O));Find(Angle(A,C,B))", 90),
        (f"{RIM};Equals(Angle(A,O,B),100);Find(MeasureOf(Major(Arc(A,B))))", 260),
        (f"{RIM};Equals(Arc(A,O,B),90);Equals(RadiusOf(Circle($)),2);Find(LengthOf(Arc(A,B)))", math.pi),
        (f"{RIM};Equals(Angle(A,O,B),90);Equals(Line(O,C),2);Find(AreaOf(Sector(O,A,B)))", math.pi),
        (f"{RIM};Tangent(Line(P,A),Circle(O));Equals(Line(O,B),3);Equals(Line(P,A),4);Find(Line(O,P))", 5),
        ("InscribedIn(Quadrilateral(A,B,C,D),Circle(O));Equals(Angle(A),80);Find(Angle(C))", 100),
        ("IntersectAt(Line(A,B),Line(C,D),Point(P));Equals(Angle(A,P,C),33);Find(Angle(B,P,D))", 33),
        (
            "InscribedIn(Square(A,B,C,D),Circle(O));Equals(RadiusOf(Circle(O)),1);UseTheorem(Some_Theorem);"
            "Find(Sub(AreaOf(Circle(O)),AreaOf(Square(A,B,C,D))))",
            math.pi - 2,
        ),
    ],
)  # fmt: skip
def test_vocabulary(pool, forms, value):
    solution = solve_forms(forms, pool)
    assert (solution.value, solution.warnings) == (pytest.approx(value), ())


def test_concentric_circles_stay_apart(pool):
    forms = "PointLiesOnCircle(A,Circle(O,radius_0));PointLiesOnCircle(B,Circle(O,radius_1))"
    assert solve_forms(f"{forms};Equals(Line(O,A),2);Find(Line(O,B))", pool).status == "stuck"


@pytest.mark.parametrize(
    "form",
    [
        "Equals(LengthOf(Line(A, B)), 0n8)",
        "Equals(LengthOf(Line(A, B)), 66--y)",
        r"Equals(LengthOf(Line(A, B)), 3\frac{1}{2})",
        "PointLiesOnLine(Y, Line(Z, I)) K))",
        "Equals(Line(A, B))",
        "Parallel(Line(m), Line(n))",
        "Equals(Angle(A, A, B), 4)",
        "Frobnicate(A)",
        "Equals(y, __import__('os').getpid())",
        "Equals(y, 1/0)",
        "Equals(y, 9^9^9^9)",
        "Equals(y, " + "Add(1," * 70 + "1" + ")" * 71,
    ],
)
def test_a_form_that_cannot_be_read_is_quoted_and_the_rest_still_count(form):
    solution = solve_forms(f"{form};Equals(x,3);Find(x)", EMPTY)
    assert solution.value == 3
    assert form[:100] in solution.warnings[0]


@pytest.mark.parametrize(
    ("forms", "cause"),
    [
        ("Equals(x,3)", "no `Find`"),
        ("Find(AreaOf(Shaded(Shape($))))", "which region is shaded"),
        ("Circle(O);Find(AreaOf(Shaded(Square(A,B,C,D))))", "which region is shaded"),
        ("Find(x);Find(y)", "several things"),
        ("Find(LengthOf(Line(A,B))", "breaks off"),
        ("Line(A,B);Line(A,C);Line(A,D);Find(Angle(A))", "more than one angle at A"),
    ],
)
def test_a_problem_with_no_usable_target_is_invalid(forms, cause):
    solution = solve_forms(forms, EMPTY)
    assert solution.status == "invalid"
    assert cause in solution.message


BOX = {"A": [0, 0], "B": [80, 0], "C": [100, 50], "D": [20, 50]}


@pytest.mark.parametrize(
    "shape",
    [
        "Parallelogram(A,B,D,C)",
        "Parallelogram(A,B,D,D)",
        "parallelogram(A,B,C,D)",
        "Parallelogarm(A,B,C,D)",
    ],
)
def test_a_repair_is_reported(pool, shape):
    solution = solve_forms(f"{shape};Equals(Line(A,D),5);Find(Line(B,C))", pool, BOX, "AB BC CD DA")
    assert solution.value == 5
    assert shape in solution.warnings[0]


@pytest.mark.parametrize(
    "positions", [None, {"A": [0, 0]}, {**BOX, "C": [-1, -1]}, {"A": None, "B": "?"}]
)
def test_positions_may_be_missing(pool, positions):
    forms = "Parallelogram(A,B,C,D);Equals(Angle(A),70);Find(Angle(B))"
    assert solve_forms(forms, pool, positions).value == 110


def test_a_named_shape_means_nothing_without_the_library():
    solution = solve_forms("Rhombus(A,B,C,D);Equals(Line(A,B),3);Find(Line(B,C))", EMPTY)
    assert solution.status == "stuck"
    assert "`rhombus`, which is not loaded" in solution.warnings[0]


def test_stray_points_do_not_fuse_two_lines(pool):
    at = {"A": [0, 0], "B": [200, 0], "C": [0, 200], "M": [4, 3], "N": [2, 1]}
    stray = [f"PointLiesOnLine({point},Line(A,{end}))" for point in "MN" for end in "BC"]
    forms = ";".join([*stray, "Triangle(A,B,C);Equals(Angle(A,B,C),40);Equals(Angle(A,C,B),50)"])
    solution = solve_forms(f"{forms};Find(Angle(B,A,C))", pool, at)
    assert solution.value == 90
    assert "would merge lines" in solution.warnings[0]


def test_an_arc_beyond_180_degrees_is_the_major_one(pool):
    solution = solve_forms(f"{RIM};Equals(Arc(A,B),200);Find(MeasureOf(Angle(A,O,B)))", pool)
    assert solution.value == 160
    assert "long way round" in solution.warnings[0]


def test_a_letter_that_the_diagram_lacks_is_its_one_fitting_point(pool):
    forms = "Parallelogram(A,B,C,S);Equals(Line(C,D),8);Find(Line(A,B))"
    solution = solve_forms(forms, pool, BOX, "AB BC CD DA")
    assert solution.value == 8
    assert solution.warnings == ("read S, which the diagram lacks, as its D",)


def test_words_after_a_statement_are_passed_over(pool):
    solution = solve_forms("RightAngle(Angle(A,B,C)) at Point(B);Find(Angle(C,B,A))", pool)
    assert solution.value == 90
    assert "trailing words" in solution.warnings[0]


def test_a_flat_corner_is_passed_over(pool):
    forms = "Parallelogram(A,M,B,C,D);Equals(Line(A,D),5);Find(Line(B,C))"
    assert solve_forms(forms, pool, BOX | {"M": [40, 0]}).value == 5


def test_lettered_bisectors_meet_at_the_circumcenter(pool):
    bisectors = ";".join(
        f"IsPerpendicularBisectorOf(Line({name}),Triangle(A,B,C))" for name in "lm"
    )
    forms = f"{bisectors};IntersectAt(Line(l),Line(m),Point(T));Equals(Line(T,A),6);Find(Line(T,C))"
    assert solve_forms(forms, pool).value == 6


def test_a_circular_segment(pool):
    forms = f"{RIM};Equals(Angle(A,O,B),90);Equals(Line(O,A),2);Find(AreaOf(Segment(O,A,B)))"
    assert solve_forms(forms, pool).exact == "pi - 2"


RING = {
    "O": [100, 100],
    "A": [200, 100],
    "B": [100, 0],
    "C": [0, 100],
    "P": [29, 171],
    "T": [216, 0],
}


@pytest.mark.parametrize(
    ("forms", "positions", "lines", "value", "assumption"),
    [
        (
            "Parallel(Line(m),Line(n));Equals(Angle(A,B,C),110);Find(Angle(B,C,D))",
            BOX,
            "AB BC CD",
            70,
            "∥",
        ),
        (
            "Equals(Line(A,O),3);Equals(Line(O,C),4);Equals(Angle(B,O,A),80);Find(Angle(B,O,C))",
            RING,
            "",
            100,
            "O lies on",
        ),
        (f"{RIM};Equals(Line(O,A),3);Find(Line(O,P))", RING, "", 3, "P lies on ⊙O"),
        (
            f"{RIM};Line(A,T);Find(Angle(O,A,T))",
            {name: at for name, at in RING.items() if name != "O"},
            "",
            90,
            "touches",
        ),
        (
            "Regular(Polygon(A,B,C,D));Equals(Line(O,A),3);Find(AreaOf(Polygon($)))",
            RING | {"D": [100, 200]},
            "",
            18,
            "O is the center",
        ),
    ],
)
def test_what_is_only_drawn_is_an_assumption(pool, forms, positions, lines, value, assumption):
    solution = solve_forms(forms, pool, positions, lines)
    assert solution.value == value
    assert any(assumption in text for text in solution.assumptions)


def test_the_text_can_license_a_badly_drawn_tangent(pool):
    data = {
        "logic_forms": [*RIM.split(";"), "Find(Angle(O,A,T))"],
        "point_positions": RING | {"T": [235, 0]},
    }
    assert hgrdsl.solve(hgrdsl.read_problem(data), pool).status == "stuck"
    data["problem_text"] = "Assume that segments that appear to be tangent are tangent."
    assert hgrdsl.solve(hgrdsl.read_problem(data), pool).value == 90


def test_the_parallelogram_is_the_one_shape_that_is_drawn_as_one(pool):
    forms = "PointLiesOnLine(H,Line(A,B));Perpendicular(Line(D,H),Line(A,B));Equals(Line(A,B),8);Equals(Line(D,H),5)"
    figure = (pool, BOX | {"H": [20, 0]}, "AB BC CD DA")
    assert solve_forms(f"{forms};Find(AreaOf(Parallelogram($)))", *figure).value == 40
    assert solve_forms(f"{forms};Find(AreaOf(Shape($)))", *figure).value is None


def test_a_colour_does_not_say_which_shape_is_meant(pool):
    forms = "Equals(AreaOf(Triangle(A,B,C)),9);Find(AreaOf(Green(Shape($))))"
    assert solve_forms(forms, pool).status == "invalid"


@given(
    st.lists(
        st.sampled_from(
            ["Line(", "Equals(", "A", "P", "B,", "P)", "C)", "2", "1.5)", ")", ", ", "x", "angle "]
        ),
        max_size=9,
    )
)
def test_the_shortcut_for_plain_forms_agrees_with_the_grammar(pieces):
    def outcome(parse, text):
        try:
            return parse(text)
        except parser.FormError as error:
            return str(error)

    for text in ("".join(pieces), f"Equals(Line(Q, P), {''.join(pieces)})"):
        assert outcome(parser.parse_form, text) == outcome(parser._parse, text)


@pytest.mark.parametrize("stray", [")", "))", ").", ";", "]", "`"])
def test_a_stray_ending_is_passed_over_with_a_warning(stray, pool):
    forms = [f"Equals(Line(A,B),4){stray}", "Find(Line(A,B))"]
    solution = hgrdsl.solve(hgrdsl.read_problem({"logic_forms": forms}), pool)
    assert solution.value == 4
    assert "passed over the trailing" in solution.warnings[0]


@pytest.mark.parametrize("rest", ["+1)", "2", ",5)", "^2"])
def test_an_ending_that_may_be_part_of_a_value_is_not(rest, pool):
    assert solve_forms(f"Equals(Line(A,B),4){rest};Find(Line(A,B))", pool).value is None


@pytest.mark.parametrize(
    ("shape", "perimeter"),
    [("Equilateral(Triangle(A,B,C))", 6), ("Regular(Pentagon(A,B,C,D,E))", 10)],
)
def test_a_side_of_a_polygon_with_equal_sides_needs_no_name(shape, perimeter, pool):
    plain = shape.partition("(")[2][:-1]
    forms = f"{shape};Equals(SideOf({plain}),2);Find(PerimeterOf({plain}))"
    assert solve_forms(forms, pool).value == perimeter


@pytest.mark.parametrize(("angle", "exact"), [(120, "3*pi"), (240, "6*pi")])
def test_a_sector_beyond_180_degrees_is_the_major_one(angle, exact, pool):
    forms = f"{RIM};Equals(Line(O,A),3);Equals(MeasureOf(Angle(A,O,B)),{angle})"
    assert solve_forms(f"{forms};Find(AreaOf(Sector(A,O,B)))", pool).exact == exact
