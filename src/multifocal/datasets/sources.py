"""Where the data sets' files are published, and how they get to this computer."""

import os
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pooch

FOLDER_VARIABLE = "MULTIFOCAL_DATA"
HOST = "https://raw.githubusercontent.com"


class Source(NamedTuple):
    """One file at one commit of a GitHub repository."""

    repository: str
    commit: str
    path: str
    sha256: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def url(self) -> str:
        return f"{HOST}/{self.repository}/{self.commit}/{self.path}"


_STABILITY = ("barahona-research-group/PyGenStability", "41263953369ed96dd024d5e8317ff90b4acdacb8")
_TRAVEL = ("nhsx/nhs_time_of_travel", "f379a8594303e8fb5aa6da5754c5c2a002a72543")

SOURCES = {
    "circuit_s208": [
        Source(
            "JackMurdochMoore/net-corr-dim",
            "e38439305a6be4bb6439e624e7c9b9122ec715e6",
            "networks/s208_st.txt",
            "e263e58a89d6011ba1f8626d957b626565998eeba2c664330a9b3acd2469d2c1",
        ),
    ],
    "streets_brasilia": [
        Source(
            "TommyGiak/VGAE_FNN",
            "4b97a097f79281b2e4fe834db088899dcf3c8270",
            "data/cities/brasilia_edge_info.txt",
            "0323308fa4f1eaf9ee8e105e15223a7a1815b8eb14b344d67e298c729e33a043",
        ),
    ],
    "powergrid_europe": [
        Source(
            *_STABILITY,
            "examples/real_examples/powergrid/UCTE_nodes.txt",
            "3d3b48a281b4af56a8559fe847f080a5d0431feba40c56049b55809deedf8ab2",
        ),
        Source(
            *_STABILITY,
            "examples/real_examples/powergrid/UCTE_edges.txt",
            "92bdff0b178530f307ff6fc58c06473c92ee0e55d7f7f50253fb9574cffe51e9",
        ),
    ],
    "london_tube": [
        Source(
            *_TRAVEL,
            "data/london_transport_nodes.txt",
            "b0e6ab619cd3f9b29f6b8cca5969ba1168a3feacdf5c246f8ef520f0c3a0cf81",
        ),
        Source(
            *_TRAVEL,
            "data/london_transport_multiplex.edges",
            "50bda06a46e30e30387a43a35aa839d3bfd9841f727f9119260ceef6eeb774ec",
        ),
    ],
    "bip_palms_tdwg3": [
        Source(
            "junyinglim/PalmTraitsDemo",
            "3732b40526f9e057d3a329f77da9fae4921f7b5b",
            "data/palms_in_tdwg3.csv",
            "d3deda815d54f7196c9c8ed83f846155bd219fe310bec75ed7efef2e970af125",
        ),
        Source(
            "tdwg/wgsrpd",
            "52da7828aba9d461dd133c27b3bd7a4407161f54",
            "geojson/level3.geojson",
            "c172bcf6aba20e19477adc60aebf0023068f0175dca8480f0760b090dcf64840",
        ),
    ],
    "primary_school": [
        Source(
            "francescoferrini/GNN-for-binary-classification-on-social-interactions-datasets",
            "407f073dafe0d2b66a03e4a4179c392f6ab27845",
            "data/primaryschool.csv",
            "102df525fea4f08bc70747c5e97e892b1ac296a56ddf5b0c89b84d254a649db2",
        ),
    ],
}


def fetch(dataset: str) -> list[Path]:
    """The verified files of a data set, in the order of `SOURCES`."""
    own_folder = os.environ.get(FOLDER_VARIABLE)
    folder = Path(own_folder or pooch.os_cache("multifocal")).expanduser() / dataset
    if own_folder:
        _verify(dataset, folder)
    else:
        _download(dataset, folder)
    return [folder / source.name for source in SOURCES[dataset]]


def _verify(dataset: str, folder: Path) -> None:
    # Not left to pooch, which would download over a file of the user's that differs.
    for source in SOURCES[dataset]:
        path = folder / source.name
        if not path.is_file():
            raise FileNotFoundError(
                f"{FOLDER_VARIABLE} is set, but {path} is missing. {_by_hand(dataset, folder)}"
                f"Or unset {FOLDER_VARIABLE} to have it downloaded."
            )
        if pooch.file_hash(str(path)) != source.sha256:
            raise ValueError(
                f"{path} is not the published file: its SHA-256 should be {source.sha256}. "
                f"An editor or git may have changed its line ends. {_by_hand(dataset, folder)}"
            )


def _download(dataset: str, folder: Path) -> None:
    for source in SOURCES[dataset]:
        try:
            pooch.retrieve(source.url, source.sha256, fname=source.name, path=folder)
        except (OSError, ValueError) as error:
            raise OSError(
                f"Could not download {source.name}: {error}\n{_by_hand(dataset, folder)}"
                f"Or set {FOLDER_VARIABLE} to a folder with the files in its subfolder {dataset}."
            ) from error


def _by_hand(dataset: str, folder: Path) -> str:
    urls = "".join(f"    {source.url}\n" for source in SOURCES[dataset])
    return f"Fetch\n{urls}and save to the folder\n    {folder}\n"
