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
        ("a + b <= 4; b >= 1", "a < 3"),
        ("a^2 = b^2", "a = b"),
    ],
)
def test_what_fails_at_an_edge_is_not_proved(givens, claim, pool):
    assert solve_text(f"given {{ {givens} }} prove {claim}", pool).status != "solved"


def test_a_strict_bound_says_that_it_needs_a_triangle(pool):
    text = "given { length(A, B) = 3; length(B, C) = 5 } prove length(A, C) < 8"
    assert replayed(text, pool).assumptions == ("A, B and C are not collinear",)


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
