"""Open a network file of any supported format."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Literal

from multifocal.adapters.edge_list import Graph
from multifocal.checks import flag
from multifocal.formats.collector import collector_paused
from multifocal.formats.graph import build_graph
from multifocal.formats.link_list import read_link_list
from multifocal.formats.markup.reading import FORMATS, read_markup
from multifocal.formats.matrix import MATRIX_MARKET, read_matrix_market
from multifocal.formats.pajek import is_pajek, read_pajek
from multifocal.formats.text.lines import Lines, read_text, suffix_of
from multifocal.options import Column, checked_column

# Some of these would pass for link lists, and give another network.
_OTHER_FORMATS = {
    (".tree", ".ftree", ".clu"): "a partition. Read it with multifocal.read_partition",
    (".adjlist",): "an adjacency list. Read it with networkx.read_adjlist",
    (".lgl",): "in the LGL format. Read it with igraph.Graph.Read_Lgl",
    (".dot", ".gv"): "for Graphviz. Read it with networkx.nx_pydot.read_dot",
    (".xlsx", ".xls", ".ods"): "a spreadsheet. Save it as CSV",
    (".parquet", ".feather", ".arrow"): "a table. Read it with pandas, and pass it as it is",
    (".zip", ".tar", ".tgz", ".7z", ".bz2", ".xz"): "packed, and not by gzip alone. Unpack it",
}


def read_network(
    path: str | os.PathLike[str],
    *,
    source: Column = None,
    target: Column = None,
    weight: Column = "weight",
    layer: Column | Literal[False] = None,
    directed: bool | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
) -> Graph:
    r"""Read a link list, a matrix, a Pajek file, GraphML, GML or GEXF. Any of them may be gzipped.

    Parameters
    ----------
    path : str or path
    source, target : str or int, optional
        A link list's columns, by name or place. Names such as ``from`` and ``to``, or ``gene1``
        and ``gene2``, need neither.
    weight : str, int or None, default "weight"
        The column that becomes the links' ``weight``: by default one with a known name, such as
        ``weight`` or ``count``, or the third if there is no header. With None each row weighs 1.
        In GraphML, GML and GEXF it is an attribute of the links.
    layer : str, int or False, optional
        The column that holds each link's layer, or in GraphML, GML and GEXF the attribute. A link
        list with a column named ``layer`` needs this, or False to add its layers up.
    directed : bool, optional
        By default the graph is directed only if the file says so.
    decimal : "." or ",", optional
        The decimal mark, where a CSV file's weights leave it open. The other groups thousands.
    encoding : str, optional
        Needed only if the file is not in UTF-8, UTF-16 or Windows-1252.

    Returns
    -------
    networkx.Graph or networkx.DiGraph
        Nodes are keyed by their names or, where they have none, by their ids. They have ``x`` and
        ``y``, and ``bipartite`` (0 or 1), where the file does. Repeated links add up in ``weight``.
        Parallel links with more than a weight, such as a layer, make a multigraph. A graph of
        layers or of states says so itself, and needs no ``layer=`` or ``physical=`` later.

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
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}")
    given = {"source": (source, None), "target": (target, None), "weight": (weight, "weight")}
    chosen = {role: checked_column(role, c) for role, (c, default) in given.items() if c != default}
    if layer is not None:
        chosen["layer"] = None if layer is False else checked_column("layer", layer)

    def refuse_keywords() -> None:
        if keyword := next(iter(chosen), decimal and "decimal"):
            raise ValueError(f"{keyword}= is for a link list, and {path} is not one")

    suffix = suffix_of(path)
    for suffixes, advice in _OTHER_FORMATS.items():
        if suffix in suffixes:
            raise ValueError(f"by its suffix, {path} is {advice}.")
    with collector_paused():
        if suffix in FORMATS:
            name, layer = chosen.pop("weight", "weight"), chosen.pop("layer", None)
            refuse_keywords()
            return read_markup(path, suffix, directed, encoding, name, layer)
        lines = Lines.of(path, read_text(path, encoding))
        if (position := lines.text.find("\0")) >= 0:
            cause = "a NUL character. Save the file as plain text or CSV, or pass its encoding=."
            raise lines.error(lines.number_at(position), cause)
        if (is_matrix := MATRIX_MARKET.match(lines.text)) or is_pajek(lines):
            refuse_keywords()
            read = read_matrix_market if is_matrix else read_pajek
            contents = read(lines, directed)
            return build_graph(contents, contents.is_expanded or directed)
        return build_graph(read_link_list(lines, chosen, directed, decimal), directed)
