"""Every option, declared and checked once."""

from __future__ import annotations

import difflib
import inspect
import math
import random
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from itertools import chain
from numbers import Integral
from typing import (
    Annotated,
    Any,
    Concatenate,
    Literal,
    NamedTuple,
    ParamSpec,
    TypeAlias,
    TypedDict,
    TypeVar,
    cast,
    get_args,
    get_type_hints,
)

import numpy as np

from multifocal.checks import flag, is_collection, real_number, whole_number

#: A table's column, by its name or its place.
Column: TypeAlias = str | int | None
Weight: TypeAlias = str | int | Iterable[Any] | Callable[[Any, Any, dict[str, Any]], Any] | None
Features: TypeAlias = str | Iterable[Hashable] | None
#: An attribute's name, a mapping from node, or a sequence in node order.
NodeValues: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]
Teleportation: TypeAlias = Literal["unrecorded", "recorded", "none"]
RelaxBy: TypeAlias = Literal["strength", "similarity"]
Seed: TypeAlias = "int | random.Random | np.random.Generator | np.random.RandomState | None"

Function = TypeVar("Function", bound=Callable[..., Any])
Keywords = ParamSpec("Keywords")
Returned = TypeVar("Returned")

DEFAULT_ATTRIBUTE = "community_vmt"
#: Beyond this, rounding errors in link flow would swamp node flow.
LONGEST_TIME = 1e9


def takes_options_of(
    function: Callable[[], Callable[Concatenate[Any, Keywords], object]],
) -> Callable[[Callable[..., Returned]], Callable[Concatenate[Any, Keywords], Returned]]:
    """Tell editors that a method takes the keywords of the function that it passes itself to.

    That function comes in a lambda, which is never called, so that it needn't be imported.
    """
    return lambda method: method


def checked_markov_time(name: str, value: object) -> float:
    """Check that an option is a Markov time."""
    time = real_number(name, value)
    if not 0 < time <= LONGEST_TIME:
        raise ValueError(f"{name} must be above 0 and at most {LONGEST_TIME:g}, not {value!r}")
    return time


def checked_time_or_auto(name: str, value: object) -> float | Literal["auto"]:
    if not isinstance(value, str):
        return checked_markov_time(name, value)
    if value != "auto":
        raise ValueError(f"{name} must be 'auto' or a number above 0, not {value!r}")
    return "auto"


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
    # Below this, 1 - probability rounds to 1, and a walker could never leave a self-link.
    return max(probability, 1e-16)


def checked_column(name: str, value: object) -> Column:
    """Check that an option names a column."""
    if isinstance(value, str | None):
        return value
    if isinstance(value, Integral):
        return whole_number(name, value, least=0)
    raise TypeError(f"{name} must be a column's name or place, not {type(value).__name__}")


def _weight(name: str, value: Any) -> Weight:
    if isinstance(value, Integral):
        return checked_column(name, value)
    in_order = isinstance(value, Iterable) and not isinstance(value, Mapping | Set | bytes)
    if value is None or in_order or callable(value):
        return value  # type: ignore[no-any-return]
    raise TypeError(
        f"{name} must be a link attribute or a column, a sequence in edge order, a function "
        f"(u, v, data) or None, not {type(value).__name__}"
    )


def _features(name: str, value: Any) -> Features:
    if isinstance(value, str | None) or is_collection(value):
        return value  # type: ignore[no-any-return]
    raise TypeError(f"{name} must be some nodes, a node attribute's name or None, not {value!r}")


def _optional_flag(name: str, value: object) -> bool | None:
    return None if value is None else flag(name, value)


def _one_of(choices: object) -> Callable[[str, object], object]:
    def check(name: str, value: object) -> object:
        if not isinstance(value, str) or value not in get_args(choices):
            listed = " or ".join(map(repr, get_args(choices)))
            raise ValueError(f"{name} must be {listed}, not {value!r}")
        return str(value)

    return check


def _regularized(name: str, value: object) -> bool | float:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if not 0 < (strength := real_number(name, value)) < math.inf:
        raise ValueError(f"{name} must be True, False or a finite strength above 0, not {value!r}")
    return strength


def _metadata_rate(name: str, value: object) -> float:
    if not 0 <= (rate := real_number(name, value)) < math.inf:
        raise ValueError(f"{name} must be finite and at least 0, not {value!r}")
    return rate


def _relax_rate(name: str, value: object) -> float:
    if not 0 <= (rate := real_number(name, value)) <= 1:
        raise ValueError(f"{name} must be from 0 to 1, not {value!r}")
    return rate


def _relax_limit(name: str, value: Any) -> tuple[int, int] | None:
    if value is None:
        return None
    pair = tuple(value) if isinstance(value, tuple | list | np.ndarray) else (value, value)
    if len(pair) != 2:
        raise ValueError(f"{name} must be a number of layers or (back, forward), not {value!r}")
    return whole_number(name, pair[0], least=0), whole_number(name, pair[1], least=0)


