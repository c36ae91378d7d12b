import pytest

from benchmarks.harness import change, duration, factor, table


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (2.5e-5, "25 µs"),
        (0.0009999, "1 ms"),
        (0.01234, "12.3 ms"),
        (0.9999, "1 s"),
        (1234, "1234 s"),
    ],
)
def test_a_duration_has_three_digits_and_no_exponent(seconds, text):
    assert duration(seconds) == text


def test_ratios_read_as_factors_and_signed_percentages():
    assert [factor(1.304), factor(12.34)] == ["1.30×", "12.3×"]
    assert [change(0.99), change(1.005), change(1 - 1e-9)] == ["−1.00%", "+0.50%", "+0.00%"]


def test_a_table_aligns_numbers_and_keeps_bars_in_their_cell():
    assert table(("name", "links"), [("a|b", 12000)]).splitlines() == [
        "| name | links |",
        "| --- | --: |",
        r"| a\|b | 12,000 |",
    ]
