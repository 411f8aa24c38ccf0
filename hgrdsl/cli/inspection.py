"""`hgrc why` and `hgrc show`."""

import sys
from pathlib import Path

import click

from hgrdsl import api
from hgrdsl.cli.files import named_theorem
from hgrdsl.cli.options import library_options, strict_option, timeout_option
from hgrdsl.compiler.loading import sound_pool
from hgrdsl.readers.geometry3k.folders import FORMS_FILE
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.policy import Favouring
from hgrdsl.runtime.search.state import State

_PROBLEM_SUFFIXES = (".hgp", ".json", ".jsonl")


@click.command()
@click.argument("theorem")
@click.argument("problem", type=click.Path(path_type=Path))
@library_options
@timeout_option
@strict_option
def why(
    theorem: str,
    problem: Path,
    theorems: tuple[Path, ...],
    no_bundled: bool,
    timeout: float,
    strict: bool,
) -> None:
    """Say where THEOREM matches in PROBLEM, or what it lacks where it comes closest.

    The exit status is 0 if it matches, and 1 if not.
    """
    from hgrdsl.reports.why import why_text

    library, checked, compiled = named_theorem(theorem, theorems, no_bundled)
    read = api.read_problem(problem)
    deadline = Deadline(timeout)
    state = State(Setup(read, library.pool, deadline, strict).as_drawn())
    try:
        while loop.advance(state, Favouring(compiled)):
            pass
    except OutOfTimeError:
        click.echo(f"The run was cut off after {timeout:g} seconds, so more may follow.", err=True)
    deadline.restart(timeout)
    try:
        click.echo(why_text(checked, compiled, state))
    except OutOfTimeError:
        click.echo(f"{compiled.name} did not match, and the search for near misses ran out of time")
    sys.exit(0 if compiled in state.fired else 1)


@click.command()
@click.argument("subject", metavar="THEOREM|PROBLEM")
@library_options
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "graphml", "grf", "vf3"]),
    default="text",
    show_default=True,
    help="All but text hold the hologram alone. vf3 is GRF as the stock VF3 binary reads it.",
)
def show(subject: str, theorems: tuple[Path, ...], no_bundled: bool, output_format: str) -> None:
    """Show a theorem's pattern, symmetries, plan and templates, or a problem's hologram."""
    from hgrdsl.compiler.lowering.pattern_graph import pattern_graph
    from hgrdsl.reports import graphs
    from hgrdsl.reports.compiled_theorem import anatomy_text

    path = Path(subject)
    if path.suffix.lower() in _PROBLEM_SUFFIXES or (path / FORMS_FILE).exists():
        problem = api.read_problem(path)
        graph = api.to_networkx(problem, sound_pool(theorems, bundled=not no_bundled))
        text = "\n".join(graphs.graph_text(graph))
    else:
        _, checked, compiled = named_theorem(subject, theorems, no_bundled)
        graph, text = pattern_graph(checked), anatomy_text(checked, compiled)
    writers = {"graphml": graphs.graphml_text, "grf": graphs.grf_text, "vf3": graphs.vf3_text}
    click.echo(writers[output_format](graph) if output_format in writers else text)
