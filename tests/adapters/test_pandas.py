import io

import numpy as np
import pandas as pd
import pytest
from support.graphs import HALVES, TRIANGLES, groups, to_dense

import multifocal as mf

FRAME = pd.DataFrame(to_dense(6, TRIANGLES), list("abcdef"), list("abcdef"))
TABLE = pd.DataFrame({"north": [2, 1, 0], "south": [0, 0, 1]}, ["oak", "elm", "palm"])


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME[list("fbdace")],
        FRAME.loc[list("fbdace")],
        FRAME.reset_index(drop=True),
        *(FRAME.astype(kind) for kind in (bool, "Int64", object, pd.SparseDtype(float, 0))),
    ],
)
def test_labels_are_kept_and_columns_matched_to_rows(frame):
    result = mf.community_vmt(frame)
    assert list(result) == [set("abc"), set("def")]
    assert "undirected" in str(result)


def test_a_file_with_numbers_for_labels():
    text = pd.DataFrame(FRAME.to_numpy()).iloc[:, ::-1].to_csv()
    assert list(mf.community_vmt(pd.read_csv(io.StringIO(text), index_col=0))) == HALVES
    with pytest.raises(ValueError, match="make it the index"):
        mf.community_vmt(pd.read_csv(io.StringIO(text)))


def test_species_by_region():
    for result in (
        mf.community_vmt(TABLE, features="rows"),
        mf.community_vmt(TABLE.T, features="columns"),
    ):
        assert groups(result) == groups([{"north", "oak", "elm"}, {"south", "palm"}])
        assert result.to_pandas().loc["north", "flow"] == pytest.approx(0.75)


def test_a_label_on_both_sides_is_two_nodes():
    result = mf.community_vmt(pd.DataFrame(np.eye(2)), features="rows")
    assert groups(result) == groups({("row", label), ("column", label)} for label in (0, 1))


@pytest.mark.parametrize(
    ("frame", "features", "message"),
    [
        (FRAME.rename(columns={"c": "C"}), None, "a row 'c' but no such column"),
        (FRAME.rename(index={"c": "a"}), None, "more than one row labelled 'a'"),
        (TABLE.astype("Int64").mask(TABLE == 2), "rows", r"\('oak', 'north'\), nan"),
        (TABLE.assign(family="x"), "rows", r"\('oak', 'family'\), 'x', is not a real number"),
    ],
)
def test_refusals(frame, features, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mf.community_vmt(frame, features=features)


def test_a_list_of_links_that_happens_to_be_square_is_no_matrix():
    links = pd.DataFrame({"Source": [0, 1, 2], "Target": [1, 2, 0], "Weight": [1, 2, 3]})
    assert mf.flow(links).node_flow * 12 == pytest.approx([4, 3, 5])
    with pytest.raises(ValueError, match=r"source= and target=.*'x', 'y', 'amount'"):
        mf.flow(links.set_axis(["x", "y", "amount"], axis=1))


@pytest.mark.parametrize("size", [5, 20])
def test_a_crosstab_is_never_square_by_position(size):
    table = pd.crosstab(np.arange(size), np.arange(size) + 1)
    for frame in (table, table.T, table.rename_axis(index=None, columns=None)):
        with pytest.raises(ValueError, match="reindex"):
            mf.flow(frame)
    nodes = range(size + 1)
    aligned = table.reindex(index=nodes, columns=nodes, fill_value=0)
    flow = mf.flow(aligned, directed=False).node_flow
    assert flow * 2 * size == pytest.approx([1, *[2] * (size - 1), 1])


def test_nodes_may_be_called_as_the_columns_of_links_are():
    names = ["from", "to", *"cdef"]
    frame = pd.DataFrame(FRAME.to_numpy(), names, names)
    assert list(mf.community_vmt(frame)) == [set(names[:3]), set("def")]
