"""`hgrc check`."""

import json
import sys
from pathlib import Path

import click

from hgrdsl.cli.options import format_option, pool_options
from hgrdsl.compiler.diagnostics import Report


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@pool_options
@format_option
def check(
    paths: tuple[Path, ...], theorems: tuple[Path, ...], no_bundled: bool, output_format: str
) -> None:
    """Compile the theorems in PATHS, and run their examples."""
    from hgrdsl.compiler.verification import check_paths

    report = Report()
    checked = check_paths(paths, theorems, not no_bundled, report)
    diagnostics = report.diagnostics()
    for diagnostic in diagnostics:
        click.echo(
            json.dumps(diagnostic.to_dict()) if output_format == "json" else f"{diagnostic}\n"
        )
    errors = len(report.errors())
    counts = {
        "theorem": len(checked),
        "example": sum(len(theorem.examples) for theorem in checked),
        "error": errors,
        "warning": len(diagnostics) - errors,
    }
    summary = ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    click.echo(summary, err=output_format == "json")
    sys.exit(1 if errors else 0)
