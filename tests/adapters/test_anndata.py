import pickle

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from support.graphs import TRIANGLES, groups, to_dense

import multifocal as mf
from multifocal.viewer.scene.coordinates import given_coordinates

UMAP = np.array([[0, 0], [1, 0], [1, 1], [5, 5], [6, 5], [6, 7]], np.float32)


@pytest.fixture
def adata():
    return anndata.AnnData(
        obs=pd.DataFrame({"cell_type": list("TTTBBB")}, index=list("fedcba")),
        obsp={"connectivities": sparse.csr_matrix(to_dense(6, TRIANGLES), dtype=np.float32)},
        obsm={"X_umap": UMAP, "X_pca": np.tile(-UMAP, 3)},
    )


def test_communities_become_a_categorical_column(adata):
    result = mf.community_vmt(adata)
    assert groups(result) == groups([set("fed"), set("cba")])
    column = adata.obs["community_vmt"]
    assert (column.dtype, column.to_dict()) == ("category", result.to_dict())
    assert mf.similarity(result, "cell_type") == 1
    for partition in (result, "cell_type", "community_vmt", "community_vmt_path"):
        assert mf.codelength(adata, partition) == pytest.approx(result.codelength)


def test_only_community_vmt_and_annotate_write(adata, tmp_path):
    result = mf.community_vmt(adata, attribute=None)
    mf.significance(adata)
    assert list(adata.obs) == ["cell_type"]
    other = adata[::-1].copy()
    result.annotate(other, flow=True)
    assert other.obs["community_vmt"].to_dict() == result.to_dict()
    assert other.obs["community_vmt_flow"].to_numpy() * 14 == pytest.approx([2, 2, 3, 3, 2, 2])
    result.write(tmp_path / "cells.clu")
    assert mf.similarity(result, mf.read_partition(tmp_path / "cells.clu", adata)) == 1


def test_it_is_drawn_at_its_umap(adata):
    result = mf.community_vmt(adata)
    for each in (result, pickle.loads(pickle.dumps(result))):
        problem = each.found.problem
        position = given_coordinates(problem, None, None).position
        assert problem.nodes.outward(position).tolist() == UMAP.tolist()
    problem = result.found.problem
    position = given_coordinates(problem, "X_pca", None).position
    assert problem.nodes.outward(position).tolist() == (-UMAP).tolist()


def test_refusals(adata):
    adata.obs_names = list("aabcde")
    with pytest.raises(ValueError, match="obs_names_make_unique"):
        mf.community_vmt(adata)
    adata.obsp["distances"] = adata.obsp.pop("connectivities")
    with pytest.raises(ValueError, match=r"pp\.neighbors.*'distances'"):
        mf.community_vmt(adata)
