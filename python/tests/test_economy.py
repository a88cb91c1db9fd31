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
from outwit import economy, market

SHOP = ["examples/shop/prices.csv", "examples/shop/recipes.csv"]
PRICES = [{"item": "Iron", "buy": 10}, {"item": "Sword", "sell": 40}]
FORGE = ({"Iron": 3}, {"Sword": 1})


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
        (1 / 3, Fraction(1, 3)),
        (1.1 * 1.1, Fraction("1.21")),
        (1234567890123.45, Fraction("1234567890123.45")),
        (1234567890123.95, Fraction("1234567890123.95")),
        (12345678901234.25, Fraction("12345678901234.25")),
        (2.0**53, 2**53),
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
        {"inputs": {"Salt and Pepper": 2}, "outputs": ["Potion (4)", "2x4 Plank"]},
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


@pytest.mark.parametrize("second", [{}, {"recipe": None}, {"recipe": "a"}])
def test_a_record_with_a_dict_of_goods_is_a_whole_recipe(second):
    first = {"recipe": "a", "inputs": {"Iron": 5}, "outputs": "Sword"}
    answer = economy.check(PRICES, [first, second | {"inputs": {"Iron": 3}, "outputs": "Sword"}])
    assert (answer.verdict, answer.doubts) == ("exploits", [])
    assert trades([first, second | {"inputs": {"Wood": 1}}]) == [({"Iron": 5}, {"Sword": 1}), ({"Wood": 1}, {})]


@pytest.mark.parametrize("empty", [[], (), {}, iter([]), [PRICES, []], pd.DataFrame(columns=["inputs", "outputs"])])
def test_an_empty_source_is_refused_beside_others(empty):
    with pytest.raises(ValueError, match="nothing to read"):
        economy.check(PRICES, empty)


def test_no_paths_are_the_default_world_but_an_empty_table_is_none():
    assert market.convert([]).to_dict() == market.convert(iter([])).to_dict() == market.convert("sicily").to_dict()
    for empty in ([[]], [SHOP[0], []], pd.DataFrame(columns=["give", "get"])):
        with pytest.raises((TypeError, ValueError)):
            market.convert(empty)


@pytest.mark.parametrize("make", [list, pd.DataFrame])
@pytest.mark.parametrize("amount", [None, float("nan"), pd.NA, ""])
def test_a_good_with_no_amount_is_refused(make, amount):
    for outputs in ({"Sword": amount}, {"Sword": amount, "Slag": 1}):
        with pytest.raises(ValueError, match="no amount for 'Sword'"):
            economy.check(PRICES, make([{"inputs": {"Iron": 3}, "outputs": outputs}]))


def test_the_nulls_of_structs_are_goods_that_a_row_lacks():
    pytest.importorskip("pyarrow")
    frame = pl.DataFrame([{"inputs": {"Iron": 3}, "outputs": "Sword"}, {"inputs": {"Wood": 2}, "outputs": "Bow"}])
    for table in (frame, frame.to_pandas(), frame.to_pandas(use_pyarrow_extension_array=True)):
        assert trades(table) == [FORGE, ({"Wood": 2}, {"Bow": 1})]
    with pytest.raises(ValueError, match="no amount"):
        trades(pl.DataFrame([{"inputs": {"Iron": float("nan")}, "outputs": "Sword"}]))


def test_a_carriage_return_stays_in_its_cell():
    rows = [{"inputs": "3 Iron\rWood", "my\rnotes": "old\rnew", "outputs": "Sword"}]
    assert trades(rows) == [({"Iron": 3, "Wood": 1}, {"Sword": 1})]


def test_an_index_that_recipes_name_is_not_dropped_in_silence():
    shop = pd.DataFrame(
        {"item": ["Iron", "Sword", "A", "B"], "buy": [10, None, 5, None], "sell": [None, 40, None, 1]},
        index=[101, 102, 7, 8],
    )
    by_name = {"inputs": {"A": 1}, "outputs": {"B": 1}}
    assert economy.check(shop, [by_name]).verdict == "clean"
    for function in (economy.check, economy.items, economy.fix, economy.export):
        with pytest.raises(ValueError, match=r'"101".*index of <table>'):
            function(shop, [by_name, {"inputs": {101: 3}, "outputs": {102: 1}}])
    numbered = shop.assign(item=[7, 8, 101, 102])
    assert economy.check(numbered, [{"inputs": {7: 3}, "outputs": {8: 1}}]).verdict == "exploits"


@pytest.mark.parametrize(
    "heading, columns",
    [
        ("bom", {"bo*": "give"}),
        ("bom", {"*OM": "give"}),
        ("bom", {"{b,c}o*": "give"}),
        ("bom", {"*": "skip", "bom": "give"}),
        ("", {"A": "give"}),
    ],
)
def test_patterns_and_letters_name_a_column_of_goods_as_a_whole(heading, columns):
    exported = economy.export([{heading: {"Iron": 3}, "makes": "Sword"}], columns=columns | {"makes": "get"})
    assert ([(trade.give, trade.get) for trade in exported.trades], exported.doubts) == ([FORGE], [])


