"""The parts of a saved proof that are only wording, and the seal that shows them unedited.

Sealed prose need not be what a replay would write, so theorems and solutions may be reworded.
"""

import json
from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any

_PROSE = ("title", "relation", "conditions", "substituted", "solving", "chains")
_NESTED = ("configurations", "steps", "folded")


class _AnyWording:
    def __eq__(self, other: object) -> bool:
        return True


def seal_of(saved: Mapping[str, Any]) -> str:
    return sha256(
        json.dumps(list(_prose(saved)), sort_keys=True, default=repr).encode()
    ).hexdigest()[:16]


def in_any_wording(record: Any) -> Any:
    """A copy whose prose equals anything."""
    if not isinstance(record, Mapping):
        return record
    nested = {f: list(map(in_any_wording, record[f])) for f in _NESTED if _has_list(record, f)}
    return {**record, **nested, **{field: _AnyWording() for field in _PROSE if field in record}}


def _prose(record: Any) -> Iterator[Any]:
    if isinstance(record, Mapping):
        yield [record.get(field) for field in _PROSE]
        for part in (part for f in _NESTED if _has_list(record, f) for part in record[f]):
            yield from _prose(part)


def _has_list(record: Mapping[str, Any], field: str) -> bool:
    return isinstance(record.get(field), list)
