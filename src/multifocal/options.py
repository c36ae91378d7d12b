"""The options of the model, declared and checked once, and the checks that other options share."""

from __future__ import annotations

import difflib
import inspect
import math
import random
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Concatenate, Literal, ParamSpec, TypeAlias, TypedDict, TypeVar

import numpy as np

from multifocal.adapters.edge_list import Features, Request, Weight, is_collection

Seed: TypeAlias = "int | random.Random | np.random.Generator | np.random.RandomState | None"

Function = TypeVar("Function", bound=Callable[..., Any])
Keywords = ParamSpec("Keywords")
Returned = TypeVar("Returned")

DEFAULT_ATTRIBUTE = "community_vmt"
#: Beyond this, rounding errors in link flow would swamp node flow.
LONGEST_TIME = 1e9


class ModelOptions(TypedDict, total=False):
    """The keywords that every function of a graph takes. `community_vmt` describes them."""

    weight: Weight
    variable: bool
    damping: float | Literal["auto"]
    markov_time: float
    directed: bool | None
    self_loops: bool
    teleportation_probability: float
    features: Features


class SearchOptions(ModelOptions, total=False):
    """The keywords of `community_vmt` that functions pass on when they search a graph."""

    hierarchical: bool
    level: int
    num_trials: int | None
    seed: Seed
    initial: Iterable[Any] | None
    n_jobs: int | None
    progress: bool | None


@dataclass(frozen=True, eq=False)
class Model:
    """Checked values of the `ModelOptions`, with their defaults."""

    weight: Weight = "weight"
    variable: bool = True
    damping: float | Literal["auto"] = "auto"
    markov_time: float = 1.0
    directed: bool | None = None
    self_loops: bool = True
    teleportation_probability: float = 0.15
    features: Features = None
    #: The options that the user gave.
    given: frozenset[str] = field(default=frozenset(), repr=False)

    @classmethod
    def of(cls, options: Mapping[str, Any], other_keywords: Iterable[str] = ()) -> Model:
        """Check keywords. The caller's `other_keywords` are only suggested for a misspelt one."""
        for name in options:
            if name not in _CHECKS:
                raise TypeError(_unknown_keyword(name, [*_CHECKS, *other_keywords]))
        checked = {name: _CHECKS[name](name, value) for name, value in options.items()}
        return cls(**checked, given=frozenset(options))

    def request(self) -> Request:
        """Return the options that decide how a graph is read."""
        required = "weight" in self.given
        return Request(self.weight, required, self.directed, self.self_loops, self.features)


def shows_model_options(function: Function) -> Function:
    """Spell out ``**model`` in a function's signature, for ``help`` and a notebook's Tab key."""
    signature = inspect.signature(function)
    own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    model = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=getattr(Model, name))
        for name in ModelOptions.__annotations__
    ]
    function.__signature__ = signature.replace(parameters=own + model)  # type: ignore[attr-defined]
    return function


def takes_options_of(
    function: Callable[[], Callable[Concatenate[Any, Keywords], object]],
) -> Callable[[Callable[..., Returned]], Callable[Concatenate[Any, Keywords], Returned]]:
    """Tell editors that a method takes the keywords of the function that it passes itself to.

    That function comes in a lambda, which is never called, so that it needn't be imported.
    """
    return lambda method: method


def flag(name: str, value: object) -> bool:
    """Check that an option is True or False."""
    if isinstance(value, Integral | np.bool_) and value in (0, 1):
        return bool(value)
    raise TypeError(f"{name} must be True or False, not {value!r}")


def whole_number(name: str, value: object, least: int = 1) -> int:
    """Check that an option is an integer of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value!r}")
    return int(value)


def real_number(name: str, value: object) -> float:
    """Check that an option is a number other than NaN."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if value != value:
        raise ValueError(f"{name} must be a number, not NaN")
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def checked_markov_time(name: str, value: object) -> float:
    """Check that an option is a Markov time."""
    time = real_number(name, value)
    if not 0 < time <= LONGEST_TIME:
        raise ValueError(f"{name} must be above 0 and at most {LONGEST_TIME:g}, not {value!r}")
    return time


def checked_damping(name: str, value: object) -> float | Literal["auto"]:
    """Check that an option is a damping."""
    if isinstance(value, str):
        if value == "auto":
            return "auto"
    elif (damping := real_number(name, value)) >= 0:
        return damping
    raise ValueError(f"{name} must be 'auto' or a number of at least 0, not {value!r}")


def checked_level(value: object) -> int:
    """Check a level of a tree."""
    if isinstance(value, Integral) and not (int(value) >= 1 or int(value) == -1):
        raise ValueError(f"level must be 1 (the top) or more, or -1 (the finest), not {value!r}")
    return whole_number("level", value, least=-1)


def checked_trials(value: object) -> int | None:
    """Check a number of trials. None leaves it to the graph's size."""
    return None if value is None else whole_number("num_trials", value)


def checked_attribute(value: object) -> str:
    """Check the name of an attribute to write."""
    if not isinstance(value, str):
        raise TypeError(f"attribute must be a name, not {value!r}")
    if not value:
        raise ValueError("attribute must be a name, not an empty string")
    return str(value)


def checked_seed(seed: Seed) -> int:
    """Turn any kind of seed into an integer, drawing it from a generator."""
    if seed is None:
        seed = random.SystemRandom()
    if isinstance(seed, random.Random):
        return seed.getrandbits(56)
    if isinstance(seed, Integral):
        return whole_number("seed", seed, least=0)
    if isinstance(seed, np.random.Generator | np.random.RandomState):
        return int.from_bytes(seed.bytes(7))
    raise TypeError(
        f"seed must be an int, a random.Random, a NumPy generator or None, not {seed!r}"
    )


def _teleportation(name: str, value: object) -> float:
    probability = real_number(name, value)
    if not 0 < probability <= 1:
        raise ValueError(f"{name} must be above 0 and at most 1, not {value!r}")
    return probability


def _weight(name: str, value: Any) -> Weight:
    in_order = isinstance(value, Iterable) and not isinstance(value, Mapping | Set | bytes)
    if value is None or in_order or callable(value):
        return value  # type: ignore[no-any-return]
    raise TypeError(
        f"{name} must be a link attribute's name, a sequence in edge order, a function "
        f"(u, v, data) or None, not {type(value).__name__}"
    )


def _features(name: str, value: Any) -> Features:
    if isinstance(value, str | None) or is_collection(value):
        return value  # type: ignore[no-any-return]
    raise TypeError(f"{name} must be some nodes, a node attribute's name or None, not {value!r}")


_CHECKS: dict[str, Any] = {
    "weight": _weight,
    "variable": flag,
    "damping": checked_damping,
    "markov_time": checked_markov_time,
    "directed": lambda name, value: None if value is None else flag(name, value),
    "self_loops": flag,
    "teleportation_probability": _teleportation,
    "features": _features,
}

# What NetworkX, igraph and Infomap call our options.
_SYNONYMS = {
    "edge_weights": "weight",
    "no_self_links": "self_loops",
    "random_state": "seed",
    "resolution": "markov_time",
    "trials": "num_trials",
    "two_level": "hierarchical",
    "variable_markov_damping": "damping",
    "variable_markov_time": "variable",
}


def _unknown_keyword(name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(_SYNONYMS.get(name, name), known, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return f"unknown keyword {name!r}.{hint} The options are: {', '.join(known)}"
