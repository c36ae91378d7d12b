"""Open a network file of any supported format."""

from __future__ import annotations

import os
from pathlib import Path

from multifocal.adapters.edge_list import Graph
from multifocal.checks import flag
from multifocal.formats.collector import collector_paused
from multifocal.formats.graph import build_graph
from multifocal.formats.link_list import read_link_list
from multifocal.formats.markup.reading import FORMATS, read_markup
from multifocal.formats.pajek import is_pajek, read_pajek
from multifocal.formats.text.lines import Lines, read_text, suffix_of

# Some of these would pass for link lists, and give another network.
_OTHER_FORMATS = {
    (".tree", ".ftree", ".clu"): "a partition. Read it with multifocal.read_partition",
    (".adjlist",): "an adjacency list. Read it with networkx.read_adjlist",
    (".lgl",): "in the LGL format. Read it with igraph.Graph.Read_Lgl",
    (".dot", ".gv"): "for Graphviz. Read it with networkx.nx_pydot.read_dot",
    (".xlsx", ".xls", ".ods"): "a spreadsheet. Save it as CSV",
    (".zip", ".tar", ".tgz", ".7z", ".bz2", ".xz"): "packed, and not by gzip alone. Unpack it",
}


def read_network(
    path: str | os.PathLike[str], *, directed: bool | None = None, encoding: str | None = None
) -> Graph:
    r"""Read a Pajek file, a link list, GraphML, GML or GEXF. Any of them may be gzipped.

    Parameters
    ----------
    path : str or path
    directed : bool, optional
        By default the graph is directed only if the file says so.
    encoding : str, optional
        Needed only if the file is not in UTF-8, UTF-16 or Windows-1252.

    Returns
    -------
    networkx.Graph or networkx.DiGraph
        Nodes are keyed by their names or, where they have none, by their ids. They have ``x`` and
        ``y``, and ``bipartite`` (0 or 1), where the file does. Repeated links add up in ``weight``.

    Raises
    ------
    ValueError
        If a line is wrong or ambiguous. The message has its number, its text and the cause.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import multifocal as mf
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "links.csv")
    ...     _ = path.write_text("from;to;weight\nUmeå;Luleå;2,5\n", encoding="utf-8")
    ...     G = mf.read_network(path)
    >>> list(G.edges(data="weight"))
    [('Umeå', 'Luleå', 2.5)]
    """
    path = Path(path).expanduser()
    directed = None if directed is None else flag("directed", directed)
    suffix = suffix_of(path)
    for suffixes, advice in _OTHER_FORMATS.items():
        if suffix in suffixes:
            raise ValueError(f"by its suffix, {path} is {advice}.")
    with collector_paused():
        if suffix in FORMATS:
            return read_markup(path, suffix, directed, encoding)
        lines = Lines.of(path, read_text(path, encoding))
        if (position := lines.text.find("\0")) >= 0:
            cause = "a NUL character. Save the file as plain text or CSV, or pass its encoding=."
            raise lines.error(lines.number_at(position), cause)
        contents = read_pajek(lines, directed) if is_pajek(lines) else read_link_list(lines)
        return build_graph(contents, directed)
