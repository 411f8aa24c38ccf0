"""`hgrc build`."""

from pathlib import Path

import click

from hgrdsl.cli.files import sources_in
from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.compiler.loading import compile_or_raise, with_bundled
from hgrdsl.runtime.ir.pool_file import Origin, pool_text


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    default="pool.json",
    show_default=True,
    help="The file to write.",
)
@click.option("--no-bundled", is_flag=True, help="Leave out the bundled library.")
def build(paths: tuple[Path, ...], output: Path, no_bundled: bool) -> None:
    """Compile the bundled library, and the theorems in PATHS, into one file for --pool.

    Examples are not run: that is the job of `hgrc check`.
    """
    if output.suffix.lower() in (".hgm", ".hgp"):
        raise click.BadParameter(f"{output} would be taken for a source", param_hint="--output")
    named = sources_in(paths) if paths else []
    sources = named if no_bundled else with_bundled(named)
    pool = compile_or_raise(sources).pool
    origins = [Origin(Path(s.name).name, s.text, s.bundled) for s in sources]
    write_file(output, pool_text(pool, origins).encode())
    for warning in pool.warnings:
        click.echo(warning, err=True)
    click.echo(f"wrote {sum(theorem.definition is None for theorem in pool)} theorems to {output}")
