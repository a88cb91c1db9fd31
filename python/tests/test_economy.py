"""Economies from data frames and lists of dicts."""

import io
import pickle
import shutil
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from outwit import economy

SHOP = ["examples/shop/prices.csv", "examples/shop/recipes.csv"]


def trades(*sources, **options):
    return [(trade.give, trade.get) for trade in economy.export(*sources, **options).trades]


@pytest.mark.parametrize(
    "read",
    [
        pd.read_csv,
        pl.read_csv,
        pl.scan_csv,
        lambda path: pd.read_csv(path, index_col=[0, 1]),
        lambda path: pd.read_csv(path).convert_dtypes(),
        lambda path: pd.read_csv(path, dtype="category").iloc[::-1].iloc[::-1],
        lambda path: pd.read_csv(path).to_dict("records"),
        lambda path: iter(pl.read_csv(path).to_dicts()),
    ],
)
def test_a_table_gives_what_its_file_gives(read):
    assert trades(*map(read, SHOP)) == trades(SHOP) != []
    ours, theirs = economy.check(map(read, SHOP), discount="50%"), economy.check(*SHOP, discount="50%")
    assert (ours.verdict, ours.doubts) == ("exploits", [])
    assert [(one.gain, one.line) for one in ours.exploits] == [(one.gain, one.line) for one in theirs.exploits]


@pytest.mark.parametrize(
    "price, meant",
    [
        (Fraction(1, 3), Fraction(1, 3)),
        (Fraction(10**30 + 1, 7 * 10**29), Fraction(10**30 + 1, 7 * 10**29)),
        (Fraction(10**20 + 1, 10**20), Fraction(10**20 + 1, 10**20)),
        (Fraction(9, 8), Fraction(9, 8)),
        (Decimal("1.200"), Fraction(6, 5)),
        (Decimal("7.199999999999999"), Fraction("7.199999999999999")),
        (Decimal("1E+3"), 1000),
        (Decimal("1E-30"), Fraction(1, 10**30)),
        (10**30 + 1, 10**30 + 1),
        (12.345, Fraction("12.345")),
        (0.1 + 0.2, Fraction(3, 10)),
        (1e-7, Fraction(1, 10**7)),
        (1e22, 10**22),
        (np.float32(0.1), Fraction(1, 10)),
    ],
)
def test_numbers_are_taken_as_meant(price, meant):
    assert trades([{"item": "Iron", "buy": price}]) == [({"Coin": meant}, {"Iron": 1})]
    assert trades([{"inputs": {"Ore": price}, "outputs": "Iron"}]) == [({"Ore": meant}, {"Iron": 1})]


def test_narrow_floats_and_decimals_in_frames():
    columns = {"item": ["Iron"], "buy": np.array([0.1], np.float32), "sell": [Decimal("0.125")]}
    for frame in (pd.DataFrame(columns), pl.DataFrame(columns)):
        assert economy.check(frame).exploits[0].multiple == 1.25


def test_a_gain_that_floats_would_lose():
    third = Fraction(1, 3)
    assert economy.check([{"item": "Iron", "buy": third, "sell": third}]).verdict == "clean"
    assert economy.check([{"item": "Iron", "buy": third, "sell": third + Fraction(1, 10**40)}]).verdict == "exploits"


@pytest.mark.filterwarnings("ignore::outwit.InputWarning")
@pytest.mark.parametrize("make", [list, pd.DataFrame, pl.DataFrame])
def test_names_in_a_dict_of_goods_stay_whole(make):
    rows = [
        {"inputs": {"Iron, raw": 3, "Salt and Pepper": 1}, "outputs": ["Trick or Treat"] * 2},
        {"inputs": {"Iron, raw": None, "Salt and Pepper": 2}, "outputs": ["Potion (4)", "2x4 Plank"]},
    ]
    assert trades(make(rows)) == [
        ({"Iron, raw": 3, "Salt and Pepper": 1}, {"Trick or Treat": 2}),
        ({"Salt and Pepper": 2}, {"Potion (4)": 1, "2x4 Plank": 1}),
    ]


