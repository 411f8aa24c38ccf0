"""Declares the tools and the reference. A tool's docstring is what the model is told of it."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.resources import TextResource
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from hgrdsl import __version__
from hgrdsl.compiler.loading import compile_or_raise
from hgrdsl.compiler.source import Source
from hgrdsl.mcp.tools import ProblemInput
from hgrdsl.mcp.worker import Worker

_GRACE_SECONDS = 2
"""For a search that keeps its own time to say how far it got."""
_LONGEST_SECONDS = 86_400
"""A pipe cannot be waited on for any length of time."""
_PAGES = {
    "language": "The rule language: relations, measures, definitions and theorems",
    "problems": "How to state a problem, as .hgp text or as JSON",
    "incidence": "Further words: collinear and concyclic points, distances and coordinates",
}
_INSTRUCTIONS = """\
Exact plane geometry. State a problem in the rule language, and these tools do the reasoning.
Angles are in degrees. Nothing is taken for granted: state which points lie between which.
An error gives NAME:LINE:COLUMN and often a suggestion; correct the input and call again.
The reference is the resource hgrdsl://docs/language."""
_PROBLEM = """\
Text such as `given { triangle(A, B, C); angle(A, B, C) = 90; length(A, B) = 3; length(B, C) = 4 }
find length(A, C)`. `prove STATEMENT` may replace `find`, and `figure { A = (0, 3); ... }` adds a
sketch. Other words: segment(A, B), between(A, M, B), midpoint(M, A, B), center(O, w), on(A, w),
parallel(segment(A, B), segment(C, D)), radius(w), area(polygon(A, B, C, D)). Write 2*x, not 2x.
Or a JSON object with the keys in hgrdsl://docs/problems, except `image`."""

_Problem = Annotated[ProblemInput, Field(description=_PROBLEM)]
_Timeout = Annotated[
    float | None, Field(gt=0, description="Seconds. It can only shorten the server's own limit.")
]


def serve(sources: Sequence[Source], limit: float) -> None:
    compile_or_raise(sources)  # faulty theorems are for whoever starts the server to hear of
    worker = Worker(sources)
    try:
        _server(worker, min(limit, _LONGEST_SECONDS)).run("stdio")
    finally:
        worker.stop()


def _server(worker: Worker, limit: float) -> MCPServer:
    server = MCPServer(
        "hgrdsl", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))

    def allowed(timeout: float | None) -> float:
        return min(timeout or limit, limit)

    def result(name: str, arguments: Sequence[object], seconds: float) -> CallToolResult:
        reply = worker.call(name, arguments, seconds)
        return CallToolResult(
            content=[TextContent(type="text", text=reply.text)],
            structured_content=reply.data,
            is_error=reply.is_error,
        )

    @tool
    def solve(problem: _Problem, strict: bool = False, timeout: _Timeout = None) -> CallToolResult:
        """Find a value or prove a statement, exactly and step by step.

        `status` is solved, stuck (nothing more follows), ambiguous, inconsistent or timeout.
        With `strict`, nothing unstated is taken from the sketch.
        """
        seconds = allowed(timeout)
        return result("solve", (problem, strict, seconds), seconds + _GRACE_SECONDS)

    @tool
    def check_claim(
        problem: _Problem, claim: str, tolerance: float = 0, timeout: _Timeout = None
    ) -> CallToolResult:
        """Check a claim, such as `angle(B, A, C) = 53.13`, against a problem's givens.

        `verdict` is proved, refuted or open. The problem needs no `find` or `prove`.
        An equation passes if its sides differ by at most `tolerance`: set it for a rounded value.
        """
        seconds = allowed(timeout)
        return result("check_claim", (problem, claim, tolerance, seconds), seconds + _GRACE_SECONDS)

    @tool
    def check_theorem(source: str, timeout: _Timeout = None) -> CallToolResult:
        """Compile theorems, prove or refute each, and run their examples. Nothing is kept.

        A verdict is proved, refuted (with a counterexample) or tested, which is not a proof.
        An example of `source`: theorem base_angles "Base angles" { pattern { triangle(A, B, C) }
        constraints { length(A, B) = length(A, C) } equations { angle(A, B, C) = angle(A, C, B) }
        relation "{A}{B} = {A}{C}" }
        """
        return result("check_theorem", (source,), allowed(timeout))

    @tool
    def draw(problem: _Problem, timeout: _Timeout = None) -> CallToolResult:
        """Draw a problem's figure as SVG, with its given values and no solution."""
        return result("draw", (problem,), allowed(timeout))

    for name, description in _PAGES.items():
        text = (files("hgrdsl") / "docs" / f"{name}.md").read_text("utf-8")
        server.add_resource(
            TextResource(
                uri=f"hgrdsl://docs/{name}",
                name=name,
                description=description,
                mime_type="text/markdown",
                text=text,
            )
        )
    return server
