"""Makes a result's certificate only when it is saved, and checks a saved one."""

from collections.abc import Callable
from functools import cached_property
from threading import RLock
from typing import TYPE_CHECKING, Any, Protocol

from hgrdsl.runtime.errors import HgrError, ReplayError

if TYPE_CHECKING:
    from hgrdsl.runtime.certificates.ledger import Ledger

_LOCK = RLock()
"""mpmath raises its precision for a while inside some functions."""


class Certifier(Protocol):
    def ledger(self) -> "Ledger": ...
    def certificate(self) -> list[Any] | None: ...


class Evidence:
    def __init__(self, certifier: Callable[[], Certifier] | None) -> None:
        self._certifier = certifier

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the certificate, and not the run behind it."""
        return Evidence, (None,), {"certificate": self.certificate}

    def __deepcopy__(self, _: object) -> "Evidence":
        return self

    @cached_property
    def certificate(self) -> list[Any] | None:
        """`None` if none is found."""
        try:
            with _LOCK:
                return self._certifier().certificate() if self._certifier else None
        except (HgrError, ArithmeticError):
            return None

    def check(self, saved: object) -> None:
        """A formula has no certifier, and so needs no certificate."""
        from hgrdsl.runtime.certificates.checker import check
        from hgrdsl.runtime.certificates.numbers import InvalidError

        if self._certifier:
            try:
                with _LOCK:
                    check(saved, self._certifier().ledger())
            except InvalidError as error:
                raise ReplayError(f"the certificate does not hold: {error}") from None