def test_roles_reach_the_other_columns_too():
    assert trades([{"inputs": {"Iron": 3}, "": "Sword"}], columns={"B": "get"}) == [FORGE]
    assert trades([{"inputs": {"Iron": 3}, "outputs": "Sword", "old qty": 9}], columns={"*qty": "skip"}) == [FORGE]
    chancy = economy.export([{"inputs": "Ore", "y": ["Gem"], "p": 0.5, "sell": 4}], columns={"y": "get", "p": "chance"})
    assert [trade.get for trade in chancy.trades] == [{"Coin": 4}, {"Gem": 0.5}]
    tables = [{"bom": {"Iron": 3}, "outputs": "Sword"}], [{"bom": "Wood", "outputs": "Bow"}]
    assert trades(*tables, columns={"bom": "give"}) == [FORGE, ({"Wood": 1}, {"Bow": 1})]


@pytest.mark.parametrize("missing", [pd.NA, pd.NaT, np.timedelta64("NaT", "s"), np.datetime64("NaT", "s")])
def test_what_is_missing_is_an_empty_cell(missing):
    answer = economy.check([{"item": "Iron", "buy": 10, "sell": missing, "time": missing}])
    assert (answer.verdict, answer.doubts) == ("clean", [])


def test_a_dict_is_a_price():
    shop = [
        {"item": "Iron", "buy": {"Gold": 10}, "sell": {"Gold": 12.5}},
        {"item": "Axe", "buy": {"Iron": 2, "Gem": 1}},
    ]
    bought, sold = ({"Gold": 10}, {"Iron": 1}), ({"Iron": 1}, {"Gold": Fraction(25, 2)})
    for table in (shop, pl.DataFrame(shop)):
        assert trades(table) == [bought, sold, ({"Iron": 2, "Gem": 1}, {"Axe": 1})]
    assert trades([{"item": "Iron", "tag": {"Gold": 10}}], columns={"tag": "buy"}) == [bought]
    with pytest.raises(ValueError, match="as a recipe"):
        trades([{"item": "Iron", "buy": {"Salt, fine": 10}}])


@pytest.mark.parametrize("heading", ["buying", "purchase", "buyprice", "Prix d'achat", "Kaufpreis"])
def test_a_dict_is_a_price_under_any_heading_of_one(heading):
    assert trades([{"item": "Iron", heading: {"Gold": 10}}]) == [({"Gold": 10}, {"Iron": 1})]


def test_an_empty_price_is_refused_but_a_struct_of_nulls_is_none():
    for empty in ({}, []):
        with pytest.raises(ValueError, match="0 for what is free"):
            economy.check([{"item": "Stick", "cost": empty, "sell": 5}])
    assert economy.check([{"item": "Stick", "cost": {"Gold": 0}, "sell": 5}]).verdict == "exploits"
    shop = pl.DataFrame([{"item": "Iron", "buy": {"Gold": 10}}, {"item": "Stick", "buy": {"Gold": None}}])
    assert trades(shop) == [({"Gold": 10}, {"Iron": 1})]


@pytest.mark.parametrize(
    "row",
    [
        {"inputs": {101: 3}, "output": {"id": 102, "count": 1}},
        {"inputs": {"item_id": 101, "n": 3}, "output": "Sword"},
        {"inputs": {101: 3}, "output": {"resourceID": 102}},
        {"inputs": {101: 3}, "output": {"good": 102, "stackSize": 1}},
        {"item": "Iron", "buy": {"low": 8, "high": 14}},
        {"item": "Iron", "buy": {"min": 8, "max": 14}},
        {"item": "Iron", "price": {"buy": 10, "sell": 12}},
    ],
)
def test_a_record_is_not_taken_for_goods(row):
    with pytest.raises(ValueError, match="a record with the field"):
        economy.check([row])


def test_a_good_may_have_a_fields_word_in_its_name():
    goods = {"max_potion": 1, "last_chance": 2, "Acid": 3, "Currency": 4}
    assert trades([{"inputs": goods, "outputs": "Sword"}]) == [(goods, {"Sword": 1})]


@pytest.mark.parametrize("none", [[], None])
def test_an_item_with_no_tags_takes_none_from_the_row_above(none):
    tags = [{"item": "Iron", "tags": ["metal"]}, {"item": "Wood", "tags": none}]
    prices = [{"item": "Iron", "buy": 20}, {"item": "Wood", "buy": 1}, {"item": "Sword", "sell": 40}]
    assert economy.check(prices, tags, [{"inputs": {"#metal": 3}, "outputs": "Sword"}]).verdict == "clean"


def test_lists_of_labels_are_read_as_a_sheets_are():
    shop = [
        {"item": "Iron", "buy": 10, "tags": ["metal", "raw"], "category": ["Ore"], "notes": ["heavy"]},
        {"item": "Sword", "sell": 40, "tags": [], "category": ["Weapon", "Melee"]},
    ]
    answer = economy.check(shop, [{"inputs": {"#metal": 3}, "outputs": "Sword"}])
    assert ([exploit.gain for exploit in answer.exploits], answer.doubts) == ([{"Coin": 10}], [])


def test_an_encoding_is_for_files_and_not_for_tables():
    Path("recipes.csv").write_bytes("inputs,outputs\n3 Iron,Меч\n2 Iron,Nail".encode("cp1251"))
    prices = [{"item": "Iron", "buy": 10}, {"item": "Меч", "sell": 40}, {"item": "Nail", "sell": 1}]
    assert economy.check(prices, "recipes.csv", encoding="windows-1251").verdict == "exploits"
