"""Save a result, whole or not at all."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from multifocal.formats.collector import collector_paused
from multifocal.formats.infomap.writing import clu_lines, ftree_lines, tree_lines
from multifocal.formats.markup.columns import Network
from multifocal.formats.markup.gexf import gexf_lines
from multifocal.formats.markup.graphml import graphml_lines
from multifocal.formats.spreadsheet import write_csv
from multifocal.results.communities import Communities

Writer = Callable[[Communities, TextIO], None]


def _by_lines(lines: Callable[[Communities], Iterator[str]]) -> Writer:
    return lambda result, file: file.writelines(line + "\n" for line in lines(result))


_WRITERS: dict[str, Writer] = {
    ".tree": _by_lines(tree_lines),
    ".ftree": _by_lines(ftree_lines),
    ".clu": _by_lines(clu_lines),
    ".csv": write_csv,
    ".graphml": _by_lines(lambda result: graphml_lines(Network.of(result))),
    ".gexf": _by_lines(lambda result: gexf_lines(Network.of(result))),
}


def write_result(result: Communities, path: str | os.PathLike[str]) -> None:
    """Write a result in the format that the path's suffix names. `Communities.write` calls this."""
    path = Path(path).expanduser()
    if (write := _WRITERS.get(path.suffix.lower())) is None:
        *others, last = _WRITERS
        raise ValueError(f"{path} must end in {', '.join(others)} or {last}, to name the format")
    with collector_paused(), replacing(path) as file:
        write(result, file)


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
