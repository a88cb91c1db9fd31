"""Rows, events and moves; frames; pickles; errors."""

import copy
import errno
import json
import pickle
import subprocess
import sys
from pathlib import Path

import outwit
import pandas as pd
import polars as pl
import pytest
from outwit import economy, market, rps, wonders

GAMES = "examples/rps/games.csv"


def test_a_row_for_each_game():
    terms = {"players": ["greedy", "random", lambda view: (99, 1)], "max_time": 40, "seed": 3}
    result = market.simulate(games=6, game=2, rows=True, **terms)
    assert result.strategies == market.simulate(games=6, game=2, **terms).strategies
    for row in result.rows:
        ending = market.play(game=row.game, **terms)
        assert {seat.teddy: seat.value for seat in row.seats if seat.rank} == {
            one.teddy: one.value for one in ending.ranking
        }
    games, seats = result.to_frame("rows"), result.to_frame("seats")
    assert games.game.tolist() == list(range(2, 8)) and games.turns.sum() == result.turns
    means = seats.groupby("strategy").value.mean().to_dict()
    assert means == pytest.approx({row.strategy: row.mean_value for row in result.strategies})
    assert games.value_0.mean() == means["greedy"] and seats.evicted.count() == 6


def test_rows_are_the_same_on_any_threads():
    terms = {"games": 40, "level": 1, "max_time": 50, "rows": True, "seed": 1}
    assert market.simulate(threads=1, **terms) == market.simulate(threads=3, **terms)


def test_events_are_the_logs():
    ending = market.play(players=["random", "greedy"], seed=1, events=True, log="game.jsonl")
    lines = [json.loads(line) for line in Path("game.jsonl").read_text().splitlines()]
    assert [event.to_dict() for event in ending.events] == lines[1:-1]
    assert set(ending.to_frame("events", library="polars")["event"]) >= {"trade", "theft", "price"}


@pytest.mark.parametrize("pair", [("evolved", "random"), ("markov", "evolved"), (lambda history: "rock", "copy")])
def test_moves_are_those_that_were_scored(pair):
    result = rps.match(*pair, games=7, rounds=11, seed=1, moves=True)
    assert result.score == rps.match(*pair, games=7, rounds=11, seed=1).score
    moves = result.to_frame("moves")
    assert moves.points.sum() / 7 == pytest.approx(result.score)
    assert moves["round"].tolist() == list(range(1, 12)) * 7
    assert rps.evaluate("rock", moves).rounds == 77


def test_moves_follow_the_programs():
    moves = rps.match("copy", "random", games=1, rounds=30, moves=True).moves
    assert [one.move for one in moves[1:]] == [one.opponent_move for one in moves[:-1]]


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: market.simulate(games=10**7, rows=True), "at most 1,000,000"),
        (lambda: market.simulate(games=0, rows=True), "at least 1 game"),
        (lambda: rps.match("rock", "copy", games=10**9, moves=True), "at most 5,000,000"),
        (lambda: rps.match("rock", "copy", exact=True, moves=True), "exact"),
        (lambda: market.simulate(games=1, level=1).to_frame("seats"), "rows=True"),
        (lambda: market.play(level=1).to_frame("rankings"), "it has ranking"),
        (lambda: market.play(level=1).to_frame(library="numpy"), "pandas or polars"),
    ],
)
def test_what_cannot_be_listed_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.filterwarnings("ignore::outwit.InputWarning")
@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv, lambda path: pl.read_csv(path).to_dicts()])
def test_recordings_and_worlds_may_be_tables(read):
    pd.read_csv(GAMES, comment="#").to_csv("games.csv", index=False)
    assert rps.evaluate("reader", read("games.csv"), seed=1) == rps.evaluate("reader", GAMES, seed=1)
    shop = ["examples/shop/prices.csv", "examples/shop/recipes.csv"]
    assert market.convert([read(path) for path in shop]).exchanges == market.convert(shop).exchanges


def test_recordings_may_be_several_tables_or_a_stream_of_rows():
    rows = [{"move": "rock", "opponent_move": "paper"}] * 3
    assert rps.evaluate("paper", iter(rows)).rounds == 3
    for tables in ([rows, rows], [pd.DataFrame(rows), rows]):
        assert rps.evaluate("paper", tables).rounds == 6


def test_a_worlds_encoding():
    Path("shop.csv").write_bytes("item,buy,sell\nЖелезо,3,2".encode("cp1251"))
    assert "Железо" in str(market.convert("shop.csv", encoding="windows-1251").goods)


def test_frames_keep_their_columns_and_large_numbers():
    clean = economy.check([{"item": "Iron", "buy": 2, "sell": 1}]).to_frame()
    assert clean.empty and list(clean.columns) == list(economy.check("examples/shop").to_frame().columns)
    assert outwit.puzzles.coins(10**6).to_frame(library="polars")["ways"][0] > 2**64
    assert outwit.to_frame(wonders.cost(build=card) for card in ("Baths", "Altar")).buildable.tolist() == [False, True]


def test_neither_library_is_needed_or_imported():
    code = "import sys, outwit; outwit.economy.check('examples/shop'); assert not {'pandas', 'polars'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "call",
    [
        lambda: market.play(level=1, max_time=50),
        lambda: market.loops("mine.toml"),
        lambda: economy.check(pd.read_csv("prices.csv")),
    ],
)
def test_a_pickle_holds_no_report_but_can_draw_it(call):
    market.convert("fair", output="mine.toml")
    Path("prices.csv").write_text("item,buy,sell\nIron,1,2")
    result = call()
    stored = pickle.dumps(copy.deepcopy(result))
    Path("mine.toml").unlink()
    Path("prices.csv").unlink()
    assert b"<html" not in stored
    assert pickle.loads(stored).to_html() == result.to_html()


def test_a_pickle_never_writes_or_plays_again():
    turns = []
    results = [market.play(log="game.jsonl"), market.play(players=[turns.append])]
    Path("game.jsonl").unlink()
    turns.clear()
    for result in results:
        assert pickle.loads(pickle.dumps(result)).to_html() == result.to_html()
    assert not turns and not Path("game.jsonl").exists()


def test_a_pickle_of_the_first_release_opens():
    stored = b"""coutwit._market_results\nEnding\n((dVturns\nI3\nsI7\ncfunctools\npartial\n(coutwit._result\n_same
(Vpage\nVpart\nttRtR."""
    ending = pickle.loads(stored)
    assert (ending.turns, ending.seed, ending.to_html()) == (3, 7, "page")


@pytest.mark.parametrize(
    "call, usual, number, name",
    [
        (lambda: market.loops("missing.toml"), FileNotFoundError, errno.ENOENT, "missing.toml"),
        (lambda: economy.check("missing"), FileNotFoundError, errno.ENOENT, "missing"),
        (lambda: market.convert(output="no/where.toml"), FileNotFoundError, errno.ENOENT, "no/where.toml"),
        (lambda: rps.evaluate("rock", "examples"), IsADirectoryError, errno.EISDIR, "examples"),
    ],
)
def test_a_file_error_is_an_os_error(call, usual, number, name):
    with pytest.raises(outwit.FileError) as raised:
        call()
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert isinstance(error, usual) and (error.errno, error.filename) == (number, name)
        assert str(error).startswith("cannot ")
