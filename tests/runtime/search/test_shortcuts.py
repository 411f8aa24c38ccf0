"""What keeps a search short must not change what it finds."""

import pytest

import hgrdsl
from benchmarks import growth

PLACES = {"A": [0, 200], "B": [260, 200], "C": [60, 0], "D": [150, 200], "E": [170, 110]}
FIGURE = {
    "line_instances": ["AB", "BC", "CA", "CD", "AE", "DE"],
    "point_positions": PLACES,
}
FORMS = [
    "PointLiesOnLine(D, Line(A, B))",
    "PointLiesOnLine(E, Line(B, C))",
    "Equals(LengthOf(Line(A, B)), 13)",
    "Equals(LengthOf(Line(B, C)), 14)",
    "Equals(LengthOf(Line(A, C)), 10)",
]


def test_a_pictured_target_that_is_free_is_called_so(pool):
    problem = hgrdsl.read_problem(FIGURE | {"logic_forms": [*FORMS, "Find(LengthOf(Line(D, E)))"]})
    solution = hgrdsl.solve(problem, pool)
    assert solution.status == "stuck"
    assert "is free" in solution.message


def test_one_that_is_fixed_in_the_same_loose_figure_is_found(pool):
    forms = [*FORMS, "Equals(LengthOf(Line(A, D)), 7)", "Find(LengthOf(Line(C, D)))"]
    solution = hgrdsl.solve(hgrdsl.read_problem(FIGURE | {"logic_forms": forms}), pool)
    assert solution.value == pytest.approx(((14**2 * 7 + 10**2 * 6) / 13 - 7 * 6) ** 0.5)


def test_a_long_easy_proof_takes_few_applications(pool):
    givens, target, places, value = growth.strip(45, far=True)
    solution = hgrdsl.solve(hgrdsl.make_problem(givens, find=target, positions=places), pool)
    assert solution.value == value
    assert solution.applications < 15


def test_a_theorem_waits_until_some_measure_has_the_value_that_it_asks_for(tmp_path):
    (tmp_path / "t.hgm").write_text(
        "theorem sum { pattern { triangle(A, B, C) }\n"
        "  equations { angle(A, B, C) + angle(B, C, A) + angle(C, A, B) = 180 } }\n"
        "theorem golden { pattern { triangle(A, B, C) }\n"
        "  constraints { angle(B, A, C) = 36; 2 * angle(A, B, C) = 144 }\n"
        "  equations { 2 * length(A, B) = (1 + sqrt(5)) * length(B, C) } }\n"
    )
    pool = hgrdsl.load_theorems(tmp_path, bundled=False)

    def solved(base_angle):
        angles = [f"angle(P, Q, R) = {base_angle}", f"angle(Q, R, P) = {base_angle}"]
        givens = ["triangle(P, Q, R)", "length(Q, R) = 2", *angles]
        return hgrdsl.solve(hgrdsl.make_problem(givens, find="length(P, Q)"), pool)

    assert solved(72).value == pytest.approx(1 + 5**0.5)
    assert pool.by_name["golden"].plan.needs >= {36, 72}


@pytest.mark.parametrize(
    "sides",
    [
        ["length(P, Q) = 13", "length(Q, R) = 10"],
        ["length(P, Q) = 26 * x", "length(Q, R) = 20 * x"],
        ["length(P, Q) = 13 * x + 13", "length(Q, R) = 10 * x + 10"],
        ["10 * length(P, Q) = 13 * length(Q, R)"],
    ],
)
def test_a_theorem_waits_until_two_measures_are_in_the_ratio_that_it_asks_for(tmp_path, sides):
    (tmp_path / "t.hgm").write_text(
        "theorem apex { pattern { triangle(A, B, C) }\n"
        "  constraints { length(A, B) = 1.3 * length(B, C); length(A, B) = length(A, C) }\n"
        "  equations { angle(A, B, C) = acos(5 / 13) } }\n"
    )
    pool = hgrdsl.load_theorems(tmp_path, bundled=False)

    def solved(sides):
        givens = ["triangle(P, Q, R)", "length(P, Q) = length(P, R)", *sides]
        return hgrdsl.solve(hgrdsl.make_problem(givens, find="cos(angle(P, Q, R))"), pool)

    assert solved(sides).exact == "5/13"
    assert solved([side.replace("0", "1") for side in sides]).tried == 0
