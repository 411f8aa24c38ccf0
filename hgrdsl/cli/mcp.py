"""`hgrc mcp`."""

from pathlib import Path

import click

from hgrdsl.cli.options import library_options, timeout_option
from hgrdsl.compiler.loading import pool_sources
from hgrdsl.extras import needing_extra


@click.command()
@library_options
@timeout_option
def mcp(theorems: tuple[Path, ...], no_bundled: bool, timeout: float) -> None:
    """Serve the solver to a language model, by MCP on standard input and output."""
    with needing_extra("mcp", "the MCP server"):
        from hgrdsl.mcp.server import serve
    serve(pool_sources(theorems, bundled=not no_bundled), timeout)
