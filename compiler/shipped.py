"""The bundled library as it ships, compiled, so that a first answer does not wait for that.

`scripts/test --bless` writes the file, and a test fails while it is out of date.
"""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import hgrdsl.theorems
from hgrdsl.compiler.source import Source
from hgrdsl.runtime.ir.serialization import Codec
from hgrdsl.runtime.ir.theorem import Pool

SHIPPED = Path(hgrdsl.theorems.__file__).with_name("compiled.json")


def shipped_pool(sources: Sequence[Source]) -> Pool | None:
    """`None` if the sources have been edited since."""
    digest, nodes = json.loads(SHIPPED.read_bytes())
    return Codec().decode(nodes) if digest == _digest_of(sources) else None


def as_shipped(pool: Pool, sources: Sequence[Source]) -> bytes:
    return json.dumps([_digest_of(sources), Codec().encode(pool)], separators=(",", ":")).encode()


def _digest_of(sources: Sequence[Source]) -> str:
    return sha256("\0".join(source.text for source in sources).encode()).hexdigest()
