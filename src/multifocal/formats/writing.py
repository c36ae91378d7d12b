"""Save a result, whole or not at all."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from multifocal.checks import flag
from multifocal.formats.collector import collector_paused
from multifocal.formats.infomap.writing import clu_lines, tree_lines
from multifocal.formats.markup.columns import Network
from multifocal.formats.markup.gexf import gexf_lines
from multifocal.formats.markup.graphml import graphml_lines
from multifocal.formats.spreadsheet import write_csv
from multifocal.results.communities import Communities

#: Each takes a result, and whether to keep its states apart.
_OF_INFOMAP: dict[str, Callable[[Communities, bool], Iterator[str]]] = {
    ".tree": tree_lines,
    ".ftree": partial(tree_lines, with_links=True),
    ".clu": clu_lines,
}
_MARKUP = {".graphml": graphml_lines, ".gexf": gexf_lines}


def write_result(result: Communities, path: str | os.PathLike[str], states: bool = True) -> None:
    """Write a result in the format that the path's suffix names. `Communities.write` calls this."""
    path, states = Path(path).expanduser(), flag("states", states)
    *others, last = suffixes = [*_OF_INFOMAP, ".csv", *_MARKUP]
    if (suffix := path.suffix.lower()) not in suffixes:
        raise ValueError(f"{path} must end in {', '.join(others)} or {last}, to name the format")
    if not states and suffix not in _OF_INFOMAP:
        raise ValueError(f"states=False is for a .tree, an .ftree or a .clu, and {path} is none")
    with collector_paused(), replacing(path) as file:
        if suffix in _OF_INFOMAP:
            file.writelines(line + "\n" for line in _OF_INFOMAP[suffix](result, states))
        elif suffix in _MARKUP:
            file.writelines(line + "\n" for line in _MARKUP[suffix](Network.of(result)))
        else:
            write_csv(result, file)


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
