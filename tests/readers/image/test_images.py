import io
import json
import math

import drawings
import numpy as np
import pytest
import torch
from helpers import ROOT
from PIL import Image, ImageOps

import hgrdsl
from hgrdsl.readers.image import attachment, transcript
from hgrdsl.vision.training import detector
from hgrdsl.vision.training.__main__ import main as train

TRIANGLE = ROOT / "examples/triangle.png"


def solved(image, text, pool):
    return hgrdsl.solve(hgrdsl.read_problem({"image": image, "problem_text": text}), pool)


def saved(image, form="PNG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("draw", "text", "value"),
    [
        (drawings.right_triangle, "Find the area of △ABC.", 24),
        (drawings.isosceles, "Find x.", 20),
        (drawings.angles_pointed_out, "Find x.", 70),
        (drawings.inscribed_angle, r"Find m \angle P Q R.", 50),
        (drawings.fraction_and_root, "Find x.", 4),
        (drawings.shaded_disc, "Find the area of the shaded region.", 25 * math.pi - 24),
    ],
)
def test_a_printed_problem_is_solved(draw, text, value, pool):
    assert solved(draw(), text, pool).value == pytest.approx(value)


def transparent(image):
    layer = Image.new("RGBA", image.size, "black")
    layer.putalpha(ImageOps.invert(image.convert("L")))
    return saved(layer)


def screenshot(image):
    screen = Image.new("RGB", (2400, 1500), "white")
    screen.paste(image.resize((1000, 800)), (1200, 100))
    return saved(screen)


def photographed_sideways(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.rotate(90, expand=True), "JPEG", exif=exif)


@pytest.mark.parametrize(
    "resave",
    [
        lambda image: saved(image, "JPEG", quality=40),
        lambda image: saved(image.convert("L")),
        lambda image: saved(image.convert("P")),
        lambda image: saved(image.convert("CMYK"), "JPEG"),
        lambda image: saved(Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257)),
        lambda image: saved(image.resize((220, 176), Image.LANCZOS)),
        lambda image: saved(ImageOps.invert(image)),
        transparent,
        screenshot,
        photographed_sideways,
    ],
)
def test_an_image_as_people_have_it_gives_the_same_answer(resave, pool):
    assert solved(resave(Image.open(TRIANGLE).convert("RGB")), "Find x.", pool).value == 10


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(Image.new("RGB", (300, 300), "white")), "is blank"),
        (lambda: saved(Image.new("RGBA", (300, 300))), "is blank"),
        (lambda: TRIANGLE.read_bytes()[:900], "damaged"),
        (lambda: b"not an image", "damaged"),
        (lambda: saved(Image.new("1", (7000, 7000))), "limit of 40,000,000 pixels"),
        (lambda: saved(Image.new("L", (3000, 2))), "under 32 pixels"),
        (lambda: drawings.drawn([], [("Only words", (0, 0))]), "no line or circle"),
    ],
)
def test_a_bad_image_is_refused_with_its_cause(make, cause, hgrc, tmp_path):
    (tmp_path / "f.png").write_bytes(make())
    result = hgrc("solve", "--image", tmp_path / "f.png", "--text", "Find x.")
    assert result.exit_code == 1
    assert "f.png" in result.stdout
    assert cause in result.stdout


def test_what_parse_writes_can_be_edited_and_solved(hgrc, tmp_path):
    path = tmp_path / "out" / "p.json"
    arguments = "parse", "--image", TRIANGLE, "--text", "Find x.", "-o", path
    assert hgrc(*arguments).exit_code == 0
    assert Image.open(path.with_suffix(".overlay.png")).width > 400
    assert sorted(json.loads(path.read_text())["point_positions"]) == ["A", "B", "C"]
    path.write_text(path.read_text().replace(", 8)", ", 2.5)"))
    assert hgrc(*arguments).exit_code == 2
    assert json.loads(hgrc("solve", path, "--format", "json").stdout)["value"] == 6.5
    assert "data:image/png;base64,iVBOR" in hgrc("solve", path, "--format", "html").stdout


