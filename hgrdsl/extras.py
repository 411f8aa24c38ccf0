"""Says which extra to install, where one is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from hgrdsl.runtime.errors import MissingExtraError


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wraps the imports of the extra's libraries."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs the extra `{extra}` ({error}); "
            f'run `pip install ".[{extra}]"` in a clone of hgrdsl'
        ) from None
