"""Huffman's shortest prefix code."""

import heapq
import math
from collections.abc import Hashable, Mapping
from typing import TypeVar

Symbol = TypeVar("Symbol", bound=Hashable)


def huffman_code(rates: Mapping[Symbol, float]) -> dict[Symbol, str]:
    """Give symbols the codewords that are shortest on average, none the start of another.

    Parameters
    ----------
    rates : mapping
        How often each symbol is used, on any scale.

    Returns
    -------
    dict
        Each symbol's codeword. A symbol that is alone needs no bits, and gets ``""``.

    Examples
    --------
    >>> import multifocal as mf
    >>> mf.teaching.huffman_code({"often": 5, "sometimes": 2, "seldom": 1})
    {'often': '1', 'sometimes': '01', 'seldom': '00'}
    """
    for symbol, rate in rates.items():
        if not 0 <= rate < math.inf:
            raise ValueError(f"the rate of {symbol!r} must be finite and not negative, not {rate}")

    codewords = dict.fromkeys(rates, "")
    # The position settles ties, so that symbols are never compared.
    groups = [(rate, position, [symbol]) for position, (symbol, rate) in enumerate(rates.items())]
    heapq.heapify(groups)
    for position in range(len(rates), 2 * len(rates) - 1):
        rate_0, _, symbols_0 = heapq.heappop(groups)
        rate_1, _, symbols_1 = heapq.heappop(groups)
        for bit, symbols in (("0", symbols_0), ("1", symbols_1)):
            for symbol in symbols:
                codewords[symbol] = bit + codewords[symbol]
        heapq.heappush(groups, (rate_0 + rate_1, position, symbols_0 + symbols_1))
    return codewords
