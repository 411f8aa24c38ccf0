import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hgrdsl
from hgrdsl.runtime.deadline import Deadline


def answer(text, pool, **keys):
    return hgrdsl.solve(hgrdsl.read_problem({"problem_text": text, **keys}), pool)


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        (
            r"In \triangle A B C, m \angle A B C = 3 x + 5, m \angle B C A = 70 and m \angle C A B = 45. Find x.",
            "20",
        ),
        (
            r"In $\triangle ABC$, $m\angle A = 40^{\circ}$ and $\overline{AB} \cong \overline{AC}$. What is $m\angle B$?",
            "70",
        ),
        ("In △PQR, ∠Q is a right angle, PQ = 2√3 cm and QR = 2 cm. How long is PR?", "4"),
        ("M is the midpoint of AB. If AM = 2x − 1 and MB = x + 4, find AB.", "18"),
        (
            "ABCD is a rectangle. AB is twice BC, and the perimeter is 36 inches. Find its area.",
            "72",
        ),
        (
            "The sides AB and CD of parallelogram ABCD are 3y and 12, respectively. Solve for y.",
            "4",
        ),
        ("A circle with center O has a radius of 5 ft. Find the exact circumference.", "10*pi"),
        ("△ABC ∼ △DEF, AB = 4, DE = 6 and BC = 10. Find EF. Round to the nearest tenth.", "15"),
        (r"∠1 and ∠2 are supplementary, and m∠1 = \frac{1}{2} m∠2. Find the measure of ∠2.", "120"),
        ("PT is tangent to ⊙O at T. OT = 5 and OP = 13. Find the length of segment PT.", "12"),
        (
            "Triangle XYZ is equilateral. XY is 3 more than x and YZ = 2x. Determine the value of x.",
            "3",
        ),
        ("In right triangle ABC with hypotenuse AC, AB = 3 and BC = 4. Find tan A.", "4/3"),
        ("△ABC is right-angled at C. AC = 1 1/2 m and BC = 2 m. What's AB?", "5/2"),
        ("A circle has radius 5. Find its area.", "25*pi"),
        ("A right triangle has legs 6 and 8. Find the hypotenuse.", "10"),
        ("A rectangle has length 8 and width 5. What is its perimeter?", "26"),
        ("Find the area of an equilateral triangle with side length 4.", "4*sqrt(3)"),
        ("What is the measure of each interior angle of a regular hexagon?", "120"),
        ("Chords AB and CD of circle O intersect at E. AE = 4, EB = 6, CE = 3. Find ED.", "8"),
        ("In △ABC, side BC is extended to D. ∠A = 50° and ∠B = 60°. Find ∠ACD.", "110"),
        ("In △ABC, the bisector of ∠A meets BC at D. AB = 6, AC = 9, BD = 4. Find DC.", "6"),
    ],
)
def test_a_text_alone_is_solved(text, exact, pool):
    solution = answer(text, pool)
    assert solution.exact == exact, (solution.message, solution.warnings)


def test_a_claim_is_proved_and_not_taken_as_given(pool):
    assert answer("ABCD is a rhombus. Prove that AC ⊥ BD.", pool).status == "solved"
    assert answer("ABCD is a parallelogram. Prove that AC ⊥ BD.", pool).status == "stuck"
    assert answer("ABCD is a parallelogram. Prove that AB = CD = BC.", pool).status != "solved"
    assert answer("ABCD is a parallelogram. Prove that ABCD is a rhombus.", pool).status != "solved"


OBTUSE = {
    "diagram_logic_form": [
        "PointLiesOnLine(A, Line(H, B))",
        "Perpendicular(Line(C, H), Line(H, B))",
        "Equals(Line(A, B), 5)",
        "Equals(Line(C, H), 4)",
        "Equals(Line(H, A), 3)",
        "Equals(Angle(1), Angle(C, A, H))",
    ],
    "line_instances": ["HB", "BC", "CA", "CH"],
    "point_positions": {"H": [0, 0], "A": [3, 0], "B": [8, 0], "C": [0, 4]},
}


@pytest.mark.parametrize(
    ("text", "exact"), [("Find the area of the triangle.", "10"), ("Find sin ∠1.", "4/5")]
)
def test_phrases_are_resolved_against_the_diagram(text, exact, pool):
    assert answer(text, pool, **OBTUSE).exact == exact


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("AB is not 4. Find AB.", "“AB is not 4”"),
        ("It is false that AB = 4. Find AB.", "“false”"),
        ("AB = 4 or AB = 5. Find AB.", "“or”"),
        ("AB = 4. Find AB to the power of 3.", "“power”"),
        (
            "Square ABCD is folded so that A lands on C. The resulting figure has area 9. Find AB.",
            "what the new figure is",
        ),
        ("Circle ω has radius 3, and AB = ω + 1. Find AB.", "both for a figure and"),
        (
            "Circle O has radius 5. Find the area of the circle if the radius is doubled.",
            "“doubled”",
        ),
        ("In △ABC, ∠B = 90°, AB = 1,5 and BC = 2. Find AC.", "AB = 1, 5"),
        ("A triangle has sides 3, 4 and 5, and is purple. Find its area.", "“purple”"),
        ("A cube has edge 3. Find its volume.", "solid geometry"),
        ("A rectangle has perimeter 20. What is its maximum area?", "optimisation"),
        ("In how many ways can a hexagon be cut into triangles?", "counting"),
        (
            "In the figure, ∠1 = 40°. Find the area of the shaded region.",
            "only a figure could show",
        ),
        ("AB = 1" + " + 1" * 200 + ". Find AB.", "limit of 300 words"),
    ],
)
def test_a_text_with_a_word_that_is_not_used_is_refused(text, quoted, pool):
    solution = answer(text, pool)
    assert solution.status == "invalid"
    assert quoted in solution.message


def test_a_slip_is_mended_with_a_warning(pool):
    solution = answer("AB = 4. Fnd AB.", pool)
    assert (solution.exact, solution.warnings) == ("4", ("read `Fnd` as `find`",))


def test_a_stray_article_is_passed_over_with_a_warning(pool):
    solution = answer("The diagonals of square ABCD the have length 6. Find its area.", pool)
    assert (solution.exact, solution.warnings) == ("18", ("passed over “the” after “ABCD”",))


def test_a_missing_figure_is_mentioned(pool):
    solution = answer("In the diagram below, AB = 4. Find CD.", pool)
    assert solution.value is None
    assert any("figure, which is missing" in warning for warning in solution.warnings)


def test_reading_obeys_the_time_limit():
    with pytest.raises(hgrdsl.OutOfTimeError), Deadline(0).in_force():
        hgrdsl.read_problem({"problem_text": "A square has side 3. Find its area. " * 50})


def test_the_command_takes_a_text(hgrc):
    assert (
        json.loads(hgrc("solve", "--text", "2x + 1 = 7. Find x.", "--format", "json").stdout)[
            "value"
        ]
        == 3
    )


JUMBLE = r"AB ABC ABCD A x 3 = ( ) - . , ‹ › ∠ △ ⊙ ∥ ≅ \frac { } m of is are and find area circle median midpoint square similar its sum"


@given(st.lists(st.sampled_from(JUMBLE.split()), max_size=14))
def test_any_jumble_gives_a_target_or_a_cause(words):
    problem = hgrdsl.read_problem({"problem_text": " ".join(words)})
    assert problem.target is not None or problem.defect
