"""`hgrc why`, `show`, `new`, `fmt` and `doc`, and the cache."""

import json
import re
from html.parser import HTMLParser
from random import Random

import networkx as nx
import pytest
from helpers import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

import hgrdsl
from hgrdsl.compiler import library as driver
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.syntax.formatter import format_source
from hgrdsl.compiler.syntax.parser import hgm_parser
from hgrdsl.lsp.glossary import KEYWORDS, help_on
from hgrdsl.reports.compiled_theorem import anatomy_text
from hgrdsl.runtime.primitives.registry import BUILT_IN

FILES = sorted((ROOT / "theorems").glob("*.hgm"))


@pytest.fixture
def why(hgrc, tmp_path):
    def run(theorem, problem):
        (tmp_path / "p.hgp").write_text(problem)
        return hgrc("why", theorem, tmp_path / "p.hgp")

    return run


def test_why_says_where_a_theorem_matched(why):
    result = why(
        "pythagoras", "given { triangle(P, Q, R); angle(P, Q, R) = 50; angle(Q, P, R) = 40 } find x"
    )
    assert result.exit_code == 0
    assert "△PQR has a right angle at R" in result.stdout


@pytest.mark.parametrize(
    ("theorem", "givens", "lack"),
    [
        (
            "pythagoras",
            "triangle(P, Q, R); angle(P, R, Q) = 80",
            "lacks angle(P, R, Q) = 90 (known: ∠PRQ = 80)",
        ),
        ("pythagoras", "angle(P, R, Q) = 90", "lacks triangle(P, Q, R)"),
        ("parallelogram_sides", "polygon(P, Q, R, S)", "lacks parallelogram(P, Q, R, S)"),
        (
            "alternate_angles",
            "parallel(segment(P, Q), segment(R, S)); segment(Q, R)",
            "there is no position for",
        ),
        ("law_of_sines", "triangle(P, Q, R); angle(P, R, Q) = 90", "is suppressed, since"),
        ("thales", "segment(P, Q)", "Nothing is like its pattern"),
    ],
)
def test_why_names_the_premise_that_a_near_miss_lacks(why, theorem, givens, lack):
    result = why(theorem, f"given {{ {givens} }} find x")
    assert result.exit_code == 1
    assert lack in result.stdout


def test_a_misspelt_theorem_gets_the_nearest_name(hgrc):
    result = hgrc("show", "pythagorus")
    assert result.exit_code == 2
    assert "did you mean `pythagoras`?" in result.stderr


def test_every_theorem_can_be_shown(library):
    for theorem in library.pool:
        assert "1. look up" in anatomy_text(library.theorems[theorem.name], theorem)


@pytest.mark.parametrize(
    "subject",
    [
        "similar_by_parallel",
        "similar_sides",
        ROOT / "examples" / "sector.hgp",
        ROOT / "examples" / "chords.json",
    ],
)
def test_graphml_and_grf_hold_the_same_graph(hgrc, subject):
    graph = nx.parse_graphml(hgrc("show", subject, "--format", "graphml").stdout)
    rows = [
        list(map(int, line.split()))
        for line in hgrc("show", subject, "--format", "grf").stdout.splitlines()
    ]
    nodes = list(graph)
    assert rows[0] == [len(nodes)]
    assert [len(row) for row in rows[1 : len(nodes) + 1]] == [2] * len(nodes)
    edges = {frozenset((nodes[row[0]], nodes[row[1]])) for row in rows if len(row) == 3}
    assert edges == set(map(frozenset, graph.edges))
    assert [row[0] for row in rows[1:] if len(row) == 1] == [len(graph[node]) for node in nodes]


def test_a_new_theorem_is_clean_and_overwrites_nothing(hgrc, tmp_path):
    path = tmp_path / "mine" / "my_rule.hgm"
    assert hgrc("new", path.with_suffix("")).exit_code == 0
    assert hgrc("check", path).stdout.endswith("0 errors, 0 warnings\n")
    assert hgrc("fmt", "--check", path).exit_code == 0
    path.write_text("# my work")
    assert (hgrc("new", path).exit_code, path.read_text()) == (2, "# my work")
    assert hgrc("new", tmp_path / "pattern").exit_code == 2


UNTIDY = """
# first


theorem t  "A  # title"   # after the title
{ pattern{triangle( A,B,C ) ;A may   be B ;}   # after a block
      # on its own
  equations { length(A,B)^2=-2*
 ( length(A,C)−1 )   # in a block

   }
 relation "x"}theorem u{pattern{point(A)} expansion{point(A)}}"""
