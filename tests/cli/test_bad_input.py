"""Input past the limits, of the wrong kind, or as people really type it."""

import json

import pytest
from helpers import library_of, solve_text

CLEAN = "given { rhombus(A, B, C, D); length(A, B) = 2*x^2 - 1; length(B, C) = sqrt(49) and x > 0 }\nfind x * pi\n"


def outcome(hgrc, path):
    [result] = map(json.loads, hgrc("solve", path, "--format", "json").stdout.splitlines())
    return result


def forms(*texts, **keys):
    return json.dumps({"logic_forms": [*texts, "Find(x)"], **keys})


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(" ", "\t").strip().encode(),
        CLEAN.replace(" ", "\xa0").replace("-", "−").replace("*", "×").encode(),
        CLEAN.replace("^2", "²").replace("pi", "π").replace("sqrt(49)", "√49").encode(),
        CLEAN.replace("A", "A′").replace("B", "A’’").replace("C", "A1").encode(),
        CLEAN.title().encode(),
        CLEAN.upper().encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(data, hgrc, tmp_path):
    (tmp_path / "p.hgp").write_bytes(data)
    assert outcome(hgrc, tmp_path / "p.hgp")["exact"] == "2*pi"


def test_theorems_may_be_typed_in_another_case():
    pool = library_of(
        """DEFINE Flat(p) { Polygon(p) }
        Theorem Rim “Rim” { Pattern { flat(p) } Equations { Perimeter(p) = Sum(Length(A, B) For A, B In p) } }"""
    ).pool
    assert (
        solve_text(
            "given { FLAT(triangle(P, Q, R)); length(P, Q) = length(Q, R) = length(R, P) = 2 } find perimeter(triangle(P, Q, R))",
            pool,
        ).value
        == 6
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("p.hgp", "find " + "(" * 5000 + "-" * 5000 + "x" + ")" * 5000, "nest at most 100"),
        ("p.hgp", "given { x = 9^9^9^9 } find x", "too large"),
        ("p.hgp", "given { x^1000 = 2 } find x", "up to 12"),
        ("p.hgp", "given { y = (((a + b + c + d)^12)^12)^12 } find y", "too large"),
        ("p.hgp", "given { y = ((((((x^12)^12)^12)^12)^12)^12)^12 } find y", "degree"),
        ("p.hgp", f"given {{ x = {'9' * 5000} }} find x", "40 digits"),
        ("p.hgp", "given { x = 1 / (2 - 2) } find x", "division by zero"),
        ("p.hgp", "given { x = 2 } find 1 / (x - 2)", "division by zero"),
        ("p.hgp", "given { x(180) = 1 } find y(P)", "does not fit `x(point)`"),
        ("p.hgp", "given { a = 1 / y() } find a", "does not fit `y(point)`"),
        (
            "p.hgp",
            f"given {{ polygon({', '.join(f'P{i}' for i in range(301))}) }} find x",
            "limit of 300",
        ),
        ("p.hgp", f"given {{ {' = '.join(f'x{i}' for i in range(3000))} }} find x", "at most 30"),
        ("p.json", forms(*(f"Equals(x, {i})" for i in range(5001))), "limit of 5000"),
        ("p.json", forms(point_positions={f"P{i}": [i, 0] for i in range(301)}), "limit of 300"),
        ("p.json", '{"logic_forms": {"a": 1}}', "must be a list"),
        ("p.json", "[" * 100_000, "nests too deep"),
        ("p.jsonl", forms(problem_text="a" * 5_000_000), "limit of 4 MiB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_limit_or_the_cause(name, text, cause, hgrc, tmp_path):
    (tmp_path / name).write_text(text)
    result = outcome(hgrc, tmp_path / name)
    assert result["status"] == "invalid"
    assert cause in result["message"]


@pytest.mark.parametrize("name", ["p.hgp", "p.json"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [(bytes(range(256)), "not a text file"), (b" " * 5_000_000, "limit of 4 MiB")],
    ids=["binary", "huge"],
)
def test_a_binary_or_huge_file_is_unreadable(name, data, cause, hgrc, tmp_path):
    (tmp_path / name).write_bytes(data)
    result = hgrc("solve", tmp_path / name)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    "given",
    ["trapezoid(A, B, C, C)", "isosceles_trapezoid(A, B, C, A)", "ag_on_aline(A, B, B, D, E, F)"],
)
def test_a_definition_that_a_repeated_point_collapses_gives_no_answer(given, pool):
    figure = "A = (0, 0); B = (8, 0); C = (6, 3); D = (1, 3); E = (4, 7); F = (9, 9)"
    text = f"given {{ {given}; angle(A, B, C) = 55 }} figure {{ {figure} }} find angle(B, C, D)"
    assert solve_text(text, pool).status == "stuck"
