from pathlib import Path

import pytest

import multifocal as mf


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """Save text or bytes under a name, and return the path."""
    folder = tmp_path_factory.mktemp("saved")

    def save(content, name="network.txt"):
        path = folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture(scope="session")
def read(saved):
    """Read a network from its file's content."""
    return lambda content, name="network.txt", **options: mf.read_network(
        saved(content, name), **options
    )
