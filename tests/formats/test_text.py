import gc
import gzip
import tracemalloc

import pytest
from support.files import links

import multifocal as mf
from multifocal.formats.text import lines as text_module

WAYS_TO_SAVE = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", " \n  \n"),
    "no last line end": str.rstrip,
    "title": lambda text: "Ferries of the Baltic\n" + text,
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("name", ["harbours.net", "harbours.csv", "harbours.txt"])
def test_the_way_a_file_is_saved_changes_nothing(samples, read, name, way):
    clean = mf.read_network(samples / name)
    G = read(WAYS_TO_SAVE[way]((samples / name).read_text("utf-8")), name.upper())
    assert dict(G.nodes) == dict(clean.nodes)
    assert links(G) == links(clean)
    assert G.size("weight") == 14.5


@pytest.mark.parametrize("name", ["ᚠᚢᚦ", "ꦲꦤ", "Ã©", "½×°"])
def test_valid_utf_8_is_never_taken_for_something_else(read, name):
    assert list(read(f"{name},1\n1,2")) == [name, "1", "2"]


def test_the_encoding_can_be_given(read):
    assert list(read("Омск,Тула".encode("cp1251"), encoding="cp1251")) == ["Омск", "Тула"]
    assert list(read("Al,Bo".encode("utf-8-sig"), encoding="utf-8")) == ["Al", "Bo"]
    with pytest.raises(ValueError, match=r"line 2: this is not utf-8\n.*Bo,Zo"):
        read("Al,Bo\r\nBo,Zoë".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04\x14\x00\x00\x00", "NUL"),
        (b"\x81\x8d\x8f", "encoding="),
        (gzip.compress(b"1 2\n" * 100)[:-12], "damaged gzip"),
    ],
)
def test_what_is_not_text_is_refused(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)
    assert gc.isenabled()


def test_messages_are_short_and_harmless(read):
    with pytest.raises(ValueError, match="line 2") as error:
        read("1 2 1\n1 2 \x1b[31m" + "x" * 100_000)
    assert "\x1b" not in str(error.value)
    assert len(str(error.value)) < 600


def test_a_gzip_of_gigabytes_is_refused_in_little_memory(saved):
    path = saved(gzip.compress(b"1 2\n" * 2**21) * 256, "bomb.txt.gz")
    read_network = mf.read_network
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="unpacks to more than"):
            read_network(path)
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(text_module, "MAX_BYTES", 7)
    with pytest.raises(ValueError, match="has 8 bytes, and the limit is 7"):
        read("1 2\n2 3\n")


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("map.clu", "1 1 0.5\n2 1 0.5\n", "read_partition"),
        ("a.LGL", "# a\nb 1\nc 2\n", "Read_Lgl"),
        ("a.adjlist", "1 2 3\n2 3\n", "read_adjlist"),
        ("a.tar.gz", "", "Unpack it"),
        ("matrix.csv", "0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n", "A matrix needs a header"),
    ],
)
def test_another_format_is_not_taken_for_a_link_list(tmp_path, name, text, advice):
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=advice):
        mf.read_network(tmp_path / name)
