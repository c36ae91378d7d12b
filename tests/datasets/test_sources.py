import socket

import pytest

from multifocal.datasets import sources
from multifocal.datasets.sources import fetch


def test_addresses_are_pinned_to_a_commit():
    (source,) = sources.SOURCES["circuit_s208"]
    assert source.url == (
        "https://raw.githubusercontent.com/JackMurdochMoore/net-corr-dim/"
        "e38439305a6be4bb6439e624e7c9b9122ec715e6/networks/s208_st.txt"
    )


def test_files_are_downloaded_once(mirror):
    mirror.publish("powergrid_europe", "nodes", "edges")
    for _ in range(2):
        assert [path.read_text() for path in fetch("powergrid_europe")] == ["nodes", "edges"]
    assert len(mirror.requests) == 2


def test_a_damaged_cache_is_mended(mirror):
    mirror.publish("circuit_s208", "1 2 1\n")
    fetch("circuit_s208")[0].write_text("1 2")
    assert fetch("circuit_s208")[0].read_text() == "1 2 1\n"


def test_a_wrong_download_is_refused_and_not_kept(mirror):
    (served,) = mirror.publish("circuit_s208", "1 2 1\n")
    served.write_text("<html>Please log in</html>")
    with pytest.raises(OSError, match=r"Could not download s208_st\.txt: SHA256"):
        fetch("circuit_s208")
    assert not [path for path in mirror.cache.rglob("*") if path.is_file()]


def test_a_file_that_is_gone_is_named(mirror):
    mirror.publish("powergrid_europe", "nodes", "edges")[1].unlink()
    with pytest.raises(OSError, match=r"Could not download UCTE_edges\.txt: .*404"):
        fetch("powergrid_europe")


def test_without_a_network_the_advice_works(mirror, monkeypatch):
    mirror.publish("powergrid_europe", "nodes", "edges")
    folder = mirror.cache / "powergrid_europe"
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(sources, "HOST", f"http://127.0.0.1:{not_listening.getsockname()[1]}")
        with pytest.raises(OSError, match="MULTIFOCAL_DATA") as error:
            fetch("powergrid_europe")
        assert str(folder) in str(error.value)
        assert all(source.url in str(error.value) for source in sources.SOURCES["powergrid_europe"])

        (folder / "UCTE_nodes.txt").write_text("nodes")
        (folder / "UCTE_edges.txt").write_text("edges")
        assert [path.read_text() for path in fetch("powergrid_europe")] == ["nodes", "edges"]


@pytest.fixture
def own_file(mirror, tmp_path, monkeypatch):
    mirror.publish("circuit_s208", "1 2 1\n")
    monkeypatch.setenv("MULTIFOCAL_DATA", str(tmp_path / "own"))
    path = tmp_path / "own" / "circuit_s208" / "s208_st.txt"
    path.parent.mkdir(parents=True)
    yield path
    assert mirror.requests == []


def test_the_named_folder_is_used(own_file):
    own_file.write_bytes(b"1 2 1\n")
    assert fetch("circuit_s208") == [own_file]


def test_a_file_missing_from_the_named_folder_says_what_to_fetch(own_file):
    with pytest.raises(FileNotFoundError) as error:
        fetch("circuit_s208")
    assert str(own_file) in str(error.value)
    assert sources.SOURCES["circuit_s208"][0].url in str(error.value)


def test_a_changed_file_in_the_named_folder_is_refused_and_left_alone(own_file):
    own_file.write_bytes(b"1 3 1\n")
    with pytest.raises(ValueError, match="not the published file"):
        fetch("circuit_s208")
    assert own_file.read_bytes() == b"1 3 1\n"


def test_an_empty_variable_counts_as_unset(mirror, monkeypatch):
    mirror.publish("circuit_s208", "1 2 1\n")
    monkeypatch.setenv("MULTIFOCAL_DATA", "")
    assert fetch("circuit_s208") == [mirror.cache / "circuit_s208" / "s208_st.txt"]
