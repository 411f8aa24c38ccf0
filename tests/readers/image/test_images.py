import io
import json
import math

import drawings
import numpy as np
import pytest
from helpers import ROOT
from PIL import Image, ImageFilter, ImageOps

import hgrdsl
from hgrdsl.readers.image import transcript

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
        (drawings.triangle_on_a_semicircle, "Find the area of the figure.", 24 + 8 * math.pi),
        (drawings.window, "Find the area of the figure.", 24 + 4.5 * math.pi),
        (drawings.window, "Find the perimeter of the figure.", 14 + 3 * math.pi),
        (
            drawings.square_less_a_quarter_disc,
            "ABCD is a square and AB = 4. Find the area of the shaded region.",
            16 - 4 * math.pi,
        ),
        (drawings.stair, "Find the area of the figure.", 46),
        (drawings.height_outside, "Find the area of the triangle.", 28),
        (drawings.reflex_angle, "Find m∠ABC.", 110),
        (drawings.dimensioned, "Find x.", 15),
        (drawings.lettered_lines, "Line a is parallel to line b, and ∠1 = 60°. Find ∠2.", 120),
        (drawings.primed, "△ABC ∼ △A'B'C'. Find A'C'.", 4.5),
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
        lambda image: saved(Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 16)),
        lambda image: saved(
            Image.fromarray(np.asarray(image.convert("L"), np.float32) / 255), "TIFF"
        ),
        lambda image: saved(image.convert("F"), "TIFF"),
        lambda image: saved(image.rotate(7, Image.BICUBIC, expand=True, fillcolor="white")),
        lambda image: saved(image.resize((190, 152)).filter(ImageFilter.GaussianBlur(0.5)), "JPEG"),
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


@pytest.mark.parametrize(
    ("draw", "lines", "value"),
    [
        (
            drawings.right_triangle,
            ["7. The figure shows a right triangle.", "Find the value of x."],
            10,
        ),
        (
            drawings.inscribed_angle,
            ["Find the measure of angle PQR.", "A. 40    B. 50    C. 80    D. 100"],
            50,
        ),
        (lambda: None, ["A square has a perimeter of 20.", "What is its area?"], 25),
    ],
)
def test_the_question_is_read_from_a_screenshot(draw, lines, value, hgrc, tmp_path):
    image, path = tmp_path / "f.png", tmp_path / "p.json"
    image.write_bytes(drawings.with_question(draw(), *lines))
    result = json.loads(hgrc("solve", "--image", image, "--format", "json").stdout)
    assert result["value"] == value
    assert "the question is read as" in result["warnings"][0]
    assert hgrc("parse", "--image", image, "-o", path).exit_code == 0
    assert json.loads(hgrc("solve", path, "--format", "json").stdout)["value"] == value


def test_a_given_text_replaces_the_question_of_a_screenshot(pool):
    image = drawings.with_question(drawings.right_triangle(), "Find the value of x in the figure.")
    assert solved(image, "Find the area of △ABC.", pool).value == 24


def test_a_diagram_with_no_question_is_invalid(hgrc):
    result = json.loads(hgrc("solve", "--image", TRIANGLE, "--format", "json").stdout)
    assert result["status"] == "invalid"


@pytest.mark.parametrize(
    ("draw", "text", "value", "label"),
    [
        (drawings.right_triangle, "AC = 15. Find x.", 17, "6"),
        (drawings.inscribed_angle, "Arc PR measures 98°. Find m∠PQR.", 49, "100°"),
    ],
)
def test_the_text_wins_over_a_label(draw, text, value, label, pool):
    solution = solved(draw(), text, pool)
    assert solution.value == value
    assert f"left out the label `{label}`: it contradicts the text" in solution.warnings


def test_the_text_names_a_point_that_has_no_label(pool):
    image = drawings.drawn(
        [[(0, 0), (4, 0), (0, 3), (0, 0)]],
        [("A", (-0.3, -0.25)), ("B", (4.3, -0.2)), ("8", (2, -0.35)), ("6", (-0.35, 1.5))],
    )
    solution = solved(image, "In triangle ABC, ∠A = 90°. Find BC.", pool)
    assert solution.value == 10
    assert any("no label says C" in warning for warning in solution.warnings)


def test_a_proof_from_the_first_reading_of_an_image_replays(pool):
    image, proof = (ROOT / "tests/saved" / name for name in ("disc.png", "disc.proof-1.json"))
    text, saved = "Find the area of the shaded region.", json.loads(proof.read_text("utf-8"))
    problem = hgrdsl.read_problem({"image": image, "problem_text": text})
    hgrdsl.replay(problem, saved, pool)
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(problem, saved | {"value": 50.0}, pool)


def test_a_page_takes_in_no_file_but_an_image(hgrc, tmp_path):
    (tmp_path / "notes.txt").write_text("private")
    (tmp_path / "p.json").write_text(
        json.dumps({"logic_forms": ["Equals(x, 1)", "Find(x)"], "image": "notes.txt"})
    )
    page = hgrc("solve", tmp_path / "p.json", "--format", "html").stdout
    assert "x = 1" in page
    assert "<img" not in page


def test_a_doubtful_reading_is_assumed_and_said_so(pool, monkeypatch):
    monkeypatch.setattr(transcript, "DOUBTFUL", 1.1)
    solution = solved(TRIANGLE, "Find x.", pool)
    assert solution.value == 10
    assert any("doubtful" in warning for warning in solution.warnings)
    assert any("8" in assumption for assumption in solution.assumptions)


def test_doubtful_labels_that_clash_are_not_inconsistent(pool, monkeypatch):
    image = drawings.drawn(
        [[(0, 0), (4, 0), (0, 3), (0, 0)]],
        [("$x$", (2, -0.35)), ("7", (-0.35, 1.5)), ("6", (2.25, 1.8))],
        squares=[[(0.3, 0), (0.3, 0.3), (0, 0.3)]],
    )
    assert solved(image, "Find x.", pool).status == "inconsistent"
    monkeypatch.setattr(transcript, "DOUBTFUL", 1.1)
    solution = solved(image, "Find x.", pool)
    assert solution.status != "inconsistent"
    assert solution.value is None


def test_a_worse_reading_is_left_out(pool, monkeypatch):
    monkeypatch.setattr(transcript, "UNUSABLE", 1.1)
    solution = solved(TRIANGLE, "Find x.", pool)
    assert solution.value is None
    assert any("could not use the label" in warning for warning in solution.warnings)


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
