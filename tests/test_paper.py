"""The central claims of Edler, Smiljanić, Holmgren, Antonelli and Rosvall (2022)."""

import random
from functools import cache

import igraph as ig
import networkx as nx
import pytest
from support.real_data import needs_real_data

import multifocal as mf
from multifocal.examples import cliques_and_chain, planted_communities, ring_of_cliques

CONSTANT, VARIABLE = {"variable": False}, {"damping": 0}
LENGTHS = [5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50]
# Table 1's mean numbers of communities, at constant and at variable time.
PUBLISHED = {
    "streets_brasilia": [23.73, 16.39],
    "circuit_s208": [18.43, 7.66],
    "powergrid_europe": [245.67, 75.95],
    "london_tube": [37.42, 20.66],
}


def same(result, communities):
    return sorted(map(sorted, result)) == sorted(map(sorted, communities))


def first_split(clique_size, **model):
    """The shortest of Figure 2's chains for which a map beats the planted one."""
    for length in LENGTHS:
        G = cliques_and_chain(clique_size or length, length, bridges=0)
        if G.community_vmt(**model).codelength < mf.codelength(G, "planted", **model) - 1e-9:
            return length
    return None


def test_figure_1_only_variable_time_finds_both_cliques_and_the_chain():
    G = cliques_and_chain()
    left, right, chain = planted_communities(G)
    assert same(G.community_vmt(**CONSTANT), [left, right, range(10, 14), range(14, 18)])
    assert same(G.community_vmt(**CONSTANT, markov_time=2), [left | right, chain])
    assert same(G.community_vmt(damping=0), [left, right, chain])
    assert same(G.community_vmt(), [left, right, chain])


@pytest.mark.parametrize("clique_size", [5, 10, None])
def test_figure_2_constant_time_splits_all_but_short_chains(clique_size):
    assert first_split(clique_size, **CONSTANT) == 6


def test_figure_2_variable_time_splits_later_with_larger_cliques_and_never_if_they_grow():
    assert [first_split(size, **VARIABLE) for size in (5, 10, None)] == [12, 25, None]


@pytest.mark.parametrize(("clique_size", "length"), [(5, 10), (10, 20)])
def test_figure_2_leiden_splits_earlier_than_variable_time(clique_size, length):
    G = cliques_and_chain(clique_size, length, bridges=0)
    random.seed(0)
    assert len(ig.Graph.from_networkx(G).community_leiden("modularity", n_iterations=-1)) > 3
    assert same(G.community_vmt(**VARIABLE), planted_communities(G))


@pytest.mark.parametrize(("clique_size", "length"), [(5, 8), (10, 20), (20, 20)])
def test_figure_s1_variable_time_widens_the_window_to_include_time_1(clique_size, length):
    G = cliques_and_chain(clique_size, length, bridges=1, tail=True)
    constant, variable = (mf.limits(G, "planted", **model) for model in (CONSTANT, VARIABLE))
    assert variable.field_of_view < 1 < constant.field_of_view
    assert variable.resolution >= 0.99 * constant.resolution > 1


@pytest.mark.parametrize("clique_size", [5, 10])
def test_figure_s1_constant_time_1_keeps_a_tail_whole_only_below_length_7(clique_size):
    five, six, seven = (
        mf.limits(cliques_and_chain(clique_size, n, bridges=1, tail=True), "planted", **CONSTANT)
        for n in (5, 6, 7)
    )
    assert 0.8 < five.field_of_view < 1 < seven.field_of_view
    assert six.field_of_view == pytest.approx(1, rel=0.01)


def test_modularity_merges_the_cliques_of_a_ring_and_the_map_equation_does_not():
    G = ring_of_cliques(30, 5)
    cliques = planted_communities(G)
    pairs = [one | other for one, other in zip(cliques[::2], cliques[1::2], strict=True)]
    assert nx.community.modularity(G, pairs) > nx.community.modularity(G, cliques)
    assert same(G.community_vmt(), cliques)


@cache
def table_1(name):
    G = getattr(mf.datasets, name)()
    return [mf.significance(G, 100, discard=0, **model) for model in (CONSTANT, VARIABLE)]


@needs_real_data
@pytest.mark.parametrize("name", PUBLISHED)
def test_table_1_the_numbers_of_communities_are_near_the_published_ones(name):
    ours = [runs.mean_communities for runs in table_1(name)]
    assert ours == pytest.approx(PUBLISHED[name], rel=0.15)


@needs_real_data
@pytest.mark.parametrize("name", PUBLISHED)
def test_table_1_variable_time_gives_far_fewer_communities(name):
    constant, variable = (runs.mean_communities for runs in table_1(name))
    # The paper claims over 30%. Its Brasília has 31%, and half a community tips that.
    assert 1 - variable / constant > (0.25 if name == "streets_brasilia" else 0.3)


@needs_real_data
@pytest.mark.parametrize("name", PUBLISHED)
def test_table_1_searches_at_variable_time_agree(name):
    _, variable = table_1(name)
    assert variable.mean_ami >= 0.9


@needs_real_data
def test_figure_4_variable_time_needs_fewer_bioregions_and_keeps_the_continents_apart():
    G = mf.datasets.palms()
    constant, variable = (
        mf.significance(G, 20, features="is_species", hierarchical=True, **model)
        for model in (CONSTANT, {"damping": 1})
    )
    assert variable.mean_communities < constant.mean_communities
    assert variable.separation("CLM", "PER") == 0
    assert variable.separation("CLM", "ZAI") == variable.separation("ZAI", "BOR") == 1
