"""Reads a text or an image as the first release did, so that the proofs saved then still replay.

Such a proof has that reader's names for unnamed points, and its wording of the givens. Nothing is
solved with these, and `english/` and `image/` must not change.
"""

from hgrdsl.readers.json_keys import logic_forms
from hgrdsl.readers.json_problem import problem_from_json
from hgrdsl.readers.printed import has_image_to_read, has_text_to_read, image_bytes, is_only_english
from hgrdsl.readers.released.english import read_english
from hgrdsl.runtime.ir.problem import Problem


def as_first_read(problem: Problem) -> tuple[Problem, Problem]:
    """The problem as it was, and with the same diagram but with its text as it is read today."""
    keys, forms = dict(problem.printed_keys), []
    if has_text_to_read(keys):
        reading = read_english(keys["problem_text"], has_diagram=not is_only_english(keys))
        forms = [] if reading.defect else reading.forms
    if has_image_to_read(keys):
        from hgrdsl.readers.released.image.candidates import hints_in
        from hgrdsl.readers.released.image.diagram import read_diagram
        from hgrdsl.readers.released.image.transcript import transcribe

        diagram = read_diagram(image_bytes(keys), hints_in([*logic_forms(keys), *forms]))
        keys |= transcribe(diagram)[0]
        problem = problem_from_json(keys, problem.id)
    first = problem_from_json(keys | {"text_logic_form": forms}, problem.id) if forms else problem
    return first, problem
