"""Arrays in, arrays out: flow, Markov time, the map equation and the search."""

import sys


def is_compiled() -> bool:
    """Tell whether all loaded modules that use mypyc's native integers run compiled."""
    return not any(
        hasattr(module, "i64") and str(module.__file__).endswith(".py")
        for name, module in list(sys.modules.items())
        if name.startswith("multifocal.")
    )
