"""Output that cannot be written."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

FULL = Path("/dev/full")
LADDER = ROOT / "examples" / "ladder.hgp"
INITIALIZE = '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
pytestmark = pytest.mark.skipif(not FULL.exists(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def _small_inputs(hgrc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hgrc("new", "mine")
    Path("untidy.hgp").write_text("find   1")
    (folder := Path("split", "1")).mkdir(parents=True)
    (folder / "logic_form.json").write_text(
        json.dumps({"logic_forms": ["Equals(x, 1)", "Find(x)"]})
    )
    (folder / "data.json").write_text(json.dumps({"choices": ["1", "2"], "answer": "A"}))


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["solve", LADDER],
        ["solve", LADDER, LADDER, "--format=html", "--jobs=2"],
        ["replay", LADDER, ROOT / "tests" / "saved" / "trapezoid.proof-1.json"],
        ["check", "mine.hgm", "--no-search"],
        ["eval", "split"],
        ["show", "pythagoras"],
        ["why", "pythagoras", LADDER],
        ["lsp"],
        ["build"],
        ["new", "other"],
        ["fmt", "untidy.hgp"],
        ["doc", "mine.hgm"],
        ["parse", "--text", "Find x."],
    ],
    ids=lambda arguments: arguments[0],
)
def test_on_standard_output(arguments):
    with FULL.open("w") as full:
        command = [sys.executable, "-m", "hgrdsl", *arguments]
        request = f"Content-Length: {len(INITIALIZE)}\r\n\r\n{INITIALIZE}"
        run = subprocess.run(command, input=request, stdout=full, stderr=subprocess.PIPE, text=True)
    assert run.returncode == 2
    assert run.stderr.endswith(
        "Error: standard output: cannot be written: No space left on device\n"
    )
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize(
    "arguments",
    [["eval", "split"], ["build"], ["doc", "mine.hgm"], ["parse", "--text=Find x.", "--force"]],
)
def test_in_an_output_file(arguments, hgrc):
    Path("full.json").symlink_to(FULL)
    result = hgrc(*arguments, "--output", "full.json")
    assert result.exit_code == 2
    assert result.stderr.endswith("Error: full.json: cannot be written: No space left on device\n")
