"""`hgrc new`, `hgrc fmt`, `hgrc doc` and `hgrc lsp`."""

import re
import sys
from pathlib import Path
from typing import BinaryIO, cast

import click

from hgrdsl.cli.files import sources_in
from hgrdsl.cli.options import library_options
from hgrdsl.cli.output import ServerOutput
from hgrdsl.cli.progress import progress
from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.loading import sound_library
from hgrdsl.compiler.source import Source, encode_like
from hgrdsl.compiler.verification.checks import written_in
from hgrdsl.extras import needing_extra

_TEMPLATE = """\
# Replace this theorem with your own, and test it with `hgrc check`.
theorem {name} "{title}" {{
  # What to look for. Different names bind different points.
  pattern     {{ triangle(A, B, C); between(B, M, C) }}
  # What the facts so far must entail. Tests on the drawing go in `visual`.
  constraints {{ length(B, M) = length(M, C) }}
  # What follows. New relations go in `expansion`.
  equations   {{ area(triangle(A, B, M)) = area(triangle(A, B, C)) / 2 }}
  # The sentence that a solution shows.
  relation    "{{A}}{{M}} is a median of △{{A}}{{B}}{{C}}"

  example {{
    given {{ between(Q, S, R); length(Q, S) = length(S, R); area(triangle(P, Q, R)) = 18 }}
    find area(triangle(P, Q, S)) = 9
  }}
}}
"""


@click.command()
@click.argument("name")
def new(name: str) -> None:
    """Start the theorem NAME from a template, in NAME.hgm. NAME may have a folder before it."""
    from hgrdsl.compiler.syntax.parser import parse_library

    path = Path(name if name.endswith(".hgm") else f"{name}.hgm")
    identifier = re.sub("[- ]", "_", path.stem)
    text = _TEMPLATE.format(name=identifier, title=identifier.replace("_", " ").capitalize())
    parse_library(Source(name, text), report := Report())
    if report.errors() or not identifier.isidentifier():
        raise click.UsageError(
            f"`{path.stem}` cannot name a theorem: use letters, digits and _, and no keyword"
        )
    if path.exists():
        raise click.UsageError(f"{path} already exists")
    write_file(path, text.encode())
    click.echo(f"Wrote {path}. Next: hgrc check {path}")


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--check", is_flag=True, help="Change nothing, and exit with 1 if a file would change."
)
def fmt(paths: tuple[Path, ...], check: bool) -> None:
    """Format the .hgm and .hgp files in PATHS. A file with a syntax error is left alone."""
    from hgrdsl.compiler.syntax.formatter import format_source

    report, changed = Report(), False
    for source in sources_in(paths, (".hgm", ".hgp")):
        text = format_source(source, report)
        if text is not None and text != source.text:
            changed = True
            click.echo(f"{'would reformat' if check else 'reformatted'} {source.name}")
            if not check:
                write_file(Path(source.name), encode_like(text, Path(source.name)))
    for error in report.errors():
        click.echo(f"{error}\n", err=True)
    sys.exit(1 if report.errors() or (check and changed) else 0)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@library_options
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    default="theorems.html",
    show_default=True,
    help="The page to write, or a folder for index.html.",
)
def doc(
    paths: tuple[Path, ...], theorems: tuple[Path, ...], no_bundled: bool, output: Path
) -> None:
    """Write an HTML catalogue of the theorems in PATHS, each with a sampled figure."""
    from hgrdsl.reports.catalogue import catalogue_html

    named = sources_in(paths)
    library = sound_library([*paths, *theorems], bundled=not no_bundled)
    files = {source.name for source in named}
    entries = [
        found.body for found in library.definitions.values() if found.body.at.source.name in files
    ]
    entries += written_in(library, named)
    with progress("Drawing", len(entries)) as advance:
        page = catalogue_html(
            ", ".join(path.resolve().stem for path in paths), entries, library, advance
        )
    if output.is_dir() or not output.suffix:
        output /= "index.html"
    write_file(output, page.encode())
    click.echo(f"Wrote {output}")


@click.command()
@click.option(
    "--stdio", is_flag=True, hidden=True, expose_value=False
)  # some editors always pass it
def lsp() -> None:
    """Run the language server on standard input and output."""
    with needing_extra("lsp", "the language server"):
        from hgrdsl.lsp.server import Server
    Server().start_io(stdout=cast("BinaryIO", ServerOutput()))
