import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hgrdsl
from hgrdsl.readers.english import read_english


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
    "text",
    [
        "AB = 4. Find the square of AB.",
        "AB = 4 percent of CD. Find AB.",
        "AB is not 4. Find AB.",
        "It is false that AB = 4. Find AB.",
        "AB = 4 or AB = 5. Find AB.",
        "AB = 4. Find AB squared.",
        "AB = 2 ft and BC = 6 inches. B is on AC. Find AC.",
    ],
)
def test_words_that_may_change_the_sense_are_reported_and_give_no_answer(text, pool):
    solution = answer(text, pool)
    assert solution.value is None
    assert solution.warnings


def test_unused_words_are_quoted_and_slips_are_mended():
    reading = read_english("A ladder leans on a wall. AB = 4. Fnd AB.")
    assert reading.forms == ["Equals(Line(A, B), 4)", "Find(Line(A, B))"]
    assert reading.warnings == [
        "read `fnd` as `find`",
        "could not use these words: ladder leans on wall",
    ]


def test_the_command_takes_a_text(hgrc):
    assert (
        json.loads(hgrc("solve", "--text", "2x + 1 = 7. Find x.", "--format", "json").stdout)[
            "value"
        ]
        == 3
    )


WORDS = [
    *"AB,ABC,ABCD,A,x,3,=,(,),-,.,‹,›,∠,△,⊙,∥,≅,\\frac,{,},m,of,is,are,and,find,area,circle,median,midpoint,square,similar,its,sum".split(
        ","
    ),
    ",",
]


@given(st.lists(st.sampled_from(WORDS), max_size=14))
def test_any_jumble_gives_forms_or_warnings(words):
    problem = hgrdsl.read_problem({"problem_text": " ".join(words)})
    assert problem.target is not None or problem.defect
