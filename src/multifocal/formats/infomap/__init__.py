"""Infomap's partitions: .tree, .ftree and .clu."""
