"""`hgrc` as release 0.1.0 documented it. A script that used it must keep working."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest
import torch

import hgrdsl

FILES = Path(__file__).parent / "files"
OWN_POOL = FILES / "own.pool.json"
OWN = ("--no-bundled", "--theorems", FILES / "theorems")
DRILLS = FILES / "own/drills.jsonl"
RIGHT = "given { triangle(P, Q, R); angle(P, R, Q) = 90; length(P, R) = 8; length(Q, R) = 15 }\nfind length(P, Q)\n"
SUM = """theorem mine "Mine" {
  pattern   { triangle(A, B, C) }
  equations { angle(A, B, C) + angle(B, C, A) + angle(C, A, B) = 180 }
  relation  "{A}{B}{C} is a triangle"

  example {
    given { triangle(P, Q, R); angle(P, Q, R) = 50; angle(Q, R, P) = 60 }
    find angle(R, P, Q) = 70
  }
}
"""
FALSE = SUM.replace("= 180", "= 190").replace("= 70", "= 80")
# Only the drawing says that M lies on AB.
DRAWN = {
    "logic_forms": ["Equals(MeasureOf(Angle(A, M, C)), 123)", "Find(MeasureOf(Angle(C, M, B)))"],
    "line_instances": ["AB", "AM", "MB", "MC"],
    "point_positions": {"A": [0, 100], "M": [100, 100], "B": [200, 100], "C": [154, 16]},
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    torch.set_num_threads(1)  # more are far slower on a busy machine
    monkeypatch.chdir(tmp_path)
    write("right.hgp", RIGHT)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return path


def read(name):
    return Path(name).read_text("utf-8")


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def as_json(hgrc):
    def run(command, *args, status=0):
        result = hgrc(command, "--format", "json", *args)
        assert result.exit_code == status, result.output
        return lines(result.stdout)

    return run


@pytest.fixture
def split():
    """Four problems with the answer 10: two keyed so, one keyed otherwise, and one with no givens."""
    forms = ["Perpendicular(Line(A, C), Line(A, B))", "Equals(LengthOf(Line(A, B)), 8)"]
    forms += ["Equals(LengthOf(Line(A, C)), 6)", "Equals(LengthOf(Line(B, C)), x)"]
    for name, key, given in [
        ("1", "B", forms),
        ("2", "B", forms),
        ("3", "C", forms),
        ("4", "B", []),
    ]:
        write(
            f"val/{name}/logic_form.json",
            {
                "diagram_logic_form": given,
                "dissolved_text_logic_form": ["Find(x)"],
                "line_instances": ["AB", "BC", "CA"],
                "point_positions": {"A": [0, 60], "B": [80, 60], "C": [0, 0]},
            },
        )
        question = {"problem_text": "Find x.", "choices": ["7", "10", "14", "48"], "answer": key}
        kinds = {"problem_type_goal": ["Length"], "problem_type_graph": ["Triangle"]}
        write(f"val/{name}/data.json", question | kinds)
        shutil.copy(FILES / "triangle.png", f"val/{name}/img_diagram.png")
    return Path("val")


def test_help_and_version(hgrc):
    assert hgrdsl.__version__ in hgrc("--version").stdout
    assert hgrc("--help").exit_code == 0


def test_solve_result(as_json):
    [result] = as_json("solve", "right.hgp")
    expected = {"id": "right", "target": "PQ", "status": "solved", "value": 17, "exact": "17"}
    expected |= {
        "message": None,
        "verification": None,
        "assumptions": [],
        "cases": [],
        "warnings": [],
    }
    assert {name: result[name] for name in expected} == expected
    assert set(result["givens"]) == {"PR = 8", "QR = 15", "∠PRQ = 90"}
    assert isinstance(result["version"], int)
    assert 1 <= result["applications"] <= result["tried"]
    assert result["seconds"] >= 0
    [step] = result["steps"]
    expected = {
        "theorem": "pythagoras",
        "title": "Pythagorean theorem",
        "relation": "△PQR has a right angle at R",
        "conditions": [],
        "equations": ["PQ^2 = PR^2 + QR^2"],
        "substituted": ["PQ^2 = 8^2 + 15^2"],
        "cases": [],
        "yields": ["PQ = 17"],
        "binding": {"A": "P", "B": "Q", "C": "R"},
        "folded": [],
    }
    assert {name: step[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("name", "once"),
    [("text", None), ("markdown", None), ("latex", r"\begin{document}"), ("html", "<html")],
)
def test_solve_formats(name, once, hgrc):
    result = hgrc("solve", "--format", name, "right.hgp", "right.hgp")
    assert result.exit_code == 0
    assert result.stdout.count("Pythagorean theorem") >= 2
    assert once is None or result.stdout.count(once) == 1


def test_solve_options(as_json):
    options = ["--policy", "heuristic", "--timeout", 30.5, "--max-steps", 100, "--verify"]
    assert as_json("solve", *options, "right.hgp")[0]["verification"] == "agrees"
    assert as_json("solve", "--policy", "dqn", "--timeout", 60, "right.hgp")[0]["value"] == 17
    assert as_json("solve", "--max-steps", 0, "right.hgp", status=1)[0]["status"] == "timeout"
    assert as_json("solve", "--no-bundled", "right.hgp", status=1)[0]["status"] == "stuck"
    write("drawn.json", DRAWN)
    assert as_json("solve", "drawn.json")[0]["assumptions"]
    assert as_json("solve", "--strict", "drawn.json", status=1)[0]["status"] == "stuck"

    repeated = [
        f"--theorems={FILES / 'theorems' / name}" for name in ("triangles.hgm", "words.hgm")
    ]
    for theorems in (OWN, ["--pool", OWN_POOL], ["--no-bundled", *repeated]):
        [result] = as_json("solve", *theorems, "right.hgp")
        assert (result["value"], result["steps"][-1]["theorem"]) == (17, "own_hypotenuse")


def test_solve_inputs_in_order(as_json, split):
    write("list.json", [DRAWN | {"id": "a"}, DRAWN | {"id": "b"}])
    write("lines.jsonl", f"{json.dumps(DRAWN | {'id': 'c'})}\n{{broken\n")
    results = as_json("solve", "list.json", "lines.jsonl", split / "3", split, status=1)
    assert [result["value"] for result in results] == [57, 57, 57, None, 10, 10, 10, 10, None]
    assert [result["id"] for result in results[:3] + results[4:]] == list("abc31234")
    assert results[3]["status"] == "invalid"


def test_jobs_and_scheduler(as_json, split):
    from distributed import LocalCluster

    def results(*options):
        found = as_json("solve", "--pool", OWN_POOL, *options, DRILLS)
        return [result | {"seconds": 0} for result in found]

    alone = results()
    assert results("--jobs", 2) == alone
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **options) as cluster:
        address = cluster.scheduler_address
        assert results("--scheduler", address) == alone
        assert as_json("eval", "--pool", OWN_POOL, "--scheduler", address, split)[0]["strict"] == 50


@pytest.mark.parametrize(
    "args",
    [
        "solve",
        "solve missing.hgp",
        "solve --format pdf right.hgp",
        "solve --pool right.hgp right.hgp",
        "check missing.hgm",
        "replay right.hgp missing.json",
        "eval missing",
        "parse",
        "frobnicate",
    ],
)
def test_wrong_usage_and_unreadable_files(args, hgrc):
    result = hgrc(*args.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr


def test_theorems_with_errors(hgrc):
    write("bad.hgm", "theorem {")
    assert hgrc("solve", "--no-bundled", "--theorems", "bad.hgm", "right.hgp").exit_code == 1
    assert hgrc("build", "--no-bundled", "bad.hgm").exit_code == 1


def test_text_and_image(hgrc, as_json):
    text = "In △ABC, m∠A = 49 and m∠B = 67. Find m∠C."
    assert as_json("solve", "--text", text)[0]["value"] == 64
    assert hgrc("parse", "--text", text, "-o", "words.json").exit_code == 0
    assert hgrc("parse", "--text", text, "--output", "words.json").exit_code == 2
    assert hgrc("parse", "--text", text, "--output", "words.json", "--force").exit_code == 0
    assert as_json("solve", "words.json")[0]["value"] == 64

    shutil.copy(FILES / "triangle.png", ".")
    printed = ("--image", "triangle.png", "--text", "Find x.")
    assert as_json("solve", "--timeout", 60, *printed)[0]["value"] == 10
    assert hgrc("parse", *printed).exit_code == 0
    assert Path("triangle.overlay.png").read_bytes().startswith(b"\x89PNG")
    write("keys.json", {"problem_text": "Find x.", "image": "triangle.png"})
    results = as_json("solve", "--timeout", 60, "triangle.json", "keys.json")
    assert [result["value"] for result in results] == [10, 10]


def test_replay(hgrc, as_json):
    [proof] = as_json("solve", "--pool", OWN_POOL, "right.hgp")
    write("proof.json", proof)
    for theorems in (OWN, ["--pool", OWN_POOL, "--timeout", 30]):
        result = hgrc("replay", *theorems, "right.hgp", "proof.json")
        assert result.exit_code == 0
        assert "holds" in result.stdout
    assert hgrc("replay", "right.hgp", "proof.json").exit_code == 1


def test_check(hgrc, as_json):
    assert hgrc("check", "--format", "text", write("mine.hgm", SUM)).exit_code == 0
    write("false.hgm", FALSE)
    assert as_json("check", "--no-bundled", "--no-search", "false.hgm") == []
    [found] = as_json("check", "--no-bundled", "--svg", "figures", "false.hgm", status=1)
    assert (found["code"], found["severity"], found["line"]) == ("counterexample", "error", 3)
    assert "<svg" in read("figures/mine.svg")

    write(
        "uses.hgm",
        SUM.replace("{ triangle(A, B, C) }", "{ triangle(A, B, C); not two_alike(A, B, C) }"),
    )
    words = ("--theorems", FILES / "theorems/words.hgm")
    assert hgrc("check", "--no-bundled", "--no-search", "uses.hgm").exit_code == 1
    assert hgrc("check", "--no-bundled", "--no-search", *words, "uses.hgm").exit_code == 0


def test_fields_of_a_diagnostic(as_json):
    write("slip.hgm", SUM.replace("{ angle(A, B, C)", "{ angel(A, B, C)"))
    [found] = as_json("check", "--no-bundled", "slip.hgm", status=1)
    expected = {
        "file": "slip.hgm",
        "line": 3,
        "column": 15,
        "severity": "error",
        "code": "unknown-name",
    }
    assert {name: found[name] for name in expected} == expected
    assert "angel" in found["message"]


@pytest.mark.parametrize(
    ("code", "severity", "text"),
    [
        ("syntax", "error", SUM.replace("= 180", "= = 180")),
        ("unbound-name", "error", SUM.replace("{C} is", "{Z} is")),
        ("duplicate-name", "error", SUM + SUM),
        ("duplicate-block", "error", SUM.replace("  relation", "  pattern { point(A) }\n  relation")),
        ("arity", "error", SUM.replace("angle(A, B, C)", "angle(A, B)")),
        ("type", "error", SUM.replace("angle(A, B, C)", "radius(A)")),
        ("repeated-point", "error", SUM.replace("angle(A, B, C)", "angle(A, A, C)")),
        ("misplaced", "error", SUM.replace("= 180", "= 180; segment(A, B)")),
        ("missing-block", "error", "theorem mine { pattern { point(A) } }"),
        ("circular-definition", "error", "define loop(A, B) { segment(A, B); loop(B, A) }"),
        ("undefined", "error", SUM.replace("= 180", "= 180 / 0")),
        ("limit", "error", SUM.replace("180", "1" * 500)),
        ("units", "error", SUM.replace("= 180", "= length(A, B)")),
        ("example-failed", "error", SUM.replace("= 70", "= 71")),
        ("never-fires", "warning", "theorem mine { pattern { triangle(A, B, C) }; constraints { length(A, B) = 2 * (length(A, C) + length(C, B)) }; equations { angle(A, B, C) = 1 } }"),
        ("unused-name", "warning", SUM.replace("{ triangle(A, B, C) }", "{ triangle(A, B, C); segment(A, D) }")),
        ("disconnected-pattern", "warning", SUM.replace("{ triangle(A, B, C) }", "{ triangle(A, B, C); circle(w) }").split("  example")[0] + "}"),
        ("duplicate", "warning", SUM + SUM.replace("mine", "again")),
        ("no-relation", "warning", SUM.replace("  relation", "  # relation")),
        ("no-example", "warning", SUM.split("  example")[0] + "}"),
        ("shadows", "warning", SUM.replace("mine", "triangle_angle_sum")),
    ],
    ids=lambda value: value if len(value) < 24 else "",
)  # fmt: skip
def test_diagnostic_codes(code, severity, text, hgrc):
    options = ["--no-bundled"] * (code != "shadows") + ["--no-search"] * (code != "never-fires")
    result = hgrc("check", "--format", "json", *options, write("case.hgm", text))
    found = {(found["code"], found["severity"]) for found in lines(result.stdout)}
    assert (code, severity) in found
    assert result.exit_code == any(kind == "error" for _, kind in found)


def test_eval(hgrc, as_json, split):
    [summary] = as_json("eval", "--output", "marks.jsonl", split)
    scores = {"problems": 4, "strict": 50, "wrong": 25, "choice": 56.25}
    for group in (summary, summary["by_target"]["length"], summary["by_figure"]["triangle"]):
        assert {name: group[name] for name in scores} == scores
    assert (summary["statuses"]["solved"], summary["statuses"]["stuck"]) == (3, 1)
    fields = ("id", "value", "key", "strict", "wrong", "choice")
    assert [[mark[name] for name in fields] for mark in lines(read("marks.jsonl"))] == [
        ["1", 10, 10, True, False, 1],
        ["2", 10, 10, True, False, 1],
        ["3", 10, 14, False, True, 0],
        ["4", None, 10, False, False, 0.25],
    ]
    result = hgrc("eval", split)
    assert result.exit_code == 0
    assert "50.0%" in result.stdout


@pytest.mark.parametrize(
    ("options", "strict"),
    [
        ("--policy heuristic --timeout 30 --jobs 1 --strict --verify", 50),
        ("--policy dqn --timeout 60", 50),
        ("--max-steps 0", 0),
        ("--no-bundled", 0),
        ("--without proving", 50),
        ("--without property", 0),
        ("--without visual", 50),
        ("--without constraints --max-steps 0", 0),
        ("--parse text", 50),
        ("--parse diagram --timeout 60", 100),
        ("--parse both --timeout 60", 100),
    ],
)
def test_eval_options(options, strict, as_json, split):
    shutil.rmtree(split / "2")
    shutil.rmtree(split / "3")
    assert as_json("eval", *options.split(), split)[0]["strict"] == strict


def test_eval_unseen_in(as_json, split):
    shutil.copytree(split / "1", "train/9")
    with (split / "2/img_diagram.png").open("ab") as image:
        image.write(b"\0")
    [summary] = as_json("eval", *OWN, "--unseen-in", "train", split)
    assert (summary["problems"], summary["strict"]) == (1, 100)


def test_build(hgrc, as_json):
    write("mine.hgm", SUM)
    assert hgrc("build", "mine.hgm").exit_code == 0
    assert {"mine", "pythagoras"} <= {theorem.name for theorem in hgrdsl.load_pool("pool.json")}
    assert as_json("solve", "--pool", "pool.json", "right.hgp")[0]["value"] == 17
    for flag in ("-o", "--output"):
        assert hgrc("build", "--no-bundled", "mine.hgm", flag, f"own{flag}.json").exit_code == 0
        assert [theorem.name for theorem in hgrdsl.load_pool(f"own{flag}.json")] == ["mine"]
    content = json.loads(read("own-o.json"))
    assert isinstance(content["version"], int)
    assert content["checksum"]


def test_the_cache_goes_where_it_is_told(hgrc, monkeypatch, tmp_path):
    monkeypatch.setenv("HGRDSL_CACHE", str(tmp_path / "cache"))
    assert hgrc("check", "--no-bundled", write("mine.hgm", SUM + "# uncached\n")).exit_code == 0
    assert any((tmp_path / "cache").iterdir())


def test_train(hgrc, as_json, split):
    options = ["--seed", 3, "--pretraining-steps", 1, "--episodes", 1, "--alpha", 0.5, "--sigma", 5]
    result = hgrc("train", "right.hgp", "--pool", OWN_POOL, *options, "-o", "mine.safetensors")
    assert result.exit_code == 0
    # Training is slow, so these flags are shown to be read by a run that stops at the theorems.
    theorems = ("--no-bundled", "--theorems", write("bad.hgm", "theorem {"))
    assert hgrc("train", "right.hgp", *theorems, "--output", "none.safetensors").exit_code == 1
    assert list(Path().glob("mine*.png"))
    learnt = (
        "--pool",
        OWN_POOL,
        "--policy",
        "dqn",
        "--weights",
        "mine.safetensors",
        "--timeout",
        60,
    )
    assert as_json("solve", *learnt, "right.hgp")[0]["value"] == 17
    assert as_json("eval", *learnt, split)[0]["strict"] == 50


def test_new(hgrc):
    assert hgrc("new", "fresh").exit_code == 0
    assert [theorem.name for theorem in hgrdsl.load_theorems("fresh.hgm", bundled=False)] == [
        "fresh"
    ]


def test_why(hgrc):
    assert hgrc("why", "pythagoras", "right.hgp").exit_code == 0
    assert hgrc("why", *OWN, "own_hypotenuse", "right.hgp").exit_code == 0
    assert (
        hgrc("why", "--timeout", 30, "--strict", write("mine.hgm", SUM), "right.hgp").exit_code == 0
    )
    result = hgrc("why", "pythagoras", write("almost.hgp", RIGHT.replace("90", "89")))
    assert result.exit_code == 1
    assert "angle(P, R, Q) = 90" in result.stdout


def test_show(hgrc):
    for args, text in [
        (["pythagoras"], "angle(A, C, B) = 90"),
        ([*OWN, "own_disc"], "A disc"),
        (["--format", "text", write("mine.hgm", SUM)], "Mine"),
        (["right.hgp"], "PQR"),
    ]:
        result = hgrc("show", *args)
        assert result.exit_code == 0
        assert text in result.stdout

    graph = nx.parse_graphml(hgrc("show", "--format", "graphml", "right.hgp").stdout)
    assert graph.nodes["segment P R"]["length"] == 8
    assert graph.edges["point P", "segment P R"]["role"] == "end"

    rows = hgrc("show", "--format", "grf", "right.hgp").stdout.splitlines()
    rows = [tuple(map(int, row.split())) for row in rows if row]
    labels = dict(rows[1 : 1 + rows[0][0]])
    assert sorted(labels.values()) == [0, 0, 0, 1, 1, 1, 2, 2, 2, 5]
    edges = {row for row in rows if len(row) == 3}
    assert edges == {(end, start, label) for start, end, label in edges}
    kinds = {(labels[start], labels[end], label) for start, end, label in edges}
    assert {(0, 0, 0), (1, 1, 2), (0, 1, 5), (0, 2, 7), (0, 5, 8)} <= kinds


def test_fmt(hgrc):
    messy = write("mine.hgm", "# kept\n" + SUM.replace(", ", ","))
    before = read(messy)
    assert hgrc("fmt", "--check", messy).exit_code == 1
    assert read(messy) == before
    assert hgrc("fmt", messy, "right.hgp").exit_code == 0
    assert read(messy).split() == ["#", "kept", *SUM.split()]
    assert hgrc("fmt", "--check", ".").exit_code == 0
    assert hgrc("fmt", write("bad.hgm", "theorem  {")).exit_code == 1
    assert read("bad.hgm") == "theorem  {"


def test_doc(hgrc):
    write("mine.hgm", SUM)
    words = ("--theorems", FILES / "theorems/words.hgm")
    assert hgrc("doc", "mine.hgm").exit_code == 0
    assert hgrc("doc", "--no-bundled", *words, "mine.hgm", "-o", "page.html").exit_code == 0
    for page in ("theorems.html", "page.html"):
        assert "Mine" in read(page)
        assert "<svg" in read(page)


def test_lsp():
    def framed(**message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)

    talk = framed(id=1, method="initialize", params={"capabilities": {}, "processId": None})
    talk += framed(id=2, method="shutdown") + framed(method="exit")
    command = [sys.executable, "-m", "hgrdsl", "lsp"]
    root = Path(hgrdsl.__file__).parents[1]
    run = subprocess.run(command, input=talk, capture_output=True, timeout=120, cwd=root)
    for provider in ("completion", "hover", "definition", "documentFormatting"):
        assert f'"{provider}Provider"'.encode() in run.stdout
