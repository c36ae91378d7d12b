"""Save a result, whole or not at all."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from multifocal.communities import Communities
from multifocal.formats.infomap_files import clu_lines, ftree_lines, tree_lines
from multifocal.formats.spreadsheet import write_csv

_LINES = {".tree": tree_lines, ".ftree": ftree_lines, ".clu": clu_lines}


def write_result(result: Communities, path: str | os.PathLike[str]) -> None:
    """Write a result in the format that the path's suffix names. `Communities.write` calls this."""
    path = Path(path).expanduser()
    suffix = path.suffix.lower()
    if suffix != ".csv" and suffix not in _LINES:
        raise ValueError(f"{path} must end in .tree, .ftree, .clu or .csv, to name the format")
    with replacing(path) as file:
        if suffix == ".csv":
            write_csv(result, file)
        else:
            file.writelines(line + "\n" for line in _LINES[suffix](result))


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write beside the file, and take its place only when all is on the disk."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    try:
        with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            if target.is_file():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        # The user knows nothing of the draft.
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
