"""`hgrc mcp`, as one process, through the SDK's client."""

import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from anyio.from_thread import start_blocking_portal
from helpers import ROOT
from mcp import Client, StdioServerParameters

GIVEN = "given { triangle(A, B, C); angle(A, B, C) = 90; length(A, B) = 5; length(B, C) = 12 }"
THEOREM = """theorem two_parts "Halves" {
  pattern { midpoint(M, A, B) }
  equations { length(A, B) = 2 * length(A, M) }
  relation "{M} halves {A}{B}"
}"""


class Server:
    def __init__(self, portal, client):
        self.ask, self.client = portal.call, client

    def call(self, tool, **arguments):
        return self.ask(self.client.call_tool, tool, arguments)

    def error(self, tool, **arguments):
        result = self.call(tool, **arguments)
        assert result.is_error, result
        return result.content[0].text


@pytest.fixture(scope="module")
def server(library, tmp_path_factory):
    """`library` has filled the cache."""
    folder = tmp_path_factory.mktemp("served")
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "hgrdsl", "mcp"], env=dict(os.environ), cwd=folder
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(command, read_timeout_seconds=120)) as client,
    ):
        yield Server(portal, client)
    assert not list(folder.iterdir())


def test_a_conversation(server):
    """One test, so that tests shared out among processes still start only one server."""
    cache = Path(os.environ["HGRDSL_CACHE"])
    before = set(cache.iterdir())
    for part in (reference, solving, claims, theorems, drawing, errors, time_limit):
        part(server)
    assert set(cache.iterdir()) == before


def reference(server):
    tools = server.ask(server.client.list_tools).tools
    assert [tool.name for tool in tools] == ["solve", "check_claim", "check_theorem", "draw"]
    for resource in server.ask(server.client.list_resources).resources:
        [page] = server.ask(server.client.read_resource, resource.uri).contents
        assert page.text == (ROOT / f"docs/{resource.name}.md").read_text("utf-8")
        assert f'"{resource.name}.md"' in (ROOT / "pyproject.toml").read_text("utf-8")
    assert server.ask(server.client.read_resource, "hgrdsl://docs/language").contents


def solving(server):
    result = server.call("solve", problem=f"{GIVEN} find length(A, C)")
    assert result.structured_content["exact"] == "13"
    assert "Pythagorean" in result.content[0].text
    result = server.call("solve", problem={"logic_forms": ["Equals(2x, 10)", "Find(x)"]})
    assert result.structured_content["value"] == 5
    result = server.call("solve", problem="given { x > 1 } find x")
    assert (result.is_error, result.structured_content["status"]) == (False, "stuck")


def claims(server):
    for claim, tolerance, verdict in [
        ("length(A, C) = 13", 0, "proved"),
        ("length(A, C) = 14", 0, "refuted"),
        ("angle(B, A, C) = 67.38", 0.01, "proved"),
    ]:
        result = server.call("check_claim", problem=GIVEN, claim=claim, tolerance=tolerance)
        assert not result.is_error, result
        assert result.structured_content["verdict"] == verdict


def theorems(server):
    source = THEOREM + THEOREM.replace("two_", "three_").replace("2", "3")
    verdicts = server.call("check_theorem", source=source).structured_content["verdicts"]
    assert [found["verdict"] for found in verdicts] == ["proved", "refuted"]
    result = server.call("check_theorem", source=THEOREM.replace("midpoint", "midpont"))
    found = result.structured_content["diagnostics"][0]
    assert result.is_error
    assert (found["line"], found["column"]) == (2, 13)
    assert found["suggestion"] == "did you mean `midpoint`?"


def drawing(server):
    svg = server.call("draw", problem=GIVEN).content[0].text
    assert {"A", "5", "12"} <= {*ElementTree.fromstring(svg).itertext()}


def errors(server):
    text = server.error("solve", problem="given { 2x = 6 }")
    assert text in (ROOT / "docs/mcp.md").read_text("utf-8")
    text = server.error("solve", problem="given {\n midpont(M, A, B) } find length(A, B)")
    assert "problem:2:2" in text
    assert "did you mean `midpoint`" in text
    assert "no `find`" in server.error("solve", problem=GIVEN)
    assert "2*x" in server.error("check_claim", problem=GIVEN, claim="2x = 6")
    assert "timeout" in server.error("draw", problem=GIVEN, timeout=0)
    image = {"image": str(ROOT / "examples/triangle.png"), "problem_text": "Find x."}
    assert "no file is read" in server.error("solve", problem=image)
    assert "problem:1:" in server.error("solve", problem=str(ROOT / "examples/ladder.hgp"))


def time_limit(server):
    assert "time limit" in server.error("check_theorem", source=THEOREM, timeout=0.001)
    assert not server.call("solve", problem="given { x = 1 } find x").is_error
