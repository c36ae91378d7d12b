import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from support.graphs import HALVES, TRIANGLES, to_dense

import multifocal as mf
from multifocal.options import checked_model
from multifocal.problem.reading import read_problem

MATRIX = to_dense(6, TRIANGLES)
FLOW = pytest.approx(np.array([2, 2, 3, 3, 2, 2]) / 14)
FORMATS = ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"]


def is_directed(matrix, **model):
    return "undirected" not in str(mf.community_vmt(matrix, **model))


@pytest.mark.parametrize(
    "matrix",
    [
        *(sparse.coo_array(MATRIX).asformat(name) for name in FORMATS),
        sparse.csr_matrix(MATRIX, dtype=bool),
        sparse.csr_matrix(MATRIX).todense(),
        *(MATRIX.astype(kind) for kind in (bool, "u1", "i8", "f2", ">f8", np.longdouble, object)),
        np.ma.masked_equal(MATRIX * 2 - 1, -1),
        np.asfortranarray(MATRIX * 1e308),
    ],
)
def test_every_format_and_type(matrix):
    result = mf.community_vmt(matrix)
    assert list(result) == HALVES
    assert result.flow.node_flow == FLOW
    assert list(zip(result.flow.source, result.flow.target, strict=True)) == TRIANGLES


def test_an_untidy_matrix_is_read_right_and_left_as_it_is():
    values, columns = [1.0, 0.0, 2.0, 5.0, 3.0], [1, 2, 1, 0, 0]
    matrix = sparse.csr_array((values, columns, [0, 4, 5, 5]), shape=(3, 3))
    assert mf.flow(matrix, self_loops=False).node_flow.tolist() == [0.5, 0.5, 0]
    assert (matrix.data.tolist(), matrix.indices.tolist()) == (values, columns)


def test_repeated_entries_add_up_without_overflow():
    matrix = sparse.coo_array((np.full(3, 200, np.uint8), ([0, 0, 1], [1, 1, 2])), shape=(3, 3))
    flow = mf.flow(matrix, directed=False, variable=False)
    assert flow.link_flow == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize("directed", [False, True])
def test_a_result_doesnt_change_with_its_matrix(directed):
    matrix = sparse.csr_array(MATRIX * np.add.outer(range(6), range(6)))
    expected = mf.flow(matrix, directed=directed).link_flow.tolist()
    result = mf.community_vmt(matrix, directed=directed)
    matrix.data[::2] = matrix.indices[:] = 0
    assert result.flow.link_flow.tolist() == expected


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
@pytest.mark.parametrize(
    ("cell", "change", "directed"),
    [((0, 1), 1e-12, False), ((0, 5), 1e-17, False), ((0, 1), 1e-3, True), ((0, 5), 1e-9, True)],
)
def test_symmetry_is_judged_up_to_rounding_at_any_scale(scale, cell, change, directed):
    matrix = MATRIX.copy()
    matrix[cell] += change
    assert is_directed(matrix * scale) == directed
    assert is_directed(matrix * scale, directed=True)


def test_a_heavy_link_doesnt_hide_the_direction_of_light_ones():
    matrix = np.roll(np.eye(5), 1, axis=1)
    matrix[0, 1] = matrix[1, 0] = 1e30
    assert is_directed(matrix)


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_correlations_are_undirected(kind):
    samples = np.random.default_rng(0).random((30, 50))
    assert not is_directed(np.corrcoef(samples, dtype=kind).clip(0), self_loops=False)


@pytest.mark.parametrize("half", [np.triu, np.tril])
def test_a_triangular_matrix_needs_a_direction(half):
    with pytest.raises(ValueError, match=r"triangular.*directed=False or directed=True"):
        mf.flow(half(MATRIX))
    assert mf.flow(half(MATRIX), directed=False).node_flow == FLOW
    assert is_directed(half(MATRIX), directed=True)


@pytest.mark.parametrize("diagonal", [1, np.nan, np.inf, -1])
def test_a_dropped_diagonal_may_hold_anything(diagonal):
    matrix = MATRIX + np.diag([diagonal] * 6)
    assert mf.flow(matrix, self_loops=False).node_flow == FLOW


@pytest.mark.parametrize("convert", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("bad", [-1, np.nan, np.inf])
def test_a_bad_entry_is_named(convert, bad):
    matrix = MATRIX.copy()
    matrix[4, 1] = bad
    with pytest.raises(ValueError, match=r"link \(4, 1\)"):
        mf.flow(convert(matrix))


@pytest.mark.parametrize("convert", [np.asarray, sparse.coo_array])
def test_a_table_has_its_rows_and_then_its_columns_as_nodes(convert):
    table = convert(np.array([[1, 0, 3], [0, 2, 2]]))
    assert mf.flow(table, features="rows").node_flow * 8 == pytest.approx([0, 0, 1, 2, 5])
    assert mf.flow(table, features="columns").node_flow * 8 == pytest.approx([4, 4, 0, 0, 0])
    result = mf.community_vmt(table, features="rows", weight=[1, 2, 3, 4])
    assert mf.codelength(table, result) == pytest.approx(result.codelength)


@pytest.mark.parametrize(
    ("matrix", "model", "message"),
    [
        (np.ones((3, 2)), {}, "not square"),
        (np.ones(3), {}, "two dimensions"),
        (MATRIX, {"features": "species"}, "'rows', 'columns'"),
        (MATRIX, {"weight": "length"}, "weight='length'"),
        (MATRIX * 1j, {}, "not a real number"),
        (sparse.coo_array((2**31, 2**31)), {}, "32-bit"),
    ],
)
def test_refusals(matrix, model, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mf.community_vmt(matrix, **model)


@pytest.mark.parametrize("directed", [False, True])
def test_reading_takes_little_memory(directed):
    random = np.random.default_rng(0)
    ends = random.integers(20_000, size=(2, 200_000))
    matrix = sparse.csr_array((random.random(200_000), tuple(ends)))
    matrix = matrix if directed else matrix + matrix.T
    read_problem(MATRIX, checked_model({}))
    tracemalloc.start()
    problem = read_problem(matrix, checked_model({}))
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    links = problem.network.num_links
    assert peak < 70 * links
    assert kept < (16 + 12) * links  # the core's own links take 16 bytes each
