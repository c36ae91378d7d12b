"""Network files in, and partitions out and in again."""

from multifocal.formats.network import read_network
from multifocal.formats.partition import read_partition
from multifocal.formats.writing import write_result

__all__ = ["read_network", "read_partition", "write_result"]
