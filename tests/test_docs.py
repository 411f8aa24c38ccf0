"""Runs the code blocks of each page, in order, in a folder that holds the examples.

A block with a file name after its language is saved under that name. Any other is checked at once.
In a transcript, … stands for any part of a line.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import ROOT

from hgrdsl.readers.formal.predicates import PREDICATES
from hgrdsl.readers.formal.values import VALUE_HEADS
from hgrdsl.runtime.ir.problem import CONSTRUCTION_PREFIX
from hgrdsl.runtime.primitives.registry import BUILT_IN

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(text_of(p))], ids=lambda p: p.name
)
def test_code_blocks(page, hgrc, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for language, name, code in BLOCK.findall(text_of(page)):
        if name:
            Path(name).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(code, namespace)
        elif language == "console":
            for command, output in re.findall(
                r"^\$ hgrc (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE
            ):
                printed = hgrc(*shlex.split(command)).stdout
                assert re.fullmatch(re.escape(output).replace("…", ".*"), printed), printed
        elif language in ("hgm", "hgp", "json"):
            Path(f"block.{language}").write_text(code, encoding="utf-8")
            result = hgrc("check" if language == "hgm" else "solve", f"block.{language}")
            assert result.exit_code == 0, result.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page)):
        assert (page.parent / target).exists()


def test_the_references_name_every_word(library):
    language = "".join(text_of(f"docs/{page}.md") for page in ("language", "incidence", "contests"))
    problems = text_of("docs/problems.md")
    definitions = (name for name in library.definitions if not name.startswith(CONSTRUCTION_PREFIX))
    assert not [word for word in (*BUILT_IN, *definitions) if f"`{word}" not in language]
    formal = (word for word in (*PREDICATES, *VALUE_HEADS) if word[0].isupper())
    assert not [word for word in formal if f"`{word}`" not in problems]


def test_every_example_is_solved(hgrc):
    assert hgrc("solve", *sorted((ROOT / "examples").glob("*.[hj][gs][po]*"))).exit_code == 0
