"""Training at the smallest size, on figures of our own."""

import json
import shutil
from pathlib import Path
from random import Random

import drawings
import matplotlib
import numpy as np
import pytest
import torch

from hgrdsl.readers.image.detection import SHIPPED, network
from hgrdsl.vision.training import perception
from hgrdsl.vision.training.__main__ import main as train
from hgrdsl.vision.training.harvest import from_formalgeo
from hgrdsl.vision.training.storage import kept
from hgrdsl.vision.training.synthetic import rendered
from hgrdsl.vision.training.typesetting import typefaces_in

FONTS = Path(matplotlib.get_data_path()) / "fonts/ttf"
NETWORKS = ["detector.onnx", "judge.onnx", "recogniser.onnx"]


@pytest.fixture(scope="module")
def faces():
    return [face for face in typefaces_in(FONTS) if face[0].name.startswith("DejaVu")]


@pytest.fixture
def formalgeo(tmp_path):
    problem = {
        "problem_text_en": "AB=8, AC=6, ∠CAB=90°. Find BC.",
        "construction_cdl": ["Shape(AB,BC,CA)"],
        "text_cdl": [
            "Equal(LengthOfLine(AB),8)",
            "Equal(LengthOfLine(AC),6)",
            "PerpendicularBetweenLine(CA,BA)",
        ],
        "goal_cdl": "Value(LengthOfLine(BC))",
    }
    for folder in ("problems", "diagrams"):
        (tmp_path / "formalgeo" / folder).mkdir(parents=True)
    (tmp_path / "formalgeo/problems/1.json").write_text(json.dumps(problem))
    (tmp_path / "formalgeo/diagrams/1.png").write_bytes(drawings.right_triangle())
    return tmp_path / "formalgeo"


def test_formal_statements_label_the_print_that_bears_them_out(formalgeo):
    [example] = from_formalgeo(formalgeo, SHIPPED)
    assert {writing.text: writing.kind for writing in example.writings if writing.kind} == {
        **dict.fromkeys("ABC", "point"),
        **dict.fromkeys("68", "segment"),
    }


def test_a_stored_example_comes_back(faces, tmp_path):
    made = rendered(Random(0), [], faces)
    [restored] = kept(tmp_path / "e.jsonl", lambda: [made])
    assert [w.text for w in restored.writings] == [w.text for w in made.writings] != []
    assert np.abs(restored.pixels.astype(int) - made.pixels).mean() < 3


def test_a_round_can_be_taken_up_again(faces, tmp_path, monkeypatch):
    torch.set_num_threads(1)
    for name, value in {"_SAVE_EVERY": 1, "RENDERED": 2, "STRIPS": 4}.items():
        monkeypatch.setattr(perception, name, value)

    def run(name, say=print):
        perception.train_perception(perception.Batches([], [], faces, "0"), 2, tmp_path / name, say)
        return [path.read_bytes() for path in sorted((tmp_path / name).glob("*.onnx"))]

    def interrupt(report):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run("broken", interrupt)
    assert run("broken") == run("whole") != []


def test_the_command_skips_the_stages_that_are_done(faces, formalgeo, tmp_path):
    output = tmp_path / "out"
    for folder in ("first", "second"):
        shutil.copytree(SHIPPED, output / folder, ignore=shutil.ignore_patterns("*.py*"))
    kept(output / "geometry3k.jsonl", lambda: [rendered(Random(1), [], faces)])
    train([*map(str, ("none", "none", formalgeo, FONTS, output))], standalone_mode=False)
    assert sorted(path.name for path in output.glob("*.onnx")) == NETWORKS
    trained, shipped = (network(folder / "judge.onnx") for folder in (output, SHIPPED))
    assert trained.get_inputs()[0].shape == shipped.get_inputs()[0].shape
