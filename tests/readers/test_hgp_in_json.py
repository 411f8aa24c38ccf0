"""A JSON problem that carries the text of a `.hgp` file."""

import json

import pytest

import hgrdsl
from hgrdsl.runtime.errors import ProblemError

TEXT = "given { triangle(A, B, C); angle(A, B, C) = 50; angle(B, C, A) = 60 }\nfind angle(C, A, B)"


def test_each_line_of_a_batch_may_carry_its_own(hgrc, tmp_path):
    problems = [{"id": "a", "hgp": TEXT}, {"hgp": "given {"}, {"hgp": TEXT.replace("60", "70")}]
    (file := tmp_path / "batch.jsonl").write_text("\n".join(map(json.dumps, problems)))
    lines = list(map(json.loads, hgrc("solve", file, "--format=json").stdout.splitlines()))
    assert [(line["id"], line["value"]) for line in lines] == [("a", 70), ("2", None), ("3", 60)]
    assert "batch.jsonl:2: hgp:1:" in lines[1]["message"]


def test_the_english_beside_it_is_not_read(pool):
    problem = hgrdsl.read_problem({"hgp": TEXT, "problem_text": "Find AB."})
    assert hgrdsl.solve(problem, pool).value == 70


def test_logic_forms_beside_it_are_read_as_before(pool):
    problem = hgrdsl.read_problem({"hgp": TEXT, "logic_forms": ["Equals(x, 2)", "Find(x)"]})
    assert hgrdsl.solve(problem, pool).value == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"hgp": ["find x"]}, "`hgp` must be a string, and is a list"),
        ({"hgp": TEXT.replace("find", "fnid")}, "hgp:2:1"),
        ({"HGP": TEXT}, "did you mean `hgp`"),
    ],
)
def test_an_error_names_its_place(data, cause):
    with pytest.raises(ProblemError, match=cause):
        hgrdsl.read_problem(data)
