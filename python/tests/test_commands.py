"""Each function gives what its command gives, defaults included."""

import json
import keyword
import pickle
import typing
from fractions import Fraction
from pathlib import Path

import numpy as np
import outwit
import pytest
from outwit import economy, market, puzzles, rps, wonders

GAMES = "examples/rps/games.csv"
BOT = "exec:python3 examples/bots/market.py"

SAME = {
    "economy check examples/server": lambda: economy.check("examples/server"),
    "economy check examples/shop --discount 20% --sort gain --free Water": lambda: economy.check(
        Path("examples/shop"), discount=0.2, sort="gain", free="Water"
    ),
    "economy check examples/farm": lambda: economy.check("examples/farm"),
    "economy items examples/shop": lambda: economy.items(["examples/shop"]),
    "economy items examples/server --good torch": lambda: economy.items("examples/server", good="torch"),
    "economy fix examples/server --margin 1/7": lambda: economy.fix("examples/server", margin=Fraction(1, 7)),
    "market convert examples/shop/prices.csv --column sell=skip --encoding windows-1252": lambda: market.convert(
        "examples/shop/prices.csv", columns={"sell": "skip"}, encoding="windows-1252"
    ),
    "market play -s 1": lambda: market.play(seed=1),
    "market play fair -n 3 --level 3 -m 50 --game 4 -s 2": lambda: market.play(
        "fair", teddies=3, level=3, max_time=50, game=4, seed=2
    ),
    f"market play --players '{BOT},random' -m 30 -s 1": lambda: market.play(
        players=[BOT, "random"], max_time=30, seed=1
    ),
    "market simulate --level 1 -s 5": lambda: market.simulate(level=1, seed=5),
    "market simulate --games 9 --players a=greedy,random -s 18446744073709551615": lambda: market.simulate(
        games=9, players={"a": "greedy", "random": "random"}, seed=2**64 - 1
    ),
    "market simulate --games 3 --game 8 -s 1": lambda: market.simulate(games=3, game=8, seed=1),
    "market solve -m 30": lambda: market.solve(max_time=30),
    "market solve --strategy positional": lambda: market.solve(strategy="positional"),
    "market loops --best --all": lambda: market.loops(best=True, all=True),
    "market loops --gain Honey --free Salt --ignore Catane#0": lambda: market.loops(
        gain=["Honey"], free="Salt", ignore=["Catane#0"]
    ),
    "market loops fair": lambda: market.loops("fair"),
    "market check catane": lambda: market.check("catane"),
    "market convert --wallet '5 Salt'": lambda: market.convert(market.convert().to_dict(), wallet="5 Salt"),
    "market convert --wallet '5 Salt + 2 Wine'": lambda: market.convert(wallet={"Salt": 5, "Wine": 2, "Lemon": 0}),
    "rps tournament markov copy -s 2": lambda: rps.tournament({"markov": "Markov", "copy": "COPY"}, seed=2),
    "market generate -s 3": lambda: market.generate(seed=3),
    "market import examples/c/fair": lambda: market.import_("examples/c/fair"),
    "market import examples/c/fair --out-dir out": lambda: market.mark(["examples/c/fair"], out_dir="out"),
    "rps match markov examples/rps/brief.rps -s 1": lambda: rps.match("markov", Path("examples/rps/brief.rps"), seed=1),
    "rps match copy spock --exact --variant spock": lambda: rps.match("copy", "spock", exact=True, variant="spock"),
    "rps tournament rock copy markov -s 1": lambda: rps.tournament(["rock", "copy", "markov"], seed=1),
    f"rps evaluate reader {GAMES} --rounds 9 -s 1": lambda: rps.evaluate("reader", GAMES, rounds=9, seed=1),
    f"rps evolve --out run --humans {GAMES} --generations 2 -s 1": lambda: rps.evolve(
        humans=[GAMES], generations=2, seed=1
    ),
    f"rps sweep --humans {GAMES} --length 1,2 --generations 2 --population 8 -s 1": lambda: rps.sweep(
        GAMES, length=[1, 2], generations=2, population=8, seed=1
    ),
    "rps move evolved rock,paper --side right -s 1": lambda: rps.move("evolved", ["rock,paper"], side="right", seed=1),
    "rps drop evolved -s 1": lambda: rps.drop("evolved", seed=1),
    "rps cross evolved copy -s 1": lambda: rps.cross("evolved", "copy", seed=1),
    "rps mutate evolved -s 1": lambda: rps.mutate("evolved", seed=1),
    f"rps extract {GAMES} --game brief -s 1": lambda: rps.extract(GAMES, game="brief", seed=1),
    "wonders cost examples/aqueduct.toml": lambda: wonders.cost("examples/aqueduct.toml"),
    "wonders cost --build Baths --left-cards Quarry --gold 1": lambda: wonders.cost(
        {"build": "Baths", "player": {"gold": 1}, "left": {"cards": ["Quarry"]}}
    ),
    "wonders options --civilization 'Giza A' --stages 1 --right-cards Press": lambda: wonders.options(
        civilization="Giza A", stages=1, right_cards=["Press"]
    ),
    "wonders cards": wonders.cards,
    "wonders cards --age 2": lambda: wonders.cards(age=2, deck=wonders.cards()),
    "puzzle search -s 1": lambda: puzzles.search(seed=1),
    "puzzle squares 13 11": lambda: puzzles.squares(13, 11),
    "puzzle coins 12 --list": lambda: puzzles.coins(12, list=True),
    "puzzle wall --row 2 100 10 150": lambda: puzzles.wall(np.array([100, 10, 150]), row=np.int64(2)),
    "puzzle gift --price 100 3 45 100": lambda: puzzles.gift(iter([3, 45, 100]), price=100),
}


