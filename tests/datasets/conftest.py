import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pooch
import pytest

from multifocal.datasets import sources


class Mirror:
    """A server on loopback that stands in for the data's real host."""

    def __init__(self, root, cache, monkeypatch):
        self.root, self.cache, self.monkeypatch = root, cache, monkeypatch
        self.requests = []

    def publish(self, dataset, *texts):
        """Serve these texts as the data set's files, and return where they are served from."""
        entries, paths = [], []
        for source, text in zip(sources.SOURCES[dataset], texts, strict=True):
            path = self.root / source.repository / source.commit / source.path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
            entries.append(source._replace(sha256=hashlib.sha256(text.encode()).hexdigest()))
            paths.append(path)
        self.monkeypatch.setitem(sources.SOURCES, dataset, entries)
        return paths


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    mirror = Mirror(tmp_path / "served", tmp_path / "cache", monkeypatch)

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            mirror.requests.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=mirror.root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(sources, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(pooch, "os_cache", lambda _: mirror.cache)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("MULTIFOCAL_DATA", raising=False)
        yield mirror
        server.shutdown()
