import math
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multifocal.teaching import huffman_code


def test_the_textbook_example():
    rates = {"a": 45, "b": 13, "c": 12, "d": 16, "e": 9, "f": 5}
    lengths = {symbol: len(bits) for symbol, bits in huffman_code(rates).items()}
    assert lengths == {"a": 1, "b": 3, "c": 3, "d": 3, "e": 4, "f": 4}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 1000), min_size=2, max_size=12))
def test_a_prefix_code_within_one_bit_of_the_entropy(counts):
    rates = {symbol: count / sum(counts) for symbol, count in enumerate(counts)}
    code = huffman_code(rates)
    assert not any(one.startswith(other) for one, other in permutations(code.values(), 2))
    entropy = -sum(rate * math.log2(rate) for rate in rates.values())
    assert (
        entropy - 1e-12 <= sum(rates[symbol] * len(code[symbol]) for symbol in code) < entropy + 1
    )


def test_symbols_need_no_order():
    assert sorted(huffman_code({1: 1, "a": 1, None: 1, (): 1}).values()) == ["00", "01", "10", "11"]


@pytest.mark.parametrize("rate", [-1, math.nan, math.inf])
def test_a_bad_rate_is_named(rate):
    with pytest.raises(ValueError, match="rate of 'b'"):
        huffman_code({"a": 1, "b": rate})
