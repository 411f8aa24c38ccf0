"""Decodes JSON, with errors that name the place."""

import json

from hgrdsl.runtime.errors import ProblemError


def decode_json(text: str, file: str, line: int = 1) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{file}:{line + error.lineno - 1}:{error.colno}"
        raise ProblemError(f"{place}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise ProblemError(
            f"{file}:{line}: the JSON nests too deep, or a number is too long"
        ) from None
