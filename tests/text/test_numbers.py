from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.text.numbers import InputError, read_count, read_percent, read_share


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (" 240 ", 240),
        ("+240", 240),
        ("240.0", 240),
        ("0240", 240),
        ("２４０", 240),  # noqa: RUF001
        ("1,000", 1000),
        ("1 000", 1000),
        ("1\N{NARROW NO-BREAK SPACE}000", 1000),
        ("1'000", 1000),
        ("1,00,000", 100_000),
        ("1.000.000", 10**6),
        ("1,000,000,000", 10**9),
    ],
)
def test_ordinary_counts(text, count):
    assert read_count(text) == count


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("-3", "negative"),
        ("−3", "negative"),
        ("2.5", "no fraction"),
        ("2,5", "no fraction"),
        ("0,800", "no fraction"),
        ("1.000", "thousands or decimals"),
        ("24 0", "not a whole number"),
        ("5\t100\t200", "several cells"),
        ("1e3", "not a whole number"),
        ("many", "not a whole number"),
        ("10³", "powers"),
        ("1000000001", "limit of 1,000,000,000"),
        pytest.param("9" * 10**6, "too long", id="a million digits"),
    ],
)
def test_bad_counts_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_count(text)


@given(st.integers(0, 10**9), st.sampled_from([",", " ", "\xa0", "'", ""]))
def test_any_grouped_count_reads_back(count, separator):
    assert read_count(f"{count:,}".replace(",", separator)) == count


@pytest.mark.parametrize(
    "text", ["80", "80%", " 80 % ", "0.8", "0,8", ".8", "240/300", "4 out of 5"]
)
def test_every_way_to_type_a_share(text):
    assert read_share(text).value == Fraction(4, 5)


@pytest.mark.parametrize(
    ("text", "share"), [("1", 1), ("1%", 0.01), ("0.8%", 0.008), ("1.5", 0.015)]
)
def test_small_shares(text, share):
    assert float(read_share(text).value) == share


def test_a_percent_field_takes_its_number_literally():
    assert read_percent("0,5 %", "0", "100") == Fraction(1, 2)


@given(st.text() | st.text("0123456789.,/% -'", max_size=12))
def test_any_text_is_read_or_refused(text):
    for read, most in (
        (read_count, 10**9),
        (lambda text: read_share(text).value, 1),
        (lambda text: read_percent(text, "0", "100"), 100),
    ):
        try:
            value = read(text)
        except InputError:
            continue
        assert 0 <= value <= most
