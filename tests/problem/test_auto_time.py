import pickle

import networkx as nx
import pytest
from sklearn import datasets
from sklearn.neighbors import kneighbors_graph

import multifocal as mf

SAMPLES = {
    "blobs": lambda: datasets.make_blobs(
        [50, 300, 1500], centers=[(0, 0), (0, 8), (8, 0)], random_state=1
    ),
    "moons": lambda: datasets.make_moons(1500, noise=0.07, random_state=2),
    "separate moons": lambda: datasets.make_moons(1500, noise=0.03, random_state=3),
    "digits": lambda: datasets.load_digits(return_X_y=True),
}


def neighbours(name):
    points, groups = SAMPLES[name]()
    nearest = kneighbors_graph(points, 15)
    return nearest.maximum(nearest.T), dict(enumerate(groups))


@pytest.mark.parametrize("name", SAMPLES)
def test_the_clusters_of_a_neighbour_graph_stand_out(name):
    matrix, groups = neighbours(name)
    result = mf.community_vmt(matrix, markov_time="auto")
    assert mf.similarity(result, groups) > 0.85
    assert "the scale that stands out" in str(pickle.loads(pickle.dumps(result)))


@pytest.mark.parametrize("name", ["moons", "digits"])
def test_a_sweep_ranks_them_first(name):
    matrix, groups = neighbours(name)
    assert mf.similarity(mf.sweep(matrix, num_trials=3).robust[0], groups) > 0.85


@pytest.mark.parametrize(
    "G",
    [nx.grid_2d_graph(30, 30), nx.gnm_random_graph(500, 2000, 1), nx.cycle_graph(300), nx.Graph()],
)
def test_without_a_scale_the_time_is_1(G):
    result = G.community_vmt(markov_time="auto")
    assert result.markov_time == 1
    assert "no scale stands out" in str(result)


def test_of_several_scales_it_takes_the_finest():
    assert len(mf.examples.nested_hierarchy((4, 4)).community_vmt(markov_time="auto")) == 16


def test_the_time_belongs_to_the_graph():
    matrix, _ = neighbours("moons")
    result = mf.community_vmt(matrix, markov_time="auto", seed=7, hierarchical=True)
    assert result.markov_time == mf.flow(matrix, markov_time="auto").markov_time > 1
    paths = dict(enumerate(result.paths))
    assert mf.codelength(matrix, paths, markov_time="auto") == pytest.approx(result.codelength)
    assert mf.view(matrix, markov_time="auto").markov_time == result.markov_time


def test_what_goes_along_times_refuses_it():
    G = nx.barbell_graph(4, 0)
    for call in (mf.sweep, lambda G, **model: mf.sweep(G, dampings=[0, 1], **model)):
        with pytest.raises(ValueError, match="no markov_time='auto'"):
            call(G, markov_time="auto")
    with pytest.raises(ValueError, match="no markov_time"):
        mf.limits(G, [range(4), range(4, 8)], markov_time="auto")
