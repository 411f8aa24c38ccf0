"""`hgrc check`."""

import json
import sys
from collections import Counter
from pathlib import Path

import click

from hgrdsl.cli.files import sources_in
from hgrdsl.cli.options import format_option, library_options
from hgrdsl.cli.progress import progress
from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.loading import load_library, pool_sources
from hgrdsl.compiler.verification import checks
from hgrdsl.reports.pictures.of_theorem import theorem_picture
from hgrdsl.reports.pictures.svg import picture_svg


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@library_options
@format_option
@click.option("--no-search", is_flag=True, help="Neither test the theorems nor prove them.")
@click.option("--verdicts", "as_lines", is_flag=True, help="Print each verdict as a line of JSON.")
@click.option("--require-proof", is_flag=True, help="Make it an error that one is only tested.")
@click.option(
    "--svg",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Draw each counterexample as FOLDER/THEOREM.svg.",
)
def check(
    paths: tuple[Path, ...],
    theorems: tuple[Path, ...],
    no_bundled: bool,
    output_format: str,
    no_search: bool,
    as_lines: bool,
    require_proof: bool,
    svg: Path | None,
) -> None:
    """Compile the theorems in PATHS, prove or refute them, and run their examples.

    A theorem that is neither is called tested: it held in every figure that was tried.
    """
    if no_search and (as_lines or require_proof):
        raise click.UsageError("--no-search gives no verdicts")
    report, named = Report(), sources_in(paths)
    sources = pool_sources([*paths, *theorems], bundled=not no_bundled)
    library = load_library(sources, report)
    checked = checks.written_in(library, named)
    searched = [] if no_search else checked
    with progress("Proving", len(searched)) as advance:
        verdicts = checks.judge_all(searched, library, report, advance)
    tested = {name: verdict for name, verdict in verdicts.items() if verdict.name == "tested"}
    for name, verdict in tested.items() if require_proof else ():
        message = f"`{name}` is only tested: {verdict.unproved}"
        report.error("not-proved", message, library.theorems[name].at)
    checks.run_examples(checked, library, sources, report)
    for name, verdict in verdicts.items():
        if svg and verdict.witness and verdict.name == "refuted":
            theorem = library.theorems[name]
            picture = theorem_picture(theorem, verdict.witness, library.pool.definitions)
            text = picture_svg(picture, theorem.title, checks.failure_text(theorem, verdict))
            write_file(svg / f"{name}.svg", text.encode())

    diagnostics, errors = report.diagnostics(), len(report.errors())
    for found in diagnostics:
        text = json.dumps(found.to_dict()) if output_format == "json" else f"{found}\n"
        click.echo(text, err=as_lines)
    for name, verdict in verdicts.items() if as_lines else ():
        click.echo(json.dumps({"theorem": name, "verdict": verdict.name}))
    counts = {
        "theorem": len(checked),
        "example": sum(len(theorem.examples) for theorem in checked),
        "error": errors,
        "warning": len(diagnostics) - errors,
    }
    summary = ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    lines = [
        f"`{name}` is tested, which is not a proof: {v.unproved}" for name, v in tested.items()
    ]
    tally = Counter(verdict.name for verdict in verdicts.values())
    totals = ", ".join(f"{tally[name]} {name}" for name in ("proved", "tested", "refuted"))
    lines = lines * (not require_proof) + [totals] * bool(verdicts) + [summary]
    click.echo("\n".join(lines), err=as_lines or output_format == "json")
    sys.exit(1 if errors else 0)