def assert_typed(value):
    """Each field of the JSON is declared, and each that is declared can be read."""
    if isinstance(value, list):
        for item in value:
            assert_typed(item)
    elif isinstance(value, outwit.Result):
        declared = typing.get_type_hints(type(value))
        assert {key + "_" * keyword.iskeyword(key) for key in value.to_dict()} <= set(declared)
        for name in declared:
            assert_typed(getattr(value, name))


@pytest.mark.parametrize("line", SAME)
def test_the_result_is_the_commands(cli, line):
    result = SAME[line]()
    assert result.to_dict() == cli.json(line)
    assert_typed(result)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, repr(copy), copy._repr_html_()) == (result, repr(result), result._repr_html_())


@pytest.mark.parametrize("line", SAME)
def test_every_result_is_a_frame_in_both_libraries(line):
    result = SAME[line]()
    first, second = result.to_frame(), result.to_frame(library="polars")
    assert list(first.columns) == second.columns != [] and len(first) == len(second)


WRONG = {
    "market play sicilly -s 1": lambda: market.play("sicilly"),
    "market play --players gredy -s 1": lambda: market.play(players=["gredy"]),
    "market play --level 6 -s 1": lambda: market.play(level=6),
    "market simulate --games 0 -s 1": lambda: market.simulate(games=0),
    "market loops missing.toml": lambda: market.loops("missing.toml"),
    "market loops examples/aqueduct.toml": lambda: market.loops("examples/aqueduct.toml"),
    "rps match rok paper -s 1": lambda: rps.match("rok", "paper"),
    "rps drop markov -s 1": lambda: rps.drop("markov"),
    "wonders cost --build Aquaduct": lambda: wonders.cost(build="Aquaduct"),
    "puzzle squares 0 3": lambda: puzzles.squares(0, 3),
}


@pytest.mark.parametrize("line", WRONG)
def test_the_error_is_the_commands(cli, line):
    with pytest.raises(ValueError) as raised:
        WRONG[line]()
    assert cli.run(line).stderr == f"error: {raised.value}\n"


@pytest.mark.parametrize("games", [-1, 2**64, 1.5, "3"])
def test_a_wrong_number_is_named(games):
    with pytest.raises(ValueError, match="invalid value for games: expected a whole number"):
        market.simulate(games=games)


@pytest.mark.parametrize(
    "line",
    [
        line
        for line in SAME
        if line.startswith(
            (
                "economy check",
                "market play -s",
                "market simulate --level",
                "market loops",
                "market check",
                "rps tournament",
                "rps evolve",
                "puzzle s",
            )
        )
    ],
)
def test_the_picture_is_the_reports(cli, line):
    assert cli.run(f"{line} --report page.html").returncode in (0, 1)
    result = SAME[line]()
    assert result.to_html().split("<footer>")[0] == Path("page.html").read_text().split("<footer>")[0]
    assert result._repr_html_().startswith("<iframe")


def test_names_stay_text_in_a_notebook():
    shown = rps.match(rps.program("-> rock"), type("<b>", (), {"__call__": lambda *_: "rock"})())._repr_html_()
    assert "&lt;b&gt;" in shown and "<b>" not in shown


def test_whole_numbers_pass_64_bits(cli):
    assert puzzles.coins(10**6).ways == int(cli.json("puzzle coins 1000000")["ways"]) > 2**64
    rich = market.convert(wallet={"Wine": 10**15, "Honey": 9}).to_dict()
    rich["goods"][-1]["value"] = 10**6
    assert market.play(rich, level=2, max_time=0).ranking[0].value == 10**21 + 9


def test_a_drawn_seed_repeats_the_run():
    for run in (market.play, market.generate):
        first = run()
        assert run(seed=first.seed) == first


def test_checks_that_fail():
    assert market.play(seed=1, log="game.jsonl") == market.replay("game.jsonl")
    lines = Path("game.jsonl").read_text().splitlines(keepends=True)
    Path("game.jsonl").write_text("".join(lines[:1] + lines[9:]))
    with pytest.raises(outwit.CheckError):
        market.replay("game.jsonl")
    with pytest.raises(outwit.CheckError):
        market.loops(fail_on_loop=True)
    with pytest.raises(TimeoutError):
        market.loops(market.generate(goods=100, exchanges=100, seed=1), time_limit=0)
    assert not market.verify("sicily", market.loops("fair"))


def test_files_are_written_and_losses_told():
    with pytest.warns(outwit.InputWarning) as told:
        market.convert(output="sicily.csv")
    assert told[0].filename == __file__
    assert market.convert(output="sicily.toml") == market.convert("sicily.toml")


def test_a_run_resumes_with_its_own_settings():
    rps.evolve(out="run", population=8, generations=2, seed=3)
    assert rps.evolve(out="run", resume=True, generations=4) == rps.evolve(population=8, generations=4, seed=3)


def test_a_batch_of_positions():
    positions = [{"build": card, "left": {"cards": ["Quarry"]}} for card in ("Baths", "Altar")]
    Path("batch.jsonl").write_text("\n".join(map(json.dumps, positions)))
    assert [cost.cost for cost in wonders.costs("batch.jsonl")] == [2, 0]
    with pytest.raises(TypeError, match="civilisation"):
        wonders.cost(build="Baths", civilisation="Giza A")


def test_a_persons_moves():
    summary = rps.play(["paper", "rock", "scissors", "paper"], against="rock")
    assert (summary.wins, summary.draws, summary.losses) == (2, 1, 1)
    assert_typed(summary)


def test_greedy_change_can_get_stuck():
    assert outwit.exercices.payer(0, [2]) == {}
    with pytest.raises(ValueError, match="cannot pay 6"):
        outwit.exercices.payer(6, [4, 3])
