"""A compiled pool as versioned JSON."""

import json
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from hgrdsl.runtime.errors import UndefinedError, UnreadableFileError
from hgrdsl.runtime.ir.renaming import clear_of_built_ins
from hgrdsl.runtime.ir.serialization import Codec
from hgrdsl.runtime.ir.theorem import Pool, Theorem

FORMAT = "hgrdsl pool"
POOL_VERSION = 2
"""Must grow with any change to what the codec stores. Format 2 adds words and named terms."""


class Origin(NamedTuple):
    """A source file. They are kept so that any later format can be compiled from them."""

    name: str
    text: str
    bundled: bool


def pool_text(pool: Pool, origins: Sequence[Origin]) -> str:
    content = {
        "format": FORMAT,
        "version": POOL_VERSION,
        "sources": [origin._asdict() for origin in origins],
        "pool": Codec().encode(pool),
    }
    return json.dumps(content | {"checksum": _checksum(content)}, separators=(",", ":")) + "\n"


def pool_from_text(text: str, name: str) -> Pool:
    """Needs neither the compiler nor its dependencies, and runs no code from the text."""
    damaged = UnreadableFileError(f"{name}: the pool is damaged; make it again with `hgrc build`")
    try:
        content = json.loads(text)
    except (RecursionError, ValueError):
        content = None
    if content is None and FORMAT in text[:100]:
        raise damaged
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise UnreadableFileError(f"{name}: not a compiled pool; `hgrc build` makes one")
    version = content.get("version")
    if type(version) is int and version > POOL_VERSION:
        raise UnreadableFileError(
            f"{name}: has format {version}, and this hgrdsl reads up to {POOL_VERSION}; upgrade it"
        )
    try:
        pool = content.pop("checksum") == _checksum(content) and Codec().decode(content["pool"])
        has_bundled = any(source["bundled"] for source in content["sources"])
    except (ArithmeticError, LookupError, RecursionError, TypeError, UndefinedError, ValueError):
        raise damaged from None
    if not isinstance(pool, Pool) or type(pool.theorems) is not tuple:
        raise damaged
    if not all(isinstance(theorem, Theorem) for theorem in pool):
        raise damaged
    return replace(clear_of_built_ins(pool), has_bundled=has_bundled)


def _checksum(content: dict[str, Any]) -> str:
    """Of the data and not of its layout, so a file may be indented or saved in another encoding."""
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
