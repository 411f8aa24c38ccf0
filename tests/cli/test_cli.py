import json
import subprocess
import sys

import pytest
from helpers import ROOT

import hgrdsl

EXAMPLES = ROOT / "examples"
ALGEBRA = {"logic_forms": ["Equals(2x, 10)", "Find(x)"]}


def results(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_json_result_has_the_documented_fields(hgrc):
    result = hgrc("solve", "--format", "json", EXAMPLES / "chords.json")
    [found] = results(result)
    assert result.exit_code == 0
    assert found.pop("seconds") > 0
    assert found.pop("certificate")[-1]["polynomial"] == [["-5"], ["1", "x"]]
    assert len(found.pop("seal")) == 16
    assert found.pop("tried") > found.pop("applications") > 0
    assert found == {
        "id": "chords",
        "status": "solved",
        "target": "x",
        "value": 5.0,
        "exact": "5",
        "message": None,
        "assumptions": [],
        "cases": [],
        "warnings": [],
        "verification": None,
        "counterexample": None,
        "candidates": [],
        "configurations": [],
        "figure": None,
        "understood": None,
        "answer": None,
        "encoded": None,
        "further": [],
        "method": None,
        "estimate": None,
        "chains": [],
        "version": 2,
        "givens": ["AP = x", "CP = 5", "PB = x + 7", "PD = 12"],
        "steps": [
            {
                "theorem": "intersecting_chords",
                "title": "Intersecting chords",
                "relation": "the chords AB and CD cross at P",
                "conditions": [],
                "equations": ["AP * PB = CP * PD"],
                "substituted": ["x * (x + 7) = 5 * 12"],
                "solving": ["PB = AP + 7", "AP * (AP + 7) = 5 * 12", "AP^2 + 7 * AP = 60"],
                "cases": [],
                "yields": ["x = 5"],
                "binding": {"A": "A", "B": "B", "C": "C", "D": "D", "P": "P"},
                "folded": [],
                "chains": [],
            }
        ],
    }


def test_without_the_library_a_triangle_is_stuck(hgrc, tmp_path):
    path = tmp_path / "third.hgp"
    path.write_text("given { triangle(A,B,C); angle(A,B,C)=50; angle(B,C,A)=60 } find angle(C,A,B)")
    result = hgrc("solve", "--no-bundled", path)
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, "third: stuck")
    assert hgrc("solve", "--no-bundled", "--theorems", ROOT / "theorems", path).exit_code == 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_line_gets_its_own_result_and_the_batch_goes_on(hgrc, tmp_path, jobs):
    lines = [ALGEBRA | {"id": 7}, "{oops", "", [1], {"logic_forms": 3}, {"logicforms": []}, ALGEBRA]
    path = tmp_path / "batch.jsonl"
    path.write_text(
        "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    )
    result = hgrc("solve", "--no-bundled", "--format=json", "--jobs", jobs, path)
    found = results(result)
    assert result.exit_code == 1
    assert [line["id"] for line in found] == ["7", "2", "4", "5", "6", "7"]
    assert [line["status"] for line in found] == ["solved", *["invalid"] * 4, "solved"]
    assert found[1]["message"].startswith(f"{path}:2:2: not valid JSON")
    assert "`logic_forms` must be a list" in found[3]["message"]
    assert "did you mean `logic_forms`?" in found[4]["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.hgp", "# Größe\ngiven {\n\t2*x = 10\n}\nfind\u00a0x"),
        ("p.json", json.dumps(ALGEBRA, indent=1)),
        ("p.JSONL", json.dumps(ALGEBRA) + "\n"),
    ],
)
def test_files_as_windows_saves_them(hgrc, tmp_path, encoding, name, text):
    (tmp_path / name).write_text(text, encoding=encoding, newline="\r\n")
    assert "x = 5" in hgrc("solve", "--no-bundled", tmp_path / name).stdout


def test_a_broken_problem_is_invalid_and_located(hgrc, tmp_path):
    (tmp_path / "p.hgp").write_text("given { x = 1 }\nfind lenght(A, B)")
    [found] = results(hgrc("solve", "--no-bundled", "--format=json", tmp_path / "p.hgp"))
    assert found["status"] == "invalid"
    assert "p.hgp:2:6" in found["message"]
    with pytest.raises(hgrdsl.ProblemError, match="did you mean `length`"):
        hgrdsl.read_problem(tmp_path / "p.hgp")


def test_an_unreadable_file_or_wrong_usage_exits_with_2(hgrc, tmp_path):
    (tmp_path / "binary.hgp").write_bytes(bytes(range(256))[::-1])
    (tmp_path / "notes.txt").write_text("hello")
    for args in (
        ("solve", tmp_path / "missing.hgp"),
        ("solve", tmp_path / "binary.hgp"),
        ("solve", tmp_path / "notes.txt"),
        ("solve", tmp_path),
        ("solve", "--timeout", "0", EXAMPLES / "ladder.hgp"),
        ("solve", "--theorems", tmp_path / "missing", EXAMPLES / "ladder.hgp"),
        ("check", tmp_path),
        ("check",),
    ):
        result = hgrc(*args)
        assert (result.exit_code, result.stdout) == (2, ""), args
        assert "Error" in result.stderr


def test_broken_theorems_stop_solving(hgrc):
    broken = ROOT / "tests/compiler/broken" / "names.hgm"
    result = hgrc("solve", "--theorems", broken, EXAMPLES / "ladder.hgp")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did you mean `triangle`?" in result.stderr
    with pytest.raises(hgrdsl.TheoremError) as raised:
        hgrdsl.load_theorems(broken, bundled=False)
    assert len(raised.value.diagnostics) > 5


def test_the_runtime_imports_nothing_heavy():
    heavy = "{'lark', 'pynauty', 'click', 'sympy', 'networkx', 'numpy', 'flint'}"
    code = f"import sys, hgrdsl.runtime.search.solver; print(sorted({heavy} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_public_name_loads():
    assert all(getattr(hgrdsl, name).__name__ == name for name in hgrdsl.__all__)
