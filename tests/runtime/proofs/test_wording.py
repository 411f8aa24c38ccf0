"""What a teacher would want of a solution."""

from helpers import solve_text

FOLD = """given { rectangle(A, B, C, D); length(A, B) = 8; length(B, C) = 4; between(A, E, B); length(D, E) = length(E, B) }
          find length(A, E)"""


def test_the_equation_in_the_unknown_is_shown(pool):
    assert solve_text(FOLD, pool).steps[-1].solving == (
        "EA = 8 - DE",
        "DE^2 = 4^2 + (8 - DE)^2",
        "16 * DE = 80",
    )


def test_joining_two_points_takes_no_step(pool):
    solution = solve_text(FOLD, pool)
    assert "draw_mentioned" in [part.theorem for part in solution.steps[-1].folded]
    assert "(join D to E)" in solution.render("text")


def test_given_says_where_the_points_are(pool):
    givens = "on(A, w); on(B, w); on(C, w); on(D, w); between(A, P, B); between(C, P, D)"
    sizes = "length(A, P) = 3; length(P, B) = 8; length(C, P) = 4"
    text = solve_text(f"given {{ {givens}; {sizes} }} find length(P, D)", pool).render("text")
    assert "Given A, B, C and D lie on w, P lies between A and B, P lies between C and D" in text


def test_whole_givens_get_fractions_and_decimal_ones_decimals(pool):
    text = "given {{ triangle(A, B, C); length(A, B) = {}; length(B, C) = 11; angle(A, B, C) = 60 }} find area(triangle(A, B, C))"
    assert "= 55√3/4" in solve_text(text.format(5), pool).render("text")
    assert "= 12.375√3" in solve_text(text.format(4.5), pool).render("text")


def test_inverse_cosines_are_not_added_or_halved(pool):
    givens = "triangle(A, B, C); between(B, D, C); bisects(D, B, A, C); length(A, B) = 6; length(B, C) = 7; length(A, C) = 8"
    solution = solve_text(f"given {{ {givens} }} find length(A, D)", pool)
    assert solution.value == 6
    assert "triangle_angle_sum" not in [step.theorem for step in solution.steps]
