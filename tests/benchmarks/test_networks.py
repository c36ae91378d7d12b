import gzip

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

import multifocal as mf
from benchmarks import generators, networks, scaling

GENERATORS = [
    generators.lfr,
    generators.geometric,
    generators.power_law,
    generators.directed,
    generators.bipartite,
]


def test_a_file_gives_its_links_weights_and_sides(tmp_path):
    text = "# directed=0 weighted=1 nodes=4 links=2 bipartite_start=1\n0 1 2.5\n0 2 1\n"
    (tmp_path / "fork.txt.gz").write_bytes(gzip.compress(text.encode()))
    fork = networks.read_folder(tmp_path)["fork"]
    assert list(fork.to_networkx().edges(data="weight")) == [(0, 1, 2.5), (0, 2, 1)]
    assert (fork.kind, list(fork.model["features"])) == ("bipartite", [1, 2, 3])


@pytest.mark.parametrize("generate", GENERATORS)
def test_a_generator_repeats_and_gives_about_the_links_asked_for(generate):
    links = generate(20_000).links
    assert len(links) == pytest.approx(20_000, rel=0.2)
    assert len(np.unique(links, axis=0)) == len(links)
    assert np.array_equal(links, generate(20_000).links)


@pytest.mark.parametrize("generate", GENERATORS)
def test_every_form_of_a_network_has_the_same_flow(generate):
    network = generate(2000)
    first, *others = (mf.flow(G, damping=1, **network.model) for G in network.graphs().values())
    for other in others:
        assert other.node_flow == pytest.approx(first.node_flow)


@pytest.mark.parametrize("mixing", [0.1, 0.3, 0.6])
def test_lfr_has_the_mixing_asked_for(mixing):
    network = generators.lfr(20_000, mixing)
    source, target = network.planted[network.links.T]
    assert np.mean(source != target) == pytest.approx(mixing, abs=0.02)


def test_the_awkward_shapes_have_their_sizes():
    sizes = [(net.num_nodes, net.num_links) for net in (shape(100) for shape in scaling.SHAPES)]
    assert sizes == [(100, 99), (100, 99), (100, 180), (100, 0), (50, 100), (20, 100)]


def test_woven_copies_are_one_symmetric_network_with_the_same_degrees():
    network = generators.lfr(2000)
    matrix = scaling.woven(network, 10)
    assert (matrix != matrix.T).nnz == 0
    assert list(matrix.sum(axis=1)) == list(network.to_matrix().sum(axis=1)) * 10
    assert connected_components(matrix)[0] == 1
