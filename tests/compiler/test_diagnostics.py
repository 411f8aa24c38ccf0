"""Each file in broken/ has its exact diagnostics beside it. `--bless` rewrites them."""

import json

import pytest
from helpers import ROOT

BROKEN = ROOT / "tests/compiler/broken"


@pytest.mark.parametrize("name", sorted(path.name for path in BROKEN.glob("*.hgm")))
def test_diagnostics(name, hgrc, monkeypatch, request):
    monkeypatch.chdir(BROKEN)
    result = hgrc("check", "--no-bundled", name)
    expected = (BROKEN / name).with_suffix(".txt")
    if request.config.getoption("--bless"):
        expected.write_text(result.stdout, encoding="utf-8")
    assert result.stdout == expected.read_text(encoding="utf-8")
    assert result.exit_code == 1


def test_json_has_a_line_for_each_diagnostic(hgrc, tmp_path):
    path = tmp_path / "slip.hgm"
    path.write_text("theorem t {\n  pattern { trangle(A, B, C) }\n  expansion { segment(A, B) }\n}")
    lines = [json.loads(line) for line in hgrc("check", "--format=json", path).stdout.splitlines()]
    assert [line["severity"] for line in lines] == ["warning", "warning", "error"]
    assert lines[-1] == {
        "file": str(path),
        "line": 2,
        "column": 13,
        "severity": "error",
        "code": "unknown-name",
        "message": "there is no relation `trangle`; did you mean `triangle`?",
    }


def test_the_bundled_library_is_clean(hgrc):
    result = hgrc("check", "--no-search", ROOT / "theorems")
    assert result.stdout.endswith("0 errors, 0 warnings\n"), result.stdout
    assert result.exit_code == 0
