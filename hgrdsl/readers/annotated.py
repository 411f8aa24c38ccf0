"""Makes a problem of logic forms, and of a text that has been read into them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from hgrdsl.readers.json_keys import ASSUMED_KEY, forms_under, kind_of, logic_forms, texts_under
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Position, Problem, check_size
from hgrdsl.runtime.thresholds.limits import FARTHEST_COORDINATE

if TYPE_CHECKING:
    from hgrdsl.readers.english import FormsOfText

_NO_POSITION = [-1, -1]


def problem_from_forms(
    name: str, data: Mapping[str, Any], text: "FormsOfText | None", warnings: Sequence[str] = ()
) -> Problem:
    if not (text and text.asked):
        return _from_forms(name, data, [*warnings])
    with off_the_clock():
        from hgrdsl.readers.coincidences import tied_to_the_diagram
    problems: list[Problem] = []
    for number, (asked, presentation) in enumerate(text.asked, 1):
        own = {**data, "text_logic_form": [*text.stated, asked]}
        problem = _from_forms(f"{name}, question {number}" if problems else name, own, [*warnings])
        givens = (*problem.givens, *tied_to_the_diagram(text.others, problem))
        problems.append(
            replace(problem, givens=givens, text=data["problem_text"], presentation=presentation)
        )
    return replace(problems[0], further=tuple(problems[1:]))


def _from_forms(name: str, data: Mapping[str, Any], warnings: list[str]) -> Problem:
    with off_the_clock():
        from hgrdsl.readers.formal.reader import problem_from_annotations
        from hgrdsl.readers.formal.repairs import Annotations
        from hgrdsl.readers.geometry3k.repairs import Geometry3KRepairs

    annotations = Annotations(
        forms=logic_forms(data),
        assumed=forms_under(data, ASSUMED_KEY),
        lines=texts_under(data, "line_instances"),
        circles=texts_under(data, "circle_instances"),
        positions=_positions(data.get("point_positions"), warnings),
        text=str(data.get("problem_text") or ""),
    )
    check_size(len(annotations.positions), len(annotations.forms) + len(annotations.lines))
    # Parsers trained on Geometry3K repeat its errors, so all logic forms get the repairs.
    return problem_from_annotations(name, annotations, warnings, Geometry3KRepairs)


def _positions(given: object, warnings: list[str]) -> dict[str, Position]:
    if not given:
        return {}
    if not isinstance(given, Mapping):
        raise ProblemError(f"`point_positions` must map names to [x, y], and is {kind_of(given)}")
    positions = {}
    for name, at in given.items():
        pair = [_coordinate(value) for value in at] if isinstance(at, list | tuple) else []
        if len(pair) == 2 and all(abs(value) < FARTHEST_COORDINATE for value in pair):
            if pair != _NO_POSITION:
                positions[str(name).strip()] = (pair[0], pair[1])
        elif at is not None:
            warnings.append(f"left out the position of {name}: it is not a pair of numbers")
    return positions


def _coordinate(value: Any) -> float:
    try:
        return math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan
