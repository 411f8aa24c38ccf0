"""Writes a file whole or not at all."""

import tempfile
from pathlib import Path

from hgrdsl.runtime.errors import UnreadableFileError


def write_file(path: Path, data: bytes) -> None:
    """Makes its folder if need be, follows a link, and keeps an old file's permissions."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file would be private to its owner; one in a temporary folder obeys the umask.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as folder:
            draft = Path(folder) / target.name
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise write_error(path, error) from None


def write_error(path: Path | str, error: OSError) -> UnreadableFileError:
    return UnreadableFileError(f"{path}: cannot be written: {error.strerror}")
