"""Writes what was read from a text as a `.hgp` file, with remarks for what that cannot ask."""

from hgrdsl.reports.problem_source import problem_source
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.text.notation import source_text


def source_of_questions(problem: Problem) -> str:
    text = "".join(character if character.isprintable() else " " for character in problem.text)
    lines = [f"# {text}"] * bool(text) + problem_source(problem).splitlines()
    lines += _remarks(problem)
    for question in problem.further:
        lines += [f"# It also asks: {problem_source(question).splitlines()[-1]}"]
        lines += _remarks(question)
    return "".join(f"{line}\n" for line in lines)


def _remarks(question: Problem) -> list[str]:
    if encoding := question.presentation.encoding:
        form, asked = map(source_text, encoding)
        return [f"# The text writes that as {form}, and asks for {asked}."]
    return [f"# The answer is in {unit}."] if (unit := question.presentation.unit) else []
