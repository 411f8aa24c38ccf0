"""`hgrc check`."""

import json
import sys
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
@click.option("--no-search", is_flag=True, help="Skip the search for counterexamples.")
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
    svg: Path | None,
) -> None:
    """Compile the theorems in PATHS, test them on sampled figures, and run their examples.

    This is testing, not proof: a theorem that passes held in every figure that was tried.
    """
    report, named = Report(), sources_in(paths)
    sources = pool_sources([*paths, *theorems], bundled=not no_bundled)
    library = load_library(sources, report)
    checked = checks.written_in(library, named)
    searched = [] if no_search else checked
    with progress("Testing", len(searched)) as advance:
        refuted = checks.search_for_counterexamples(searched, library, report, advance)
    checks.run_examples(checked, library, sources, report)
    for name, verdict in refuted.items():
        if svg and verdict.witness:
            theorem = library.theorems[name]
            picture = theorem_picture(theorem, verdict.witness, library.pool.definitions)
            text = picture_svg(picture, theorem.title, checks.failure_text(theorem, verdict))
            write_file(svg / f"{name}.svg", text.encode())

    diagnostics, errors = report.diagnostics(), len(report.errors())
    for found in diagnostics:
        click.echo(json.dumps(found.to_dict()) if output_format == "json" else f"{found}\n")
    counts = {
        "theorem": len(checked),
        "example": sum(len(theorem.examples) for theorem in checked),
        "error": errors,
        "warning": len(diagnostics) - errors,
    }
    summary = ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    if searched and not refuted:
        summary = (
            f"Testing on sampled figures found no counterexample; that is not a proof.\n{summary}"
        )
    click.echo(summary, err=output_format == "json")
    sys.exit(1 if errors else 0)
