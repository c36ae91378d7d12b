"""Networks of states and layers in Infomap's format, and results on them."""

import random

from support.files import result_with

import multifocal as mf

NODES = {3: "Al", 5: "Bo", 8: "Cy", 9: "Di", 20: "Ed", 21: "Flo", 22: "Gus"}
VERTICES = "*Vertices 7\n" + "".join(f'{id_} "{name}"\n' for id_, name in NODES.items())
LAYERS = (0, 2, 7)
PATHS = [(0, 0), (0, 1), (1,), (2, 0, 0), (2, 0, 1), (2, 1)]
PARTITIONS = [".tree", ".ftree", ".clu", ".csv"]


def text_of(kind, seed=0):
    rng = random.Random(seed)

    def section(name, *choices, count=30, keep=lambda *_: True):
        rows = [[rng.choice(list(each)) for each in choices] for _ in range(count)]
        lines = (" ".join(map(str, [*row, rng.randint(1, 9) / 2])) for row in rows if keep(*row))
        return "\n".join([f"*{name}", *lines, ""])

    if kind == "States":
        states = range(40, 0, -3)
        listed = "".join(f"{state} {rng.choice(list(NODES))}\n" for state in states)
        return f"{VERTICES}*States\n{listed}" + section("Links", states, states, count=50)
    if kind == "Multilayer":
        # At variable time, Infomap would count an undirected link twice that is listed both ways.
        def one_way(*ids):
            return (ids[:2] <= ids[2:]) == (sum(ids) % 2 == 0)

        return VERTICES + section(kind, LAYERS, NODES, LAYERS, NODES, count=100, keep=one_way)
    text = VERTICES + section("Intra", LAYERS, NODES, NODES)
    if kind == "Inter":
        text += section(kind, LAYERS, NODES, LAYERS, keep=lambda one, _, other: one != other)
    return text


def scattered(G, level=-1, seed=0, **model):
    """A result with an uneven tree, in which most nodes overlap."""
    rng = random.Random(seed)
    paths = {node: rng.choice(PATHS) for node in mf.flow(G, **model).nodes}
    return result_with(G, paths, level, **model)