TIDY = """# first

theorem t "A  # title" {  # after the title
  pattern     { triangle(A, B, C); A may be B }  # after a block
  # on its own
  equations {
    length(A, B)^2 = -2 *
      (length(A, C) - 1)  # in a block
  }
  relation    "x"
}

theorem u { pattern { point(A) } expansion { point(A) } }
"""


def formatted(text):
    return format_source(Source("t.hgm", text), Report())


def test_fmt():
    assert formatted(UNTIDY) == formatted(TIDY) == TIDY


@settings(max_examples=15)
@given(st.sampled_from(FILES), st.integers().map(Random))
def test_fmt_is_idempotent_and_keeps_every_token_and_comment(path, random):
    def scramble(found):
        if found[0][0] in '#"':
            return found[0]
        choices = ["", "  ", "\t", "\n", "\n\n", " # note\n"] if found[0] in "{,=+" else ["", "  "]
        return found[0] + random.choice(choices)

    def content(text):
        return [
            str(token) for token in hgm_parser("library").lex(text) if token.type != "_BREAK"
        ], re.findall("#.*", text)

    text = re.sub(r'#.*|"[^"]*"|[<>]=|[{},=+()]', scramble, path.read_text(encoding="utf-8"))
    once = formatted(text)
    assert formatted(once) == once
    assert content(once) == content(text)


def test_fmt_keeps_a_file_s_encoding_and_leaves_a_broken_one_alone(hgrc, tmp_path):
    (tmp_path / "a.hgm").write_text(UNTIDY, encoding="utf-16", newline="\r\n")
    (tmp_path / "b.hgp").write_text("given {  x = }")
    before = (tmp_path / "a.hgm").read_bytes()
    assert hgrc("fmt", "--check", tmp_path / "a.hgm").exit_code == 1
    assert (tmp_path / "a.hgm").read_bytes() == before
    result = hgrc("fmt", tmp_path)
    assert (result.exit_code, (tmp_path / "b.hgp").read_text()) == (1, "given {  x = }")
    assert (tmp_path / "a.hgm").read_bytes().decode("utf-16") == TIDY.replace("\n", "\r\n")


def test_the_catalogue_has_a_figure_for_each_theorem_and_keeps_text_as_text(hgrc, tmp_path):
    title = "<script>alert(1)</script> & co"
    text = (ROOT / "theorems" / "trigonometry.hgm").read_text(encoding="utf-8")
    (tmp_path / "mine.hgm").write_text(text.replace("Law of sines", title), encoding="utf-8")
    assert hgrc("doc", tmp_path / "mine.hgm", "-o", tmp_path / "site").exit_code == 0
    tags, texts = [], []

    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append(tag)

        def handle_data(self, data):
            texts.append(data)

    Page().feed((tmp_path / "site" / "index.html").read_text(encoding="utf-8"))
    assert (tags.count("article"), tags.count("svg"), tags.count("script")) == (3, 3, 1)
    assert title in texts


def test_the_editor_files_know_every_word():
    assert all(map(help_on, BUILT_IN))
    keywords = {
        t.pattern.value for t in hgm_parser("library").terminals if t.pattern.value.isalpha()
    }
    assert keywords - {"in"} <= KEYWORDS.keys()
    rules = json.loads((ROOT / "grammar" / "hgm.tmLanguage.json").read_text(encoding="utf-8"))
    coloured = [rule["match"] for rule in rules["patterns"] if "|" in rule.get("match", "")]
    assert all(any(re.fullmatch(rule, keyword) for rule in coloured) for keyword in keywords)


def test_the_cache_follows_edits_and_survives_damage(tmp_path, monkeypatch):
    monkeypatch.setenv("HGRDSL_CACHE", str(tmp_path / "cache"))
    compiled, original = [], driver.compile_theorem
    monkeypatch.setattr(
        driver, "compile_theorem", lambda t, d: compiled.append(t.title) or original(t, d)
    )

    def title_loaded(title):
        (tmp_path / "t.hgm").write_text(
            f'theorem t "{title}" {{ pattern {{ point(A) }} expansion {{ point(A) }} }}'
        )
        return hgrdsl.load_theorems(tmp_path / "t.hgm", bundled=False).theorems[0].title

    assert [title_loaded(title) for title in ("one", "one", "two")] == ["one", "one", "two"]
    assert compiled == ["one", "two"]
    for entry in (tmp_path / "cache").iterdir():
        entry.write_bytes(entry.read_bytes().replace(b'"two"', b'"owt"'))
    assert title_loaded("two") == "two"
    monkeypatch.setenv("HGRDSL_CACHE", str(tmp_path / "t.hgm" / "unwritable"))
    assert title_loaded("three") == "three"
