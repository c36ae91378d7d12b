from collections import Counter

from support.real_data import needs_school

from multifocal import datasets


def test_contacts_are_counted_for_each_pair_and_hour(mirror):
    rows = ["Time id1 id2 c1 c2", "32400 2 1 1A Teachers", "35980 1 2 Teachers 1A"]
    rows += ["36000 1 2 Teachers 1A", "118800 2 3 1A 5B"]
    mirror.publish("primary_school", "\n".join(rows).replace(" ", "\t"))
    G = datasets.primary_school()
    assert dict(G.nodes(data="class")) == {1: "Teachers", 2: "1A", 3: "5B"}
    assert list(G.edges(data=True)) == [
        (1, 2, {"hour": "Day 1, 09:00", "weight": 2}),
        (1, 2, {"hour": "Day 1, 10:00", "weight": 1}),
        (2, 3, {"hour": "Day 2, 09:00", "weight": 1}),
    ]


@needs_school
def test_the_school_is_the_published_one():
    G = datasets.primary_school()
    sizes = Counter(group for _, group in G.nodes(data="class"))
    assert (len(G), len(sizes), sizes["Teachers"]) == (242, 11, 10)
    assert G.size("weight") == 125_773
    assert len({hour for _, _, hour in G.edges(data="hour")}) == 20
    assert "Stehlé" in G.graph["citation"]
