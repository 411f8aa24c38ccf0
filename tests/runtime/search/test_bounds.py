import pytest
from helpers import problem_of, solve_text

import hgrdsl

SIDES = "triangle(A, B, C); length(A, B) = 3; length(B, C) = 5"


def replayed(text, pool):
    solution = solve_text(text, pool)
    assert solution.status == "solved", solution.message
    hgrdsl.replay(problem_of(text), solution, pool)
    return solution


@pytest.mark.parametrize(
    ("givens", "claim"),
    [
        (SIDES, "2 < length(A, C) < 8"),
        (SIDES, "perimeter(triangle(A, B, C)) < 16"),
        (f"{SIDES}; triangle(A, C, D); length(C, D) = 4", "length(A, D) < 12"),
        ("triangle(A, B, C); angle(A, B, C) > 100", "angle(A, C, B) < 80"),
        ("square(A, B, C, D); length(A, B) = a", "area(polygon(A, B, C, D)) = a^2"),
        (
            "angle(A, B, C) = 90; triangle(A, B, C); length(A, B) = a; length(B, C) = b",
            "distance(B, segment(A, C)) = a * b / sqrt(a^2 + b^2)",
        ),
    ],
)
def test_bounds_and_claims_with_letters_are_proved(givens, claim, pool):
    assert replayed(f"given {{ {givens} }} prove {claim}", pool).assumptions == ()


@pytest.mark.parametrize(
    ("givens", "claim"),
    [
        (SIDES, "length(A, C) < 7.999999"),
        ("length(A, B) = 3; length(B, C) = 5", "length(A, C) < 8"),
        ("length(A, B) = 3; length(B, C) = 5; length(A, C) >= 8", "length(A, C) < 8"),
        ("center(O, w); radius(w) = 5; on(A, w); on(B, w)", "length(A, B) < 10"),
        ("cos(x) = 1/2; x > 0; x < 360", "x = 60"),
        ("a + b <= 4; b >= 1", "a < 3"),
        ("a^2 = b^2", "a = b"),
    ],
)
def test_what_fails_at_an_edge_is_not_proved(givens, claim, pool):
    assert solve_text(f"given {{ {givens} }} prove {claim}", pool).status != "solved"


@pytest.mark.parametrize(
    ("givens", "values"),
    [
        ("cos(x) = 1/2; x > 0; x < 360", ["60", "300"]),
        ("100 < x < 500; tan(x) = 1", ["225", "405"]),
    ],
)
def test_an_angle_is_sought_throughout_its_stated_bounds(givens, values, pool):
    solution = solve_text(f"given {{ {givens} }} find x", pool)
    assert [candidate["exact"] for candidate in solution.candidates] == values


@pytest.mark.parametrize(
    "text",
    [
        "given { x^2 + y^2 = 0 } find x",
        "given { length(A, B) = 3; length(B, C) = 4; length(C, A) = 5 } find tan(angle(A, B, C))",
    ],
)
def test_noise_is_no_estimate(text, pool):
    assert solve_text(text, pool).estimate is None


@pytest.mark.parametrize(
    ("givens", "target", "value"),
    [
        (
            "triangle(A, B, C); length(A, B) = 1; length(B, C) = 5; length(A, C) = n; whole(n)",
            "n",
            5,
        ),
        ("whole(n); 2 * n^2 + 3 = 7 * n", "n", 3),
        ("whole(n / 4); 5 < n <= 8", "n", 8),
        ("interior_angle_sum(p) - a = 1000; 0 < a < 180", "sides(p)", 8),
    ],
)
def test_a_whole_number_is_found_from_its_bounds(givens, target, value, pool):
    assert replayed(f"given {{ {givens} }} find {target}", pool).value == value


def test_several_whole_numbers_are_all_candidates(pool):
    solution = solve_text("given { whole(n); 1 < n < 4 } find n", pool)
    assert [candidate["value"] for candidate in solution.candidates] == [2, 3]


def test_no_whole_number_is_a_clash(pool):
    assert solve_text("given { whole(n); 1 < n < 2 } find n", pool).status == "inconsistent"


@pytest.mark.parametrize("text", ["given { whole(a, b) } find a", "given { n = 2 } prove whole(n)"])
def test_whole_is_a_given_of_one_number(text, pool):
    solution = solve_text(text, pool)
    assert solution.status == "invalid"
    assert "whole" in solution.message
