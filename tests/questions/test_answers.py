"""What becomes of a text's questions: their answers, proofs, scores and files."""

import json

import pytest

import hgrdsl

ENCODED = (
    "A right triangle has legs 5 and 12. The altitude to the hypotenuse is m/n, "
    "where m and n are relatively prime positive integers. Find m + n."
)
SEVERAL = "A rectangle is 6 cm long and 4 cm wide. Find its area and its perimeter."
OWN_WORDS = """
define thirds(M, A, B) "{M} lies a third of the way from {A} to {B}" {
  between(A, M, B)
  length(M, B) = 2 * length(A, M)
}

define half_area(A, B, C) = area(triangle(A, B, C)) / 2
"""


def read(text):
    return hgrdsl.read_problem({"problem_text": text})


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "A circle has radius 3 cm. Find its area, to the nearest tenth.",
            "28.3 square centimetres",
        ),
        (
            "A circle has radius 30 m. Find its circumference to 3 significant figures.",
            "188 metres",
        ),
        ("AB = 2.5. Find AB, to the nearest whole number.", "3"),
        ("AB = 6 and CD = 4. Find the ratio of AB to CD.", "3 : 2"),
        ("AB = 6. Find AB.", None),
    ],
)
def test_an_answer_is_worded_as_it_is_asked_for(text, answer, pool):
    solution = hgrdsl.solve(read(text), pool)
    assert (solution.status, solution.answer) == ("solved", answer)


def test_each_question_gets_a_result(pool):
    solution = hgrdsl.solve(read(SEVERAL), pool)
    assert [one.exact for one in (solution, *solution.further)] == ["24", "20"]


def test_an_encoded_answer_keeps_the_value_behind_it(pool):
    solution = hgrdsl.solve(read(ENCODED), pool)
    assert solution.value == 73
    assert (solution.encoded["exact"], solution.encoded["letters"]) == (
        "60/13",
        {"m": "60", "n": "13"},
    )


def test_radicands_are_taken_free_of_squares(pool):
    text = "AB = √10 + 2√3. AB can be written as √a + b√c. Find a + b + c."
    assert hgrdsl.solve(read(text), pool).value == 15


def test_a_value_that_is_not_of_the_form_gives_no_answer(pool):
    text = ENCODED.replace("5 and 12", "1 and 2")
    solution = hgrdsl.solve(read(text), pool)
    assert solution.value is None
    assert "could not be written as" in solution.message


@pytest.mark.parametrize(
    ("text", "tamper"),
    [
        (ENCODED, lambda proof: proof.update(value=74.0, exact="74")),
        (ENCODED, lambda proof: proof["encoded"].update(exact="61/12")),
        (SEVERAL, lambda proof: proof["further"][0].update(value=21.0, exact="21")),
        (SEVERAL, lambda proof: proof.update(answer="25 square centimetres")),
    ],
)
def test_all_that_is_made_of_a_value_is_replayed(text, tamper, pool):
    proof = json.loads(json.dumps(hgrdsl.solve(read(text), pool).to_dict()))
    hgrdsl.replay(read(text), proof, pool)
    tamper(proof)
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(read(text), proof, pool)


def test_a_solution_restates_all_that_was_read(hgrc):
    text = "ABCD is a square with AB = 3. PQ = 7. Find AC."
    (line,) = (one for one in hgrc("solve", "--text", text).stdout.splitlines() if "Read as" in one)
    assert "ABCD is a square" in line
    assert "PQ = 7" in line


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("P lies a third of the way from X to Y, and XY = 12. Find PY.", "8"),
        ("In triangle ABC, ∠B = 90°, AB = 3 and BC = 4. Find the half area of triangle ABC.", "3"),
    ],
)
def test_an_authors_definition_is_read_by_its_words(text, exact, hgrc, tmp_path):
    (own := tmp_path / "own.hgm").write_text(OWN_WORDS)
    result = hgrc("solve", "--text", text, "--theorems", own, "--format", "json")
    assert json.loads(result.stdout)["exact"] == exact


@pytest.mark.parametrize("name", ["read.hgp", "read.json"])
def test_a_reading_is_written_to_be_edited(name, hgrc, tmp_path):
    path, text = tmp_path / name, "A triangle has sides 9, 10 and 17. Find its shortest altitude."
    assert hgrc("parse", "--text", text, "--output", path).exit_code == 0
    written = path.read_text("utf-8").replace("= 17", "= 18")
    assert json.loads(hgrc("solve", path, "--format", "json").stdout)["exact"] == "72/17"
    path.write_text(written, "utf-8")
    assert json.loads(hgrc("solve", path, "--format", "json").stdout)["value"] < 72 / 17


def test_a_file_with_answers_is_scored(hgrc, tmp_path):
    lines = [
        {"problem_text": "A square has side 3. Find its area.", "answer": 9},
        {
            "problem_text": "A circle has radius 1. Find its area, to the nearest tenth.",
            "answer": 3.1,
        },
        {"problem_text": "A circle has radius 1. Find its area.", "answer": 3.1},
        {"problem_text": "A cube has edge 3. Find its volume.", "answer": 27},
        {"problem_text": "AB = 4. Find AB.", "answer": None},
        {"problem_text": "AB = 4. Find CD.", "answer": None},
        {"problem_text": "ABCD is a square. Prove that AB = CD.", "answer": "proved"},
        {"problem_text": "AB = 13. Find AB to the nearest ten.", "answer": 10},
    ]
    path, scored = tmp_path / "keyed.jsonl", tmp_path / "scored.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    hgrc("eval", path, "--output", scored)
    results = list(map(json.loads, scored.read_text("utf-8").splitlines()))
    assert [one["strict"] for one in results] == [True, True, False, False, False, True, True, True]
    assert [one["wrong"] for one in results] == [
        False,
        False,
        True,
        False,
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize("line", ['{"problem_text": "Find x."}', '{"answer": "four"}'])
def test_a_line_with_no_usable_answer_is_named(line, hgrc, tmp_path):
    (path := tmp_path / "keyed.jsonl").write_text(line)
    result = hgrc("eval", path)
    assert result.exit_code == 2
    assert "keyed.jsonl:1" in result.stderr
    assert "`answer`" in result.stderr
