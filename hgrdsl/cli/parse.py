"""`hgrc parse`."""

import json
import os
from pathlib import Path

import click

from hgrdsl.cli.options import printed_options
from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.questions.source import source_of_questions
from hgrdsl.readers.json_problem import problem_from_json
from hgrdsl.readers.printed import read_printed


@click.command()
@printed_options
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The .json or .hgp file to write. By default it is JSON, under the image's name.",
)
@click.option("--force", is_flag=True, help="Replace that file if it is there.")
def parse(image: Path | None, text: str | None, output: Path | None, force: bool) -> None:
    """Write what is read from --text and --image as a problem file, to check and edit.

    An overlay of the reading on the image goes beside it.
    """
    if not (image or text):
        raise click.UsageError("give --image, --text or both")
    output = output or Path(f"{image.stem if image else 'problem'}.json")
    if output.suffix.lower() not in (".json", ".hgp"):
        raise click.BadParameter("a problem file ends in .json or .hgp", param_hint="--output")
    if output.exists() and not force:
        raise click.UsageError(f"{output} is there, and may have been edited; --force replaces it")
    printed = read_printed({"image": image, "problem_text": text})
    path = image and Path(os.path.relpath(image, output.parent)).as_posix()
    content = {"problem_text": text, "image": path, **printed.keys}
    if printed.text:
        del content["text_logic_form"]
    text = content["problem_text"]
    problem = problem_from_json(content | {"image": None}, output.stem)
    warnings = [*printed.warnings, *problem.warnings]
    warnings += filter(
        None, [printed.defect if printed.diagram else problem.defect] if text else []
    )
    if output.suffix.lower() == ".hgp":
        written = source_of_questions(problem)
    else:
        if printed.text and printed.text.is_all_in_forms:
            content |= printed.keys
        elif printed.text and printed.diagram:
            warnings.append("logic forms cannot say all of the text, so it is kept as text")
        elif printed.text and problem.target is not None:
            content["hgp"] = source_of_questions(problem)
        written = _laid_out({key: value for key, value in content.items() if value})
    write_file(output, written.encode())
    click.echo(f"wrote {output}")
    if printed.diagram:
        from hgrdsl.readers.image.overlay import overlay_png

        write_file(overlay := output.with_suffix(".overlay.png"), overlay_png(printed.diagram))
        click.echo(f"wrote {overlay}")
    for warning in dict.fromkeys(warnings):
        click.echo(f"warning: {warning}", err=True)


def _laid_out(content: dict[str, object]) -> str:
    """A line for each form and for each point."""

    def text(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def entry(key: str, value: object) -> str:
        if isinstance(value, dict):
            lines, ends = [f"{text(name)}: {text(at)}" for name, at in value.items()], "{}"
        elif isinstance(value, list) and key.endswith("form"):
            lines, ends = list(map(text, value)), "[]"
        else:
            return f"  {text(key)}: {text(value)}"
        return f"  {text(key)}: {ends[0]}\n    " + ",\n    ".join(lines) + f"\n  {ends[1]}"

    return "{\n" + ",\n".join(entry(*item) for item in content.items()) + "\n}\n"
