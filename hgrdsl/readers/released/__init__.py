"""Reads a text as the first release did, so that the proofs saved then still replay.

Such a proof has that reader's names for unnamed points, and its wording of the givens. Nothing is
solved with this, and `english/` must not change.
"""

from hgrdsl.readers.json_problem import problem_from_json
from hgrdsl.readers.printed import is_only_english
from hgrdsl.readers.released.english import read_english
from hgrdsl.runtime.ir.problem import Problem


def as_first_read(problem: Problem) -> Problem | None:
    """`None` if it has no text, or the first release refused the text."""
    if not (keys := problem.printed_keys):
        return None
    reading = read_english(keys["problem_text"], has_diagram=not is_only_english(keys))
    if reading.defect:
        return None
    return problem_from_json({**keys, "text_logic_form": reading.forms}, problem.id)
