import copyreg
import io
import pickle

import networkx as nx
import pytest

import multifocal as mf

G = nx.barbell_graph(4, 0)
ANALYSES = {
    "sweep": lambda: mf.sweep(G, [1, 2]),
    "significance": lambda: mf.significance(G, 3),
    "track": lambda: mf.track([G, G]),
    "limits": lambda: mf.limits(G, [range(4), range(4, 8)]),
}


@pytest.mark.parametrize("name", ANALYSES)
def test_a_pickle_names_nothing_of_ours_but_the_restoring_functions(name):
    ours = set()

    class Watching(pickle.Unpickler):
        def find_class(self, module, name):
            if module.startswith("multifocal"):
                ours.add(f"{module}.{name}")
            return super().find_class(module, name)

    Watching(io.BytesIO(pickle.dumps(ANALYSES[name]()))).load()
    assert f"multifocal.analysis.storage.restore_{name}" in ours
    assert all(".storage.restore_" in named for named in ours)


@pytest.mark.parametrize("name", ANALYSES)
def test_a_pickle_from_a_later_release_is_refused(name):
    analysis = ANALYSES[name]()
    restore, (version, state) = copyreg.dispatch_table[type(analysis)](analysis)
    with pytest.raises(ValueError, match="later release"):
        restore(version + 1, state)
