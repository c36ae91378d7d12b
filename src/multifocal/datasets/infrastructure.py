"""The four networks of the paper's Table 1, all undirected and unweighted."""

from pathlib import Path

import networkx as nx

from multifocal.datasets.sources import fetch

_TUBE_LAYER = "1"


def streets_brasilia() -> nx.Graph:
    """One square mile of Brasília's streets: 179 junctions and 230 links.

    Returns
    -------
    networkx.Graph
        Nodes are the source's numbers, with ``name``, and ``x`` and ``y`` in metres. Links have a
        ``length`` in metres, which is not a weight.

    Examples
    --------
    >>> import multifocal as mf
    >>> len(mf.datasets.streets_brasilia())  # doctest: +SKIP
    179
    """
    (segments,) = fetch("streets_brasilia")
    G = nx.Graph(
        name="Streets of Brasília",
        citation="Crucitti, Latora and Porta (2006), Centrality measures in spatial networks of "
        "urban streets, Phys. Rev. E 73, 036125; Latora, Nicosia and Russo (2017), Complex "
        "Networks: Principles, Methods and Applications, Cambridge University Press.",
    )
    for _, u, u_x, u_y, v, v_x, v_y, length in _rows(segments):
        G.add_node(int(u), name=u, x=float(u_x), y=float(u_y))
        G.add_node(int(v), name=v, x=float(v_x), y=float(v_y))
        G.add_edge(int(u), int(v), length=float(length))
    return G


def circuit_s208() -> nx.Graph:
    """The electronic circuit s208, without directions: 122 gates and 189 links.

    Returns
    -------
    networkx.Graph
        Nodes are the source's numbers, with ``name``. The circuit has no coordinates.

    Examples
    --------
    >>> import multifocal as mf
    >>> len(mf.datasets.circuit_s208())  # doctest: +SKIP
    122
    """
    (wires,) = fetch("circuit_s208")
    G = nx.Graph(
        name="Circuit s208",
        citation="Brglez, Bryan and Kozminski (1989), the ISCAS89 benchmark circuits; "
        "Milo et al. (2002, 2004), from Uri Alon's collection of networks.",
    )
    G.add_edges_from((int(u), int(v)) for u, v, _ in _rows(wires))
    nx.set_node_attributes(G, {gate: str(gate) for gate in G}, "name")
    return G


def powergrid_europe() -> nx.Graph:
    """The power grid of continental Europe: 2,783 stations and 3,762 links.

    Returns
    -------
    networkx.Graph
        Nodes are the source's numbers, with ``name`` and the projected coordinates ``x`` and
        ``y``. Parallel lines count once.

    Examples
    --------
    >>> import multifocal as mf
    >>> len(mf.datasets.powergrid_europe())  # doctest: +SKIP
    2783
    """
    stations, lines = fetch("powergrid_europe")
    G = nx.Graph(
        name="European power grid",
        citation="Rosas-Casals, Valverde and Solé (2007), the UCTE grid, as used by Schaub, "
        "Delvenne, Yaliraki and Barahona (2012).",
    )
    for station, x, y in _rows(stations):
        G.add_node(int(station), name=station, x=float(x), y=float(y))
    G.add_edges_from((int(u), int(v)) for u, v in _rows(lines))
    return G


def london_tube() -> nx.Graph:
    """The London Underground: 271 stations and 312 links.

    Returns
    -------
    networkx.Graph
        Nodes are the stations' names as the source spells them, such as ``"oxfordcircus"``, with
        ``name``, longitude ``x`` and latitude ``y``. A link counts once, however many lines use it.

    Examples
    --------
    >>> import multifocal as mf
    >>> len(mf.datasets.london_tube())  # doctest: +SKIP
    271
    """
    stations, tracks = fetch("london_tube")
    G = nx.Graph(
        name="London Underground",
        citation="De Domenico, Solé-Ribalta, Gómez and Arenas (2014), the London multiplex "
        "transport network.",
    )
    G.add_edges_from((u, v) for layer, u, v, _ in _rows(tracks) if layer == _TUBE_LAYER)
    for station, name, latitude, longitude in _rows(stations)[1:]:
        if station in G:
            G.add_node(station, name=name, x=float(longitude), y=float(latitude))
    return nx.relabel_nodes(G, dict(G.nodes(data="name")))


def _rows(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
