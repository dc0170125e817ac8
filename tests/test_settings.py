"""Numbers as people type and paste them."""

import pytest

from bioaxes.axes.settings import AxesSettings
from bioaxes.errors import SettingError
from bioaxes.export.settings import ExportSettings


@pytest.mark.parametrize("text", ["0,01", " 0.01 ", "1e-2", ",01", "0,010"])
def test_a_fraction(text):
    assert AxesSettings.checked({"threshold": text}).threshold == 0.01


@pytest.mark.parametrize("text", ["100,000", "100.000", "100 000", "100000"])
def test_a_count(text):
    assert AxesSettings.checked({"draws": text}).draws == 100_000


def test_a_comma_that_may_mean_either_is_refused():
    with pytest.raises(SettingError, match="thousands or decimals"):
        ExportSettings.checked({"height": "1,200"})