def test_a_column_of_goods_can_be_given_its_role():
    rows = [{"foo": {"Iron": 3, "Wood": 1}, "bar": {"Sword": 1}}]
    assert trades(rows, columns={"foo": "give", "bar": "get"}) == [({"Iron": 3, "Wood": 1}, {"Sword": 1})]


def test_flags_and_times():
    rows = [
        {"inputs": "Ore", "outputs": "Iron", "time": timedelta(minutes=1.5), "intended": False},
        {"inputs": "Iron", "outputs": "2 Ore", "time": None, "intended": True},
    ]
    for table in (rows, pd.DataFrame(rows), pl.DataFrame(rows)):
        assert [trade.time for trade in economy.export(table).trades] == [90]


def test_an_unknown_column_is_a_doubt_until_it_has_a_role():
    shop = pd.read_csv(io.StringIO("item,buy,Haggle\nIron,10,12"))
    answer = economy.check({"smith": shop})
    assert answer.verdict != "clean" and answer.to_frame("doubts").file.tolist() == ["<smith>.csv"]
    assert economy.check(shop, columns={"Haggle": "sell"}).verdict == "exploits"


def test_tables_files_and_exports_mix():
    assert trades(SHOP[0], pl.read_csv(SHOP[1])) == trades(SHOP)
    exported = economy.export(SHOP, output="shop.json")
    assert trades(exported) == trades(exported.to_dict()) == trades("shop.json") == trades(SHOP)


def test_the_settings_apply_to_paths_alone():
    Path("outwit.toml").write_text("paths = ['examples/shop']\ndiscount = '10%'")
    assert economy.check().assumed.discount == economy.check(SHOP).assumed.discount == 0.1
    assert economy.check(discount="5%").assumed.discount == 0.05
    assert economy.check(SHOP, settings=False).assumed.discount is None
    assert economy.check(pd.read_csv(SHOP[0])).assumed.discount is None


def test_a_fix_is_written_and_a_baseline_kept():
    shutil.copytree("examples/shop", "shop")
    Path("shop/prices.csv").write_text(Path(SHOP[0]).read_text().replace("Flour,3,2", "Flour,3,4"))
    assert economy.check("shop", baseline="known.toml", update_baseline=True).accepted
    assert economy.check("shop", baseline="known.toml").exploits == []
    with pytest.raises(ValueError, match="files that were read"):
        economy.items("shop", output="shop/prices.csv")
    with pytest.raises(ValueError, match="only text files on disk"):
        economy.fix(pd.read_csv("shop/prices.csv"), SHOP[1], write=True)
    stored = pickle.dumps(economy.check("shop"))
    assert economy.fix("shop", write=True).changes
    assert economy.check("shop").verdict == "clean"
    # The report of other files would be a lie.
    assert pickle.loads(stored)._repr_html_().startswith("<table")


@pytest.mark.parametrize(
    "source, error, words",
    [
        ([], ValueError, "nothing to read"),
        ({}, ValueError, "nothing to read"),
        (pd.DataFrame(), ValueError, "<table>.csv"),
        ({"item": ["Iron"], "buy": [3]}, TypeError, "list of dicts"),
        (7, TypeError, "this int"),
        ([{"inputs": [("Iron", 3)], "outputs": "Sword"}], TypeError, '"inputs"'),
        (
            [{"inputs": "3 Iron + Wood", "outputs": "Axe"}, {"inputs": {"Iron": 1}, "outputs": "Nail"}],
            TypeError,
            "text",
        ),
    ],
)
def test_what_cannot_be_read_is_refused(source, error, words):
    with pytest.raises(error, match=words):
        economy.check(source)


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="discont"):
        economy.check(SHOP, discont=0.1)
