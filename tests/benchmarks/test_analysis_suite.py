import numpy as np
import pytest

from benchmarks.analysis import flora


def test_the_generated_flora_has_the_papers_range_sizes():
    network = flora(20_000)
    region, species = network.links.T
    ranges = np.bincount(species)[368:]
    assert (network.num_nodes, len(ranges), region.max()) == (20_368, 20_000, 367)
    assert len(np.unique(network.links, axis=0)) == network.num_links
    assert (ranges == 1).mean() == pytest.approx(0.5, abs=0.01)
    assert (ranges < 10).mean() == pytest.approx(0.9, abs=0.01)
