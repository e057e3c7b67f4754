from datetime import date

import bardo
import numpy as np
import pandas as pd
import pytest

STEP = pd.Timedelta("5min")


@pytest.fixture
def candles():
    starts = pd.date_range("2025-04-01", "2025-04-05", freq=STEP, tz="UTC")
    close = 2000 * np.exp(np.random.default_rng(1).normal(0, 0.002, len(starts)).cumsum())
    opening = np.r_[2000, close[:-1]]
    bars = {"Open": opening, "High": np.maximum(opening, close), "Low": np.minimum(opening, close), "Close": close}
    return pd.DataFrame(bars, index=starts)


SHAPES = {
    "an index of times": lambda frame: frame,
    "a named index": lambda frame: frame.rename_axis("Datetime"),
    "a column of times": lambda frame: frame.reset_index(names="time"),
    "a series": lambda frame: frame["Close"],
    "no zone": lambda frame: frame.tz_localize(None),
    "another zone": lambda frame: frame.tz_convert("Asia/Tokyo"),
    "milliseconds": lambda frame: frame.set_axis(frame.index.as_unit("ms").asi8).rename_axis("timestamp"),
    "rows in reverse": lambda frame: frame.reset_index(names="time")[::-1],
    "yfinance's": lambda frame: frame.rename_axis("Datetime").set_axis(
        pd.MultiIndex.from_product([frame.columns, ["ETH-USD"]], names=["Price", "Ticker"]), axis="columns"
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_frame_becomes_a_tape_of_its_prices(candles, shape):
    tape = pd.read_parquet(bardo.tape(SHAPES[shape](candles), out="eth.parquet"))
    assert list(tape["close"]) == list(candles["Close"])
    assert list(tape["time"]) == list(candles.index + STEP)


def test_a_tape_can_be_run(candles):
    frame = candles["Close"].rename_axis("When").reset_index(name="Mine")
    tape = bardo.tape(frame, out="eth.parquet", columns={"time": "When", "close": "Mine"})
    result = bardo.run(tape=tape, duration=1, from_=date(2025, 4, 2), out="r")
    assert result.manifest["tape"]["digest"] == bardo.command("tape info", tape)["digest"]
    assert result.manifest["config"]["from"].startswith("2025-04-02")


def test_an_error_names_the_frame(candles):
    with pytest.raises(bardo.InputError, match=r"^DataFrame"):
        bardo.tape(candles.reset_index(drop=True), out="eth.parquet")