def _node_values(name: str, value: object) -> object:
    if value is None or (isinstance(value, Iterable) and not isinstance(value, Set | bytes)):
        return value
    raise TypeError(
        f"{name} must be a node attribute's name, a mapping from node or a sequence in node "
        f"order, not {type(value).__name__}"
    )


def _or_false(check: Callable[[str, Any], object]) -> Callable[[str, object], object]:
    """False sets aside what the network itself says, which None would go by."""
    return lambda name, value: False if value is False else check(name, value)


class Option(NamedTuple):
    default: object
    check: Callable[[str, Any], object]


class ModelOptions(TypedDict, total=False):
    """The keywords that every function of a graph takes. `community_vmt` describes them."""

    weight: Annotated[Weight, Option("weight", _weight)]
    variable: Annotated[bool, Option(True, flag)]
    damping: Annotated[float | Literal["auto"], Option("auto", checked_damping)]
    markov_time: Annotated[float | Literal["auto"], Option(1.0, checked_time_or_auto)]
    directed: Annotated[bool | None, Option(None, _optional_flag)]
    self_loops: Annotated[bool, Option(True, flag)]
    teleportation_probability: Annotated[float, Option(0.15, _teleportation)]
    features: Annotated[Features, Option(None, _features)]
    source: Annotated[Column, Option(None, checked_column)]
    target: Annotated[Column, Option(None, checked_column)]
    regularized: Annotated[bool | float, Option(False, _regularized)]
    teleportation: Annotated[Teleportation, Option("unrecorded", _one_of(Teleportation))]
    teleport_to: Annotated[NodeValues | None, Option(None, _node_values)]
    metadata: Annotated[NodeValues | None, Option(None, _node_values)]
    metadata_rate: Annotated[float, Option(1.0, _metadata_rate)]
    layer: Annotated[Column, Option(None, _or_false(checked_column))]
    relax_rate: Annotated[float, Option(0.15, _relax_rate)]
    relax_limit: Annotated[int | tuple[int, int] | None, Option(None, _relax_limit)]
    relax_by: Annotated[RelaxBy, Option("strength", _one_of(RelaxBy))]
    physical: Annotated[NodeValues | Literal[False] | None, Option(None, _or_false(_node_values))]


class SearchOptions(ModelOptions, total=False):
    """The keywords of `community_vmt` that functions pass on when they search a graph."""

    hierarchical: bool
    level: int
    num_communities: int | None
    min_size: int
    num_trials: int | None
    seed: Seed
    initial: Iterable[Any] | None
    n_jobs: int | None
    progress: bool | None


class Model(ModelOptions):
    """Every option's checked value or default, and the names of those that the user gave."""

    given: frozenset[str]


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(ModelOptions, include_extras=True).items()
}


def checked_model(options: Mapping[str, Any], caller: Callable[..., Any] | None = None) -> Model:
    """Check keywords. The `caller`'s own are only suggested for a misspelt one."""
    model = {name: option.default for name, option in OPTIONS.items()}
    for name, value in options.items():
        if name not in OPTIONS:
            raise unknown_keyword(name, *filter(None, [caller]))
        model[name] = OPTIONS[name].check(name, value)
    return cast("Model", model | {"given": frozenset(options)})


def shows_model_options(function: Function) -> Function:
    """Spell out ``**model`` in a function's signature, for ``help`` and a notebook's Tab key."""
    signature = inspect.signature(function)
    own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    model = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option.default)
        for name, option in OPTIONS.items()
    ]
    function.__signature__ = signature.replace(parameters=own + model)  # type: ignore[attr-defined]
    return function


# What NetworkX, igraph and Infomap call our options.
_SYNONYMS = {
    "edge_weights": "weight",
    "flow_model": "teleportation",
    "meta_data": "metadata",
    "meta_data_rate": "metadata_rate",
    "multilayer_relax_by_jsd": "relax_by",
    "multilayer_relax_limit": "relax_limit",
    "multilayer_relax_limit_down": "relax_limit",
    "multilayer_relax_limit_up": "relax_limit",
    "multilayer_relax_rate": "relax_rate",
    "n_clusters": "num_communities",
    "no_self_links": "self_loops",
    "personalization": "teleport_to",
    "preferred_number_of_modules": "num_communities",
    "random_state": "seed",
    "recorded_teleportation": "teleportation",
    "regularization_strength": "regularized",
    "resolution": "markov_time",
    "to_nodes": "teleport_to",
    "trials": "num_trials",
    "two_level": "hierarchical",
    "variable_markov_damping": "damping",
    "variable_markov_time": "variable",
}


def unknown_keyword(name: str, *callers: Callable[..., Any]) -> TypeError:
    """Make the error, which lists the model's options and the callers' own."""
    parameters = chain(*(inspect.signature(caller).parameters.values() for caller in callers))
    own = [each.name for each in parameters if each.default is not each.empty]
    known = list(dict.fromkeys([*OPTIONS, *own]))
    close = difflib.get_close_matches(_SYNONYMS.get(name, name), known, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return TypeError(f"unknown keyword {name!r}.{hint} The options are: {', '.join(known)}")
