"""Amounts as people type them."""

from decimal import Decimal

import pytest

from catalog.rules.errors import InputError
from catalog.rules.numbers import read_amount, read_limit

pytestmark = pytest.mark.database_free


@pytest.mark.parametrize("typed", ["2,250", "2.250", "2 250", "2\u202f250 pts", "2,250.00", "2.250,00"])
def test_a_limit_may_group_its_thousands(typed):
    assert read_limit(typed) == 2250


def test_two_decimals_are_still_decimals_and_other_amounts_stay_ambiguous():
    assert read_limit("2,25") == read_limit("2.25") == Decimal("2.25")
    with pytest.raises(InputError, match="ambiguous"):
        read_amount("2,250")