def test_a_question_that_parse_left_out_stays_out(hgrc, tmp_path):
    image, path, text = tmp_path / "f.png", tmp_path / "p.json", "Find the area of the figure."
    image.write_bytes(drawings.triangle_on_a_semicircle())
    assert "part of a circle" in hgrc("parse", "--image", image, "--text", text, "-o", path).stderr
    assert json.loads(hgrc("solve", path, "--format", "json").stdout)["status"] == "invalid"
    assert text in path.read_text()


def test_a_page_takes_in_no_file_but_an_image(hgrc, tmp_path):
    (tmp_path / "notes.txt").write_text("private")
    (tmp_path / "p.json").write_text(
        json.dumps({"logic_forms": ["Equals(x, 1)", "Find(x)"], "image": "notes.txt"})
    )
    page = hgrc("solve", tmp_path / "p.json", "--format", "html").stdout
    assert "x = 1" in page
    assert "<img" not in page


@pytest.mark.parametrize(
    ("confidence", "value", "warning"),
    [(0.6, 10, "doubtful"), (0.2, None, "could not use the label")],
)
def test_a_doubtful_reading_is_a_warning_and_a_worse_one_is_left_out(
    confidence, value, warning, pool, monkeypatch
):
    assert transcript.UNUSABLE < 0.6 < transcript.DOUBTFUL
    monkeypatch.setattr(attachment.Attached, "confidence", confidence)
    solution = solved(TRIANGLE, "Find x.", pool)
    assert solution.value == value
    assert any(warning in text for text in solution.warnings)


@pytest.fixture
def splits(tmp_path):
    """The annotations have a wrong length, so only what is read from the image scores."""
    forms = {
        "text_logic_form": ["Find(x)"],
        "diagram_logic_form": [
            "Equals(LengthOf(Line(B, C)), x)",
            "Equals(LengthOf(Line(A, B)), 8)",
            "Equals(LengthOf(Line(A, C)), 15)",
            "Perpendicular(Line(A, B), Line(A, C))",
        ],
        "line_instances": ["AB", "BC", "CA"],
        "point_positions": {"A": [0, 194], "B": [258, 194], "C": [0, 0]},
    }
    for folder, image in (
        ("train/0", drawings.isosceles()),
        ("val/1", drawings.isosceles()),
        ("val/2", TRIANGLE.read_bytes()),
    ):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "img_diagram.png").write_bytes(image)
        (tmp_path / folder / "logic_form.json").write_text(json.dumps(forms))
        (tmp_path / folder / "data.json").write_text(
            json.dumps({"problem_text": "Find x.", "choices": ["10", "12"], "answer": "A"})
        )
    return tmp_path


@pytest.mark.parametrize(("parse", "strict"), [("text", 0), ("diagram", 100), ("both", 100)])
def test_eval_reads_what_it_is_told_to_and_can_leave_out_seen_images(parse, strict, splits, hgrc):
    result = hgrc(
        "eval",
        splits / "val",
        "--parse",
        parse,
        "--unseen-in",
        splits / "train",
        "--format",
        "json",
    )
    assert {key: json.loads(result.stdout)[key] for key in ("problems", "strict")} == {
        "problems": 1,
        "strict": strict,
    }


def test_training_the_detector_can_be_taken_up_again(splits, monkeypatch):
    torch.set_num_threads(1)
    monkeypatch.setattr(detector, "_SAVE_EVERY", 1)
    (splits / "2.xml").write_text("<annotation/>")

    def run(name, say=print):
        return detector.train_detector(splits / "val", splits, 2, 0, splits / name, say)

    def interrupt(report):
        if report.startswith("step 1"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run("broken", interrupt)
    assert run("broken") == run("whole")
    monkeypatch.setattr(
        "hgrdsl.vision.training.judge.sight",
        lambda pixels, _: hgrdsl.readers.image.detection.sight(pixels),
    )
    train(
        [str(splits / "val"), str(splits), str(splits / "out"), "--steps", "1"],
        standalone_mode=False,
    )
    assert sorted(path.name for path in (splits / "out").glob("*.onnx")) == [
        "detector.onnx",
        "judge.onnx",
    ]
