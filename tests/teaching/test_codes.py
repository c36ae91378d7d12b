import math
from itertools import permutations

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import multifocal as mf
from multifocal.teaching import Code, random_walk

BARBELL, HALVES = nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]


def entropy(*counts):
    return -sum(count / sum(counts) * math.log2(count / sum(counts)) for count in counts)


def test_two_triangles_by_hand():
    # Of 14 link ends, each triangle's nodes have 2, 2 and 3, and its exit 1.
    code = Code(BARBELL, HALVES)
    assert code.codelength == pytest.approx(2 / 14 + 16 / 14 * entropy(2, 2, 3, 1))
    assert code.bits_per_step == pytest.approx(2 / 14 + 16 / 14 * 2)
    assert code.huffman_bound == pytest.approx(code.codelength + 18 / 14)
    assert sorted(code.enter.values()) == ["0", "1"]
    words, enter = code.codewords, code.enter
    assert code.encode([1, 2, 3]) == (
        enter[0,] + words[1] + words[2] + code.exit[0,] + enter[1,] + words[3]
    )


def test_the_one_level_code_has_only_nodes():
    code = Code(BARBELL)
    assert code.codelength == pytest.approx(entropy(2, 2, 3, 3, 2, 2))
    assert code.bits_per_step == pytest.approx((2 * 6 + 3 * 8) / 14)
    assert code.enter == code.exit == {}
    assert code.codewords == Code(BARBELL, [set(BARBELL)]).codewords


@pytest.mark.parametrize(
    ("G", "partition"),
    [
        (mf.examples.cliques_and_chain(), None),
        (mf.examples.cliques_and_chain(), "planted"),
        (mf.examples.nested_hierarchy((2, 3)), "planted_path"),
        (nx.les_miserables_graph(), None),
        (nx.karate_club_graph(), "club"),
    ],
)
def test_a_long_walk_lies_between_the_codelength_and_huffmans_bound(G, partition):
    code, walk = Code(G, partition), random_walk(G, 50_000)
    bits = code.encode(walk)
    assert code.decode(bits) == walk
    assert code.codelength == pytest.approx(mf.codelength(G, partition or [set(G)], variable=False))
    assert code.codelength < len(bits) / len(walk) < code.huffman_bound
    assert len(bits) / len(walk) == pytest.approx(code.bits_per_step, rel=0.01)


def test_nested_modules_are_left_and_entered_in_turn():
    G = mf.examples.nested_hierarchy((2, 2), 3)
    code = Code(G, "planted_path")
    _, crossing = code.spell([0, 11])
    assert [(word.kind, len(word.codebook)) for word in crossing] == [
        ("exit", 2),
        ("exit", 1),
        ("enter", 0),
        ("enter", 1),
        ("node", 2),
    ]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    links=st.lists(st.tuples(*[st.integers(0, 6)] * 2, st.integers(1, 9)), min_size=1, max_size=14),
    paths=st.lists(
        st.sampled_from([(0,), (1, 0), (1, 1), (2, 0, 0), (2, 0, 1), (2, 1)]),
        min_size=7,
        max_size=7,
    ),
    kind=st.sampled_from([nx.MultiGraph, nx.MultiDiGraph]),
    modular=st.booleans(),
    seed=st.integers(0, 99),
)
def test_any_walk_under_any_modules_comes_back_exactly(links, paths, kind, modular, seed):
    G = nx.empty_graph(7, kind)
    G.add_weighted_edges_from(links)
    code = Code(G, dict(enumerate(paths)) if modular else None)
    walk = random_walk(G, 60, seed=seed)
    assert code.decode(code.encode(walk)) == walk
    assert code.codelength - 1e-9 <= code.bits_per_step <= code.huffman_bound + 1e-9
    for codebook in code.codebooks.values():
        assert not any(a.bits.startswith(b.bits) for a, b in permutations(codebook, 2))


def test_steps_on_a_lone_node_are_counted():
    code = Code(nx.Graph([("a", "a")]))
    assert code.decode(code.encode("aaa")) == ["a", "a", "a"]
    assert code.decode(code.encode([])) == []


def test_codewords_do_not_depend_on_the_order_of_nodes():
    assert Code(nx.Graph(reversed(list(BARBELL.edges)))).codewords == Code(BARBELL).codewords


def test_bits_may_be_copied_with_spaces():
    code = Code(BARBELL, HALVES)
    spaced = " ".join(word.bits for step in code.spell([2, 3]) for word in step) + "\n"
    assert code.decode(spaced) == [2, 3]


def test_bits_that_are_no_walk_are_refused():
    code = Code(BARBELL, HALVES)
    whole = code.encode([2])
    for unfinished in ("0", code.exit[0,], code.exit[0,] + code.enter[1,]):
        with pytest.raises(ValueError, match=f"after the first {len(whole)} are not a whole step"):
            code.decode(whole + unfinished)
    with pytest.raises(ValueError, match="not '2'"):
        code.decode("012")
    with pytest.raises(TypeError, match="string"):
        code.decode([0, 1])


def test_a_walk_that_has_no_code_is_refused():
    code = Code(nx.Graph([(0, 1), (2, 3)]), [{0, 1}, {2, 3}])
    with pytest.raises(ValueError, match="visits 9"):
        code.encode([0, 9])
    with pytest.raises(ValueError, match="no link leaves"):
        code.encode([0, 2])


def test_the_table_lists_every_codeword():
    table = Code(BARBELL, HALVES).to_pandas()
    assert table["kind"].value_counts().to_dict() == {"node": 6, "enter": 2, "exit": 2}
    assert table["rate"].sum() == pytest.approx(18 / 14)
