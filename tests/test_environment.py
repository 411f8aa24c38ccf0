"""What hgrdsl asks of the machine and of the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

_IMPORT_WITH_A_STAND_IN = """
import sys
sys.path.insert(0, sys.argv[1])
import hgrdsl.readers.image
"""


def test_telemetry_is_off_before_onnxruntime_is_imported(tmp_path):
    (tmp_path / "onnxruntime.py").write_text(
        "import os; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", _IMPORT_WITH_A_STAND_IN, tmp_path]
    assert subprocess.check_output(command, env=environment, text=True) == "1\n"


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_scripts_survive_autocrlf(tmp_path):
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    shutil.copy(ROOT / "scripts" / "setup", tmp_path)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
    for arguments in ("init", "add .", "checkout-index --all --prefix=out/"):
        command = ["git", "-c", "core.autocrlf=true", *arguments.split()]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    assert b"\r" not in (tmp_path / "out" / "setup").read_bytes()
