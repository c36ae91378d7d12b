from importlib.util import find_spec

# These tests need the `benchmark` extra.
collect_ignore_glob = [] if find_spec("infomap") else ["test_*.py"]
